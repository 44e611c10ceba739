//! The list of algorithms, which feeds the handshake, the help and the tests.

use std::fmt;

use crate::auto::Auto;
use crate::budget::Counts;
use crate::classic::{AlphaBeta, Heuristic, Minimax, Random};
use crate::job::Searcher;
use crate::mcts::Mcts;
use crate::puct::Puct;
use crate::pvs::Pvs;
use crate::solve::Solve;

/// One row of the list.
pub struct Algorithm {
    /// The value of `algo`.
    pub name: &'static str,
    /// One line for people.
    pub summary: &'static str,
    pub(crate) counts: Counts,
    pub(crate) searcher: &'static dyn Searcher,
}

/// Every algorithm. The first is the default.
pub static ALGORITHMS: &[Algorithm] = &[
    Algorithm {
        name: "auto",
        summary: "the strongest choice for this game",
        counts: Counts::Depth,
        searcher: &Auto,
    },
    Algorithm {
        name: "minimax",
        summary: "the textbook search, unpruned",
        counts: Counts::Depth,
        searcher: &Minimax,
    },
    Algorithm {
        name: "alphabeta",
        summary: "minimax with cut-offs",
        counts: Counts::Depth,
        searcher: &AlphaBeta,
    },
    Algorithm {
        name: "mcts",
        summary: "Monte Carlo tree search with random playouts",
        counts: Counts::Iterations,
        searcher: &Mcts,
    },
    Algorithm {
        name: "heuristic",
        summary: "win, else block, else look two plies ahead",
        counts: Counts::Neither,
        searcher: &Heuristic,
    },
    Algorithm {
        name: "random",
        summary: "any point that is not a foul",
        counts: Counts::Neither,
        searcher: &Random,
    },
    Algorithm {
        name: "pvs",
        summary: "the tournament search",
        counts: Counts::Depth,
        searcher: &Pvs,
    },
    Algorithm {
        name: "puct",
        summary: "tree search guided by the learned policy and value",
        counts: Counts::Iterations,
        searcher: &Puct,
    },
    Algorithm {
        name: "solve",
        summary: "proves the game's value, or says nothing of it",
        counts: Counts::Neither,
        searcher: &Solve,
    },
];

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
