//! What is written down about a game beside its moves: colours, times, a resignation, the score.
//! It comes back after a restart, and with the moves it is all that a referee needs.

use std::time::Duration;

use lianzhu_arena::referee::{End, ForfeitKind, Referee};
use lianzhu_rules::{ByPlayer, Outcome, Player, Point, Turns};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::library::Entry;
use super::settings::TimeControl;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Scoresheet {
    /// The opener holds Black until a swap.
    #[serde(rename = "second_player_is_black")]
    pub second_player_opens: bool,
    /// The games before this one.
    pub earlier: Tally,
    /// Whether this game was begun here, and so counts for the score.
    pub counts: bool,
    /// Whether it has had no hint, undo, coach or analysis so far, and so may be rated when it ends.
    pub is_unaided: bool,
    #[serde(rename = "forfeit")]
    pub declared_end: Option<DeclaredEnd>,
    pub paused: bool,
    /// Whether the user has named the players, or given a result.
    pub is_described: bool,
    /// The library's record of what has been played here, unless the whole game is filed.
    pub practice: Option<Entry>,
    /// The plies of the opening, which cannot be taken back.
    pub opening: usize,
    /// How many of the decisions that are recorded at the game's position have been taken.
    pub decided: usize,
    /// The fifth moves that a person has marked so far.
    #[serde(serialize_with = "write_points", deserialize_with = "read_points")]
    pub offering: Option<Vec<Point>>,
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
    /// Milliseconds for each turn; `None` for one that nobody spent time on, as in a given opening.
    plies: Vec<Option<u64>>,
}

fn write_player<S: Serializer>(player: &Player, to: S) -> Result<S::Ok, S::Error> {
    to.serialize_u8(u8::from(*player == Player::Second))
}

fn read_player<'a, D: Deserializer<'a>>(from: D) -> Result<Player, D::Error> {
    Ok(if u8::deserialize(from)? == 0 { Player::First } else { Player::Second })
}

fn write_points<S: Serializer>(points: &Option<Vec<Point>>, to: S) -> Result<S::Ok, S::Error> {
    let names = |points: &Vec<Point>| points.iter().map(Point::to_string).collect::<Vec<_>>();
    points.as_ref().map(names).serialize(to)
}

fn read_points<'a, D: Deserializer<'a>>(from: D) -> Result<Option<Vec<Point>>, D::Error> {
    let Some(names) = Option::<Vec<String>>::deserialize(from)? else { return Ok(None) };
    names.iter().map(|name| name.parse().map(Some).map_err(serde::de::Error::custom)).collect()
}

impl Scoresheet {
    pub fn opener(&self) -> Player {
        if self.second_player_opens { Player::Second } else { Player::First }
    }

    pub fn record_time(&mut self, ply: usize, spent: Duration) {
        self.times.plies.resize(ply, None);
        self.times.plies.push(Some(spent.as_millis() as u64));
    }

    pub fn referee(&self, turns: &Turns, clock: Option<TimeControl>) -> Referee {
        let clock = clock.map(|clock| lianzhu_client::TimeControl {
            base: Duration::from_secs(clock.seconds.into()),
            increment: Duration::from_secs(clock.increment_seconds.into()),
        });
        let mut start = turns.clone();
        while start.undo().is_some() {}
        let mut referee = Referee::new(start, ByPlayer([clock; 2]));
        for (ply, &(_, action)) in turns.history().iter().enumerate() {
            let spent = self.times.plies.get(ply).copied().flatten().map(Duration::from_millis);
            referee.submit(action, spent).expect("it was legal the first time");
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
