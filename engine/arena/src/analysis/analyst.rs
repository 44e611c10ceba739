//! An engine whose every answer is bounded in time and checked against the rules.

use std::time::Duration;

use lianzhu_client::{Answer, Client, Failure, FailureKind, Identity, Launch, Spec};
use lianzhu_protocol::Go;
use lianzhu_rules::{Action, Game, IllegalMove, Player, Rules, Turns};

use super::Outlook;

/// The most empty points whose positions are listed. A 4x3 board has about 80,000 open ones.
pub const MOST_EMPTY_POINTS: usize = 12;

/// Why a question has no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AnalysisError {
    /// The caller cancelled.
    #[error("interrupted")]
    Cancelled,
    /// The engine failed, or refused.
    #[error(transparent)]
    Engine(Failure),
    /// The engine's move is not legal.
    #[error("the engine played an illegal move: {0}")]
    Illegal(IllegalMove),
    /// The engine gives moves, but not what it thinks of them.
    #[error("the engine reports no score, so it cannot judge positions")]
    NoScore,
    /// There is no move to choose.
    #[error("the game is already over")]
    GameOver,
    /// A position has this many empty points, too many to list all that can follow.
    #[error(
        "too many positions to list: the limit is {MOST_EMPTY_POINTS} empty points, and this board has {0}"
    )]
    TooLarge(usize),
    /// Listing positions takes no account of passes.
    #[error("the positions of renju cannot be listed, because a side may pass")]
    Passes,
}

impl From<Failure> for AnalysisError {
    fn from(failure: Failure) -> AnalysisError {
        match failure.kind {
            FailureKind::Cancelled => AnalysisError::Cancelled,
            FailureKind::Illegal(_, cause) => AnalysisError::Illegal(*cause),
            _ => AnalysisError::Engine(failure),
        }
    }
}

pub(crate) struct Analyst {
    client: Client,
    patience: Duration,
}

impl Analyst {
    /// The longest that a search with no time limit of its own is left to run.
    const LONGEST: Duration = Duration::from_secs(60);

    pub fn start(spec: &Spec, launch: &Launch) -> Result<Analyst, AnalysisError> {
        Ok(Analyst { client: Client::launch(spec, launch)?, patience: launch.patience })
    }

    pub fn identity(&self) -> &Identity {
        self.client.identity()
    }

    pub fn new_game(&mut self, rules: Rules) -> Result<(), AnalysisError> {
        Ok(self.client.new_game(rules)?)
    }

    /// Searches, and says whether it had to be stopped: after `limit`, unless it has a `movetime`.
    pub fn search_turn(
        &mut self,
        turns: &Turns,
        go: &Go,
        limit: Duration,
    ) -> Result<(Answer<Action>, bool), AnalysisError> {
        if turns.game().is_over() {
            return Err(AnalysisError::GameOver);
        }
        if !self.client.decides(turns)? {
            return Err(Failure::cannot_decide(turns).into());
        }
        let timed =
            go.movetime.map(|time| Duration::from_millis(time).saturating_add(self.patience));
        let due = timed.unwrap_or(limit);
        let answer = self.client.ask_turn(turns, go, due, self.patience)?;
        let stopped = answer.elapsed > due;
        Ok((answer, stopped))
    }

    /// The same under no opening rule.
    pub fn search(
        &mut self,
        game: &Game,
        go: &Go,
        limit: Duration,
    ) -> Result<(Answer, bool), AnalysisError> {
        let turns = Turns::new(game.clone(), Player::First);
        let (answer, stopped) = self.search_turn(&turns, go, limit)?;
        Ok((answer.into_move().map_err(Failure::from)?, stopped))
    }

    pub fn answer(&mut self, game: &Game, go: &Go) -> Result<Answer, AnalysisError> {
        Ok(self.search(game, go, Self::LONGEST)?.0)
    }

    /// How the side to move stands. A finished game needs no search.
    pub fn outlook(&mut self, game: &Game, go: &Go) -> Result<Outlook, AnalysisError> {
        match Outlook::of_ending(game) {
            Some(outlook) => Ok(outlook),
            None => Outlook::of_answer(&self.answer(game, go)?).ok_or(AnalysisError::NoScore),
        }
    }
}
