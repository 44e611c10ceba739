//! The referee of one game: it takes the players' actions, keeps their clocks and names the result.
//!
//! It holds no process and reads no clock. The match runner, the terminal game and the window each
//! get a move in their own way, and say how long it took.

use std::time::Duration;

use lianzhu_client::TimeControl;
use lianzhu_protocol::Go;
use lianzhu_records::result_value;
use lianzhu_rules::{
    Action, ByPlayer, Ending, Game, IllegalMove, Notes, OpeningFault, Outcome, Player, Side, Step,
    Turns,
};
use serde::{Deserialize, Serialize};

/// How far a player may overrun a `movetime`, and a clock, unless another margin is given.
const MOVETIME_MARGIN: Duration = Duration::from_secs(1);
const CLOCK_MARGIN: Duration = Duration::from_millis(100);

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum End {
    /// By the rules.
    Board(Ending),
    /// This player gave up.
    Resigned(Player),
    /// This player failed to make a move.
    Forfeit(Player, ForfeitKind),
    /// It was declared a draw.
    Drawn,
}

/// How a player failed to make a move.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum ForfeitKind {
    /// Its process ended.
    Crash,
    /// It gave no move, even when told to stop.
    Silence,
    /// Its move came too late.
    Time,
    /// Its answer was not a legal move.
    #[strum(serialize = "illegal move")]
    Illegal,
}

/// A game with its clocks. The time left is a sum over the log, so an undo gives time back.
///
/// ```
/// # use std::time::Duration;
/// # use lianzhu_arena::referee::{End, Referee};
/// # use lianzhu_rules::{Action, ByPlayer, Game, Player, Rules, Turns};
/// let turns = Turns::new(Game::new(Rules::GOMOKU), Player::First);
/// let mut referee = Referee::new(turns, ByPlayer([Some("60+1".parse()?), None]));
/// referee.submit(Action::Play("h8".parse()?), Some(Duration::from_secs(5)))?;
/// assert_eq!(referee.time_left(Player::First, Duration::ZERO), Some(Duration::from_secs(56)));
/// referee.declare(End::Resigned(Player::Second));
/// assert_eq!(referee.result().as_deref(), Some("B+R"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Referee {
    turns: Turns,
    clocks: ByPlayer<Option<TimeControl>>,
    /// One entry for each action in the history of `turns`.
    log: Vec<Option<Duration>>,
    declared: Option<End>,
}

impl Referee {
    /// Starts the clocks from here: whatever was played before took no time.
    pub fn new(turns: Turns, clocks: ByPlayer<Option<TimeControl>>) -> Referee {
        Referee { log: vec![None; turns.history().len()], turns, clocks, declared: None }
    }

    /// Who holds which colour, and who acts next.
    pub fn turns(&self) -> &Turns {
        &self.turns
    }

    /// The stones and their moves.
    pub fn game(&self) -> &Game {
        self.turns.game()
    }

    /// The time that each action of the history took.
    pub fn log(&self) -> &[Option<Duration>] {
        &self.log
    }

    /// Takes the next action, or changes nothing and says why not. An action with no time, such as
    /// a move of a given opening, earns no increment either.
    pub fn submit(&mut self, action: Action, spent: Option<Duration>) -> Result<(), IllegalMove> {
        if self.declared.is_some() {
            let late = OpeningFault::OutOfTurn(action, Step::Over);
            let decision = IllegalMove::Opening(self.turns.opening_rule(), late);
            return Err(action.played().map_or(decision, IllegalMove::GameOver));
        }
        self.turns.act(action)?;
        self.log.push(spent);
        Ok(())
    }

    /// Takes back the last action, with its time and any end that followed it.
    pub fn undo(&mut self) -> Option<(Player, Action)> {
        let last = self.turns.undo()?;
        self.log.pop();
        self.resume();
        Some(last)
    }

    /// Ends the game in a way that the board does not show.
    pub fn declare(&mut self, end: End) {
        self.declared = Some(end);
    }

    /// Takes back an end that was declared.
    pub fn resume(&mut self) {
        self.declared = None;
    }

    /// How the game ended, if it has.
    pub fn end(&self) -> Option<End> {
        self.declared.clone().or_else(|| self.game().ending().cloned().map(End::Board))
    }

    /// The colour that won, if the game has ended.
    pub fn outcome(&self) -> Option<Outcome> {
        Some(match self.end()? {
            End::Board(ending) => ending.outcome(),
            End::Drawn => Outcome::Draw,
            End::Resigned(loser) | End::Forfeit(loser, _) => {
                Outcome::Win(self.turns.side_of(!loser))
            }
        })
    }

    /// The player who won, if one has.
    pub fn winner(&self) -> Option<Player> {
        match self.outcome()? {
            Outcome::Win(side) => Some(self.turns.player_of(side)),
            Outcome::Draw => None,
        }
    }

    /// The result as SGF's `RE` has it, such as `W+R`.
    pub fn result(&self) -> Option<String> {
        let how = match self.end()? {
            End::Board(_) | End::Drawn => "",
            End::Resigned(_) => "R",
            End::Forfeit(_, ForfeitKind::Time) => "T",
            End::Forfeit(..) => "F",
        };
        Some(format!("{}{how}", result_value(self.outcome()?)))
    }

    /// Writes the players' names and the result into the notes of a record's root.
    pub fn sign(&self, root: &mut Notes, names: ByPlayer<&str>) {
        root.set("PB", names[self.turns.player_of(Side::Black)]);
        root.set("PW", names[self.turns.player_of(Side::White)]);
        match self.result() {
            Some(result) => root.set("RE", result),
            None => root.remove("RE"),
        }
    }

    /// The times of a player's actions, in order.
    pub fn times(&self, player: Player) -> impl Iterator<Item = Duration> {
        let timed = self.turns.history().iter().zip(&self.log);
        timed.filter_map(move |(&(actor, _), spent)| spent.filter(|_| actor == player))
    }

    /// What is on a player's clock, if they have one, `thinking` into the current turn.
    pub fn time_left(&self, player: Player, thinking: Duration) -> Option<Duration> {
        let left = self.unspent(player, Duration::ZERO)?;
        Some(match self.declared {
            Some(End::Forfeit(loser, ForfeitKind::Time)) if loser == player => Duration::ZERO,
            _ if player == self.turns.to_act() => left.saturating_sub(thinking),
            _ => left,
        })
    }

    /// `go` with both clocks, if the player who is asked has one. An opponent who has none is said
    /// to have the same.
    pub fn request(&self, asked: Player, go: &Go, thinking: Duration) -> Go {
        let clock = |player| {
            // Some engines take a time of 0 for no limit.
            let left = self.time_left(player, thinking)?.as_millis().max(1);
            Some((left as i64, self.clocks[player]?.increment.as_millis() as i64))
        };
        let Some(own) = clock(asked) else { return go.clone() };
        let clock_of = |side| clock(self.turns.player_of(side)).or(Some(own)).unzip();
        let (p1time, p1inc) = clock_of(Side::Black);
        let (p2time, p2inc) = clock_of(Side::White);
        Go { p1time, p1inc, p2time, p2inc, ..go.clone() }
    }

    /// The time after which a player's answer to `go` is late, if it has a time limit.
    pub fn allowance(&self, asked: Player, go: &Go, margin: Option<Duration>) -> Option<Duration> {
        let movetime = go.movetime.map(Duration::from_millis);
        let by_move = movetime.map(|time| time.saturating_add(margin.unwrap_or(MOVETIME_MARGIN)));
        let by_clock = self.unspent(asked, margin.unwrap_or(CLOCK_MARGIN));
        by_move.into_iter().chain(by_clock).min()
    }

    /// An overrun is owed to the later moves, so the margin is given once a game.
    fn unspent(&self, player: Player, margin: Duration) -> Option<Duration> {
        let TimeControl { base, increment } = self.clocks[player]?;
        let granted = base + increment * self.times(player).count() as u32 + margin;
        Some(granted.saturating_sub(self.times(player).sum()))
    }
}
