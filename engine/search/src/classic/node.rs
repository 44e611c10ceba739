//! What a depth-first search knows of a position while it is inside it, and how that is recorded.

use lianzhu_rules::{Bound, Move, TraceDetail};

use crate::value::{self, INFINITY, Value};

/// A value for the side to move, and the play that leads to it.
#[derive(Clone)]
pub(super) struct Variation {
    pub value: Value,
    /// Last move first.
    pub moves: Vec<Move>,
}

#[derive(Default)]
pub(super) struct Node {
    /// The key of the moves from the root. It is the same for any order of the stones.
    pub hash: u64,
    /// Its place in the recorded tree, if it has one.
    pub id: Option<usize>,
    /// Alpha and beta on entry; `None` in minimax.
    pub window: Option<[Value; 2]>,
    /// The moves not yet tried, last first. Those left at the end were cut off.
    pub untried: Vec<Move>,
    /// The best of those tried.
    pub best: Option<Variation>,
    /// The bound of a value that came from the table.
    pub recalled: Option<Bound>,
}

impl Node {
    /// How the value that the search gave this node relates to the true one.
    pub fn bound(&self, value: Value) -> Bound {
        match (self.window, &self.best) {
            (Some([alpha, beta]), Some(_)) => value::bound(value, alpha, beta),
            _ => self.recalled.unwrap_or(Bound::Exact),
        }
    }

    /// The node as textbooks draw it: from the view of the side to move at the root, `ply` moves
    /// above. It has no value if the search was stopped inside it.
    pub fn detail(&self, ply: usize, value: Option<Value>) -> TraceDetail {
        let turned = ply % 2 == 1;
        let score = |value: Value| value::to_score(if turned { -value } else { value });
        let Some([alpha, beta]) = self.window else {
            return TraceDetail::Minimax { value: value.map(score) };
        };
        let bound = |value| match self.bound(value) {
            Bound::Lower if turned => Bound::Upper,
            Bound::Upper if turned => Bound::Lower,
            bound => bound,
        };
        let ends = if turned { [beta, alpha] } else { [alpha, beta] };
        let [alpha, beta] = ends.map(|end| (end.abs() < INFINITY).then(|| score(end)));
        let pruned = if value.is_some() { &self.untried[..] } else { &[] };
        TraceDetail::AlphaBeta {
            value: value.map(|value| (score(value), bound(value))),
            alpha,
            beta,
            pruned: pruned.iter().rev().copied().collect(),
            from_table: self.recalled.is_some(),
        }
    }
}
