//! The list of algorithms, which feeds the handshake, the help and the tests.

use std::fmt;

use crate::budget::Counts;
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
    Algorithm {
        name: "auto",
        summary: "the strongest choice for this game",
        counts: Counts::Depth,
        search: |job| level::search_or(job, auto::search),
    },
    Algorithm {
        name: "minimax",
        summary: "the textbook search, unpruned",
        counts: Counts::Depth,
        search: minimax::search,
    },
    Algorithm {
        name: "alphabeta",
        summary: "minimax with cut-offs",
        counts: Counts::Depth,
        search: alphabeta::search,
    },
    Algorithm {
        name: "mcts",
        summary: "Monte Carlo tree search with random playouts",
        counts: Counts::Iterations,
        search: mcts::search,
    },
    Algorithm {
        name: "heuristic",
        summary: "win, else block, else look two plies ahead",
        counts: Counts::Neither,
        search: heuristic::search,
    },
    Algorithm {
        name: "random",
        summary: "any point that is not a foul",
        counts: Counts::Neither,
        search: random::search,
    },
    Algorithm {
        name: "pvs",
        summary: "the tournament search",
        counts: Counts::Depth,
        search: |job| level::search_or(job, pvs::search),
    },
    Algorithm {
        name: "puct",
        summary: "tree search guided by the learned policy and value",
        counts: Counts::Iterations,
        search: puct::search,
    },
    Algorithm {
        name: "solve",
        summary: "proves the game's value, or says nothing of it",
        counts: Counts::Neither,
        search: solve::search,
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
