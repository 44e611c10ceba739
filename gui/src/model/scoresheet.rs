//! What is written down about a game beside its moves: colours, times, a resignation, the score.
//! It comes back after a restart, and with the moves it is all that a referee needs.

use std::time::Duration;

use lianzhu_arena::referee::{End, ForfeitKind, Referee};
use lianzhu_rules::{Action, ByPlayer, Game, Outcome, Player, Turns};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::settings::TimeControl;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Scoresheet {
    pub second_player_is_black: bool,
    /// The games before this one.
    pub earlier: Tally,
    /// Whether this game was begun here, and so counts for the score.
    pub counts: bool,
    #[serde(rename = "forfeit")]
    pub declared_end: Option<DeclaredEnd>,
    pub paused: bool,
    /// The plies of the opening, which cannot be taken back.
    pub opening: usize,
    #[serde(rename = "ledger")]
    pub times: MoveTimes,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "[u32; 3]", into = "[u32; 3]")]
pub struct Tally {
    pub first_wins: u32,
    pub second_wins: u32,
    pub draws: u32,
}

impl From<[u32; 3]> for Tally {
    fn from([first_wins, second_wins, draws]: [u32; 3]) -> Tally {
        Tally { first_wins, second_wins, draws }
    }
}

impl From<Tally> for [u32; 3] {
    fn from(tally: Tally) -> [u32; 3] {
        [tally.first_wins, tally.second_wins, tally.draws]
    }
}

/// An ending that the board does not show, and the player who lost by it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DeclaredEnd {
    Resigned(#[serde(serialize_with = "write_player", deserialize_with = "read_player")] Player),
    OutOfTime(#[serde(serialize_with = "write_player", deserialize_with = "read_player")] Player),
}

/// Time is kept move by move, so that a move taken back and made again costs what it did.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct MoveTimes {
    /// Milliseconds for each ply; `None` for a move that nobody spent time on, as in an opening.
    plies: Vec<Option<u64>>,
}

fn write_player<S: Serializer>(player: &Player, to: S) -> Result<S::Ok, S::Error> {
    to.serialize_u8(u8::from(*player == Player::Second))
}

fn read_player<'a, D: Deserializer<'a>>(from: D) -> Result<Player, D::Error> {
    Ok(if u8::deserialize(from)? == 0 { Player::First } else { Player::Second })
}

impl Scoresheet {
    pub fn record_time(&mut self, ply: usize, spent: Duration) {
        self.times.plies.resize(ply, None);
        self.times.plies.push(Some(spent.as_millis() as u64));
    }

    pub fn referee(&self, game: &Game, clock: Option<TimeControl>) -> Referee {
        let black = if self.second_player_is_black { Player::Second } else { Player::First };
        let clock = clock.map(|clock| lianzhu_client::TimeControl {
            base: Duration::from_secs(clock.seconds.into()),
            increment: Duration::from_secs(clock.increment_seconds.into()),
        });
        let mut referee = Referee::new(Turns::new(game.start(), black), ByPlayer([clock; 2]));
        for (ply, &played) in game.moves().iter().enumerate() {
            let spent = self.times.plies.get(ply).copied().flatten().map(Duration::from_millis);
            referee.submit(Action::Play(played), spent).expect("a game's moves are legal");
        }
        match self.declared_end {
            Some(DeclaredEnd::Resigned(loser)) => referee.declare(End::Resigned(loser)),
            Some(DeclaredEnd::OutOfTime(loser)) => {
                referee.declare(End::Forfeit(loser, ForfeitKind::Time));
            }
            None => {}
        }
        referee
    }

    /// The score with this game. Taking back a finished game takes back its point.
    pub fn score(&self, referee: &Referee) -> Tally {
        let mut score = self.earlier;
        let column = match referee.winner() {
            _ if !self.counts => return score,
            Some(Player::First) => &mut score.first_wins,
            Some(Player::Second) => &mut score.second_wins,
            None if referee.outcome() == Some(Outcome::Draw) => &mut score.draws,
            None => return score,
        };
        *column = column.saturating_add(1);
        score
    }
}
