//! What a search did, step by step, in the tree that it recorded.

use strum::{Display, EnumString};

use crate::{Bound, Move, Score, Verdict};

/// The first steps of a search.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Steps {
    /// In the order that they were taken.
    pub taken: Vec<SearchStep>,
    /// Whether they run to the end of the search.
    pub complete: bool,
}

impl Steps {
    /// The most that may be asked for.
    pub const MAX: u32 = 1_000_000;
}

/// One step.
#[derive(Clone, Debug, PartialEq)]
pub struct SearchStep {
    /// Where it happened, as an index into the [`Trace`](crate::Trace).
    pub node: usize,
    /// What happened.
    pub kind: StepKind,
}

/// The first four kinds are those of a depth-first search, whose values are for the side to move at
/// the root. The others are those of a simulation, whose results run from 0 to 1 and are for the
/// side that moved into a node.
#[derive(Clone, Debug, PartialEq)]
pub enum StepKind {
    /// The search goes down to the node.
    Enter,
    /// The node's value is known, and goes up to its parent.
    Return {
        /// The value.
        value: Score,
        /// How it relates to the true one.
        bound: Bound,
        /// Where it came from.
        by: ValueSource,
    },
    /// The node takes in the value that a child has returned.
    Update {
        /// The best value of its children so far.
        best: Score,
        /// The window's lower end from now on; `None` for minus infinity.
        alpha: Option<Score>,
        /// Its upper end; `None` for infinity.
        beta: Option<Score>,
    },
    /// The window has closed, and the node's other moves are left.
    Cutoff {
        /// The node above it at which the other side already has as good a move.
        because: usize,
    },
    /// A simulation starts, at the root.
    Iteration,
    /// One of the node's moves is chosen by its two terms.
    Select {
        /// The move chosen.
        chosen: Move,
        /// Every move that was weighed.
        among: Vec<Weighed>,
    },
    /// The node joins the tree.
    Expand {
        /// The share of the policy that its move has, in a search that has one.
        prior: Option<f64>,
    },
    /// The simulation ends at the node, and gets its result.
    Judge {
        /// The result.
        result: f64,
        /// Where it came from.
        by: ResultSource,
    },
    /// The node counts that result.
    Backup {
        /// Its visits from now on.
        visits: u64,
        /// Its mean result.
        mean: f64,
        /// What is proven of it.
        proven: Option<Verdict>,
    },
}

/// Where a node of a depth-first search got its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum ValueSource {
    /// The game is over there.
    Rules,
    /// The depth has run out.
    Evaluator,
    /// The transposition table had it.
    Table,
    /// It is the best of its children's.
    Children,
}

/// Where a simulation got its result.
#[derive(Clone, Debug, PartialEq)]
pub enum ResultSource {
    /// The result of its last node is certain.
    Proof,
    /// The network estimated it.
    Network,
    /// These random moves ended the game. They take no account of fouls.
    Playout(Vec<Move>),
}

/// A move as selection saw it. The highest sum of the two terms is chosen, unless it is proven lost.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weighed {
    /// The move.
    pub next: Move,
    /// Its mean result for the side that plays it; for a move not yet tried, what is assumed.
    pub mean: f64,
    /// Its exploration term.
    pub bonus: f64,
}
