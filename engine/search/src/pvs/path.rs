//! What the nodes on the way from the root know of each other.

use super::tuning;
use crate::value::Value;

/// More than the plies of any line that reaches a node's moves.
const PLIES: usize = 256;

pub struct Path {
    /// By ply: the static value, if the node there has used it.
    estimates: [Option<Value>; PLIES],
    /// By ply: the cut-offs there since the node two plies before was entered.
    cutoffs: [i32; PLIES],
}

impl Path {
    pub fn new() -> Path {
        Path { estimates: [None; PLIES], cutoffs: [0; PLIES] }
    }

    #[inline]
    pub fn enter(&mut self, ply: usize) {
        self.estimates[ply % PLIES] = None;
        self.cutoffs[(ply + 2) % PLIES] = 0;
    }

    #[inline]
    pub fn estimate(&self, ply: usize) -> Option<Value> {
        self.estimates[ply % PLIES]
    }

    #[inline]
    pub fn set_estimate(&mut self, ply: usize, estimate: Value) {
        self.estimates[ply % PLIES] = Some(estimate);
    }

    /// 1 if the static value is improving since the same side's last turn, -1 if it is worsening,
    /// and 0 if that is not known.
    #[inline]
    pub fn trend(&self, ply: usize) -> i32 {
        let before = ply.checked_sub(2).and_then(|ply| self.estimate(ply));
        self.estimate(ply).zip(before).map_or(0, |(now, before)| (now - before).signum())
    }

    #[inline]
    pub fn count_cutoff(&mut self, ply: usize) {
        self.cutoffs[ply % PLIES] = self.cutoffs[ply % PLIES].saturating_add(1);
    }

    /// Whether many moves at this ply have lately been refuted, so that the next will probably be too.
    #[inline]
    pub fn is_failing(&self, ply: usize) -> bool {
        self.cutoffs[(ply + 1) % PLIES] > tuning::many_cutoffs()
    }
}
