//! The list of algorithms, which feeds the handshake, the help and the tests.

use std::fmt;

use crate::budget::Counts::{self, Depth, Iterations, Neither};
use crate::classic::{alphabeta, heuristic, minimax, random};
use crate::job::Searcher;
use crate::{auto, level, mcts, puct, pvs, solve};

/// One row of the list.
pub struct Algorithm {
    /// The value of `algo`.
    pub name: &'static str,
    /// One line for people.
    pub summary: &'static str,
    pub(crate) counts: Counts,
    pub(crate) search: Searcher,
}

/// Every algorithm. The first is the default.
pub static ALGORITHMS: &[Algorithm] = &[
    row("auto", "the strongest choice for this game", Depth, |job| {
        level::search_or(job, auto::search)
    }),
    row("minimax", "the textbook search, unpruned", Depth, minimax::search),
    row("alphabeta", "minimax with cut-offs", Depth, alphabeta::search),
    row("mcts", "Monte Carlo tree search with random playouts", Iterations, mcts::search),
    row("heuristic", "win, else block, else look two plies ahead", Neither, heuristic::search),
    row("random", "any point that is not a foul", Neither, random::search),
    row("pvs", "the tournament search", Depth, |job| level::search_or(job, pvs::search)),
    row("puct", "tree search guided by the learned policy and value", Iterations, puct::search),
    row("solve", "proves the game's value, or says nothing of it", Neither, solve::search),
];

const fn row(
    name: &'static str,
    summary: &'static str,
    counts: Counts,
    search: Searcher,
) -> Algorithm {
    Algorithm { name, summary, counts, search }
}

impl Algorithm {
    /// The algorithm of that name, in either letter case.
    pub fn named(name: &str) -> Option<&'static Algorithm> {
        ALGORITHMS.iter().find(|algorithm| algorithm.name.eq_ignore_ascii_case(name))
    }
}

impl fmt::Debug for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}
