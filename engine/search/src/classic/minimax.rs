//! `minimax`: tries every move to a fixed depth, and assumes that both sides choose their best.
//!
//! It is written as negamax: a value is always for the side to move, so one side's best is the
//! negative of the other's worst, and one function serves both.

use super::deepening::deepen;
use super::walk::{Found, Walk};
use crate::job::{Job, Searcher};
use crate::{Refusal, Report};

pub(crate) struct Minimax;

impl Searcher for Minimax {
    fn search(&self, job: &mut Job) -> Result<Report, Refusal> {
        deepen(job, None, minimax)
    }
}

/// The value of the current position, looking `depth` plies ahead. `None` if a limit cut it short.
fn minimax(walk: &mut Walk, depth: u32) -> Option<Found> {
    let node = walk.enter_minimax()?;
    let mut best = Found::NOTHING;
    if let Some(value) = walk.leaf_value(depth) {
        best = Found::leaf(value);
    } else {
        for next in walk.moves() {
            let found = walk.after(next, |walk| minimax(walk, depth - 1))?;
            if found.value > best.value {
                best = found;
            }
        }
    }
    walk.leave_minimax(node, best.value);
    Some(best)
}
