//! Experiments for students. Each reports its measurements one by one, as they are made.
//!
//! Cancelling the `Launch`'s remote ends one at once, with [`AnalysisError::Cancelled`].

mod depth;
mod learning;
mod spreadsheet;
mod strength;

use std::time::Duration;

use lianzhu_client::{Launch, Spec};
use lianzhu_rules::{Breakdown, Rules};

pub use depth::nodes_by_depth;
pub use learning::Learner;
pub use spreadsheet::to_csv;
pub use strength::{STRENGTH_GAMES, strength_by_iterations};

use crate::analysis::AnalysisError;
use crate::matches::{Match, MatchError, Settings, Tally};
use crate::statistics::to_score;

/// One row of an experiment's results.
#[derive(Clone, Debug, PartialEq)]
pub enum Measurement {
    /// The cost of one search.
    Nodes {
        /// The algorithm, with its switches.
        search: String,
        /// In plies.
        depth: u32,
        /// The positions that it visited.
        nodes: u64,
        /// The time that it took.
        time: Duration,
    },
    /// A match against a fixed opponent.
    Strength {
        /// The algorithm.
        search: String,
        /// Its simulations for each move.
        iterations: u64,
        /// How it did.
        scored: Scored,
    },
    /// A network, as it learns.
    Generation {
        /// 0 for the random weights that it starts with.
        number: u64,
        /// How it was made, unless it is the first.
        fit: Option<Fit>,
        /// How it did against the first.
        scored: Scored,
        /// What it sees on the empty board.
        first_moves: Option<Breakdown>,
    },
}

/// What `lianzhu learn` says of a generation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fit {
    /// The positions that it was fitted to.
    pub positions: u64,
    /// Its error in the results of games that were held out.
    pub value_loss: f64,
    /// Its error in their moves.
    pub move_loss: f64,
    /// Whether it became the best network.
    pub promoted: bool,
}

/// A match's result for its first engine.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scored {
    /// Its games.
    pub tally: Tally,
    /// Its share of the points, from 0 to 1.
    pub score: f64,
    /// The 95% interval of that.
    pub interval: [f64; 2],
}

/// Why an experiment ended early.
#[derive(Debug, thiserror::Error)]
pub enum ExperimentError {
    /// It was cancelled, or an engine failed.
    #[error(transparent)]
    Analysis(#[from] AnalysisError),
    /// A match could not be played.
    #[error(transparent)]
    Match(#[from] MatchError),
}

/// The same seed always, so that an experiment gives the same result each time.
fn play(
    rules: Rules,
    engines: [Spec; 2],
    games: u64,
    launch: &Launch,
) -> Result<Scored, ExperimentError> {
    let settings = Settings { seed: 1, ..Settings::new(rules, engines.into(), games) };
    let results = Match::new(settings).run(launch, &|_| {})?;
    let standing = &results.engines[0];
    let elo = standing.elo().filter(|_| results.is_complete()).ok_or(AnalysisError::Cancelled)?;
    let tally = standing.total();
    Ok(Scored {
        tally,
        score: tally.points() / tally.games() as f64,
        interval: [elo.low, elo.high].map(to_score),
    })
}
