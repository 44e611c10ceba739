//! The terms on which a node is searched.

use super::tuning::PLY;
use crate::value::Value;

/// What a node is expected to do, if the moves above it were well ordered.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Have an exact value: it is on the principal variation.
    Principal,
    /// Fail high at its first move.
    Cut,
    /// Fail low at every move.
    All,
}

impl Kind {
    fn of_first_child(self) -> Kind {
        match self {
            Kind::Principal => Kind::Principal,
            Kind::Cut => Kind::All,
            Kind::All => Kind::Cut,
        }
    }
}

/// A window, a depth, and what is expected of the search.
#[derive(Clone, Copy)]
pub struct Node {
    pub alpha: Value,
    pub beta: Value,
    pub depth: i32,
    pub kind: Kind,
}

impl Node {
    /// So much for each ply of its depth.
    #[inline]
    pub fn per_ply(self, amount: i32) -> i32 {
        amount * self.depth.max(0) / PLY
    }

    /// The same window from the other side, at another depth.
    pub fn child(self, depth: i32) -> Node {
        Node { alpha: -self.beta, beta: -self.alpha, depth, kind: self.kind.of_first_child() }
    }
}
