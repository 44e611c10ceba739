//! The record of a search tree, written by the search itself as it goes.

use strum::{Display, EnumString};

use crate::{Move, Score, Steps, Verdict};

/// A search tree, or as much of it as the cap allowed.
///
/// ```
/// # use lianzhu_rules::{Score, Trace, TraceDetail, TraceNode};
/// let detail = TraceDetail::Minimax { value: Some(Score::Draw) };
/// let root = TraceNode { from: None, detail: detail.clone() };
/// let child = TraceNode { from: Some((0, "b2".parse().unwrap())), detail };
/// let trace = Trace { nodes: vec![root, child], complete: true, steps: None };
/// let (parent, played) = trace.nodes[1].from.unwrap();
/// assert_eq!((trace.nodes[parent].from, played.to_string()), (None, "b2".to_owned()));
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trace {
    /// The root first, then the others in the order that the search first reached them. A node's
    /// parent always comes before it.
    pub nodes: Vec<TraceNode>,
    /// Whether every node was kept. If so, there are exactly as many as the report counts. A search
    /// that deepens step by step gives its last finished pass alone, and is not complete.
    pub complete: bool,
    /// How the search went through these nodes, if that was asked for.
    pub steps: Option<Steps>,
}

impl Trace {
    /// The most nodes that a trace may hold.
    pub const MAX_NODES: u32 = 1_000_000;
}

/// A position that the search visited.
#[derive(Clone, Debug, PartialEq)]
pub struct TraceNode {
    /// The parent's index and the move from there; `None` for the root.
    pub from: Option<(usize, Move)>,
    /// What the algorithm knew of it.
    pub detail: TraceDetail,
}

/// How a value relates to the true one.
///
/// ```
/// # use lianzhu_rules::Bound;
/// assert_eq!("lower".parse(), Ok(Bound::Lower));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Bound {
    /// They are equal.
    Exact,
    /// The true value is this or more.
    Lower,
    /// The true value is this or less.
    Upper,
}

/// What each algorithm records.
///
/// Values and windows are all for the side to move at the root, as textbooks draw them, and wins and
/// losses count plies from the root.
#[derive(Clone, Debug, PartialEq)]
pub enum TraceDetail {
    /// A node of `minimax`.
    Minimax {
        /// Its value; `None` if the search was stopped inside it.
        value: Option<Score>,
    },
    /// A node of `alphabeta`.
    AlphaBeta {
        /// Its value; `None` if the search was stopped inside it.
        value: Option<(Score, Bound)>,
        /// The window's lower end on entry; `None` for minus infinity.
        alpha: Option<Score>,
        /// The window's upper end on entry; `None` for infinity.
        beta: Option<Score>,
        /// The moves from here that a cut-off left unsearched. They are not nodes.
        pruned: Vec<Move>,
        /// Whether the value came from the transposition table.
        from_table: bool,
    },
    /// A node of `mcts`, at the end of the search.
    Mcts {
        /// The simulations that passed through it.
        visits: u64,
        /// UCT's first term: the mean result, from 0 to 1, for the side that moved into it.
        win_rate: f64,
        /// UCT's second term, `c * sqrt(ln(parent visits) / visits)`; 0 at the root.
        exploration: f64,
        /// The proven result for the side that moved into it.
        proven: Option<Verdict>,
    },
}
