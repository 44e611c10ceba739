//! `alphabeta`: minimax that leaves out the moves which cannot change the result.
//!
//! `alpha` is what the side to move is already sure of, and `beta` is the most that the other side
//! will allow, having something better elsewhere. Once `alpha >= beta` this position will never
//! arise, and its remaining moves are cut off.

use lianzhu_rules::Bound;

use super::deepening::deepen;
use super::walk::{Found, Walk};
use crate::job::{Job, Searcher};
use crate::value::{INFINITY, Value};

use crate::{Refusal, Report};

pub(crate) struct AlphaBeta;

/// The two aids that can be switched on.
#[derive(Clone, Copy, Default)]
pub(super) struct Aids {
    /// Try promising moves first, so that cut-offs come sooner.
    pub ordering: bool,
    /// Remember values, so that a position reached by another order of moves is not searched again.
    pub table: bool,
}

impl Searcher for AlphaBeta {
    fn search(&self, job: &mut Job) -> Result<Report, Refusal> {
        let aids = Aids { ordering: job.request.ordering, table: job.request.table };
        deepen(job, Some(aids), |walk, depth| alphabeta(walk, depth, -INFINITY, INFINITY))
    }
}

/// The value of the current position if it lies between `alpha` and `beta`, and otherwise a bound
/// on it. `None` if a limit cut the search short.
pub(super) fn alphabeta(
    walk: &mut Walk,
    depth: u32,
    mut alpha: Value,
    beta: Value,
) -> Option<Found> {
    let node = walk.enter_alphabeta(alpha, beta)?;
    if let Some(value) = walk.leaf_value(depth) {
        walk.leave_alphabeta(node, value, Bound::Exact, &[]);
        return Some(Found::leaf(value));
    }
    if let Some((value, bound)) = walk.recall(depth, alpha, beta) {
        walk.leave_by_table(node, value, bound);
        return Some(Found::leaf(value));
    }

    let moves = walk.moves();
    let (mut best, mut bound, mut pruned) = (Found::NOTHING, Bound::Upper, &moves[..0]);
    for (index, &next) in moves.iter().enumerate() {
        let found = walk.after(next, |walk| alphabeta(walk, depth - 1, -beta, -alpha))?;
        if found.value > best.value {
            best = found;
        }
        if best.value > alpha && !walk.ranks_every_move() {
            (alpha, bound) = (best.value, Bound::Exact);
        }
        if alpha >= beta {
            (bound, pruned) = (Bound::Lower, &moves[index + 1..]);
            break;
        }
    }
    if walk.ranks_every_move() {
        bound = Bound::Exact;
    }
    walk.remember(depth, &best, bound);
    walk.leave_alphabeta(node, best.value, bound, pruned);
    Some(best)
}
