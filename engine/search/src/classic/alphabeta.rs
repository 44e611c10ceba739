//! `alphabeta`: [`minimax`](super::minimax) without the moves that cannot change its answer.
//!
//! One good reply is enough to refute a move; there is no need to look for a better one. Here the
//! left move makes sure of 4. The first reply to the middle move holds us to 1, so we will never
//! play it, whatever the leaves marked `?` are worth. The right move falls to its second reply:
//!
//! ```text
//! we take the highest              4
//!                         ┌────────┼────────┐
//! they take the lowest    4       ≤1       ≤3
//!                       ┌─┼─┐    ┌─┼─┐    ┌─┼─┐
//! leaves                6 4 7    1 ? ?    5 3 ?
//! ```
//!
//! Two numbers, the *window*, carry this knowledge down the tree:
//!
//! - `alpha` is the value that the side to move is already sure of, here or higher up.
//! - `beta` is the most that the opponent will allow, having something as good higher up.
//!
//! Once `alpha >= beta`, the opponent will not let this position arise, and its remaining moves are
//! *cut off*. The root gets the same value and move as from minimax.
//!
//! The saving depends on meeting good moves first. If the best always came first, `b^d` leaves
//! would shrink to about `b^(d/2)`: twice the depth in the same time. In plain reading order,
//! tic-tac-toe takes 20,866 positions in place of 549,946.

use super::deepening::{Aids, deepen};
use super::position::{Position, Stopped};
use crate::job::Job;
use crate::value::{INFINITY, Value};
use crate::{Refusal, Report};

/// The value of `position` for the side to move, looking `depth` plies ahead.
///
/// It is exact only inside the window. A value of `alpha` or less says "at most this", and one of
/// `beta` or more says "at least this", which is all that the caller needs to know.
fn alphabeta(
    position: &mut Position,
    depth: u32,
    mut alpha: Value,
    beta: Value,
) -> Result<Value, Stopped> {
    // The recorded tree shows the window that each position was entered with.
    position.note_window(alpha, beta);
    if let Some(result) = position.result() {
        return Ok(result);
    }
    if depth == 0 {
        return Ok(position.evaluate());
    }
    // With `table=true`, a position met before, by another order of moves, is not searched again.
    if let Some(value) = position.recall(depth, alpha, beta) {
        return Ok(value);
    }

    let mut best = -INFINITY;
    for next in position.moves() {
        position.play(next)?;
        // The window turns round with the value: our floor is their ceiling, and our ceiling their floor.
        let value = -alphabeta(position, depth - 1, -beta, -alpha)?;
        position.undo(value);

        best = best.max(value);
        alpha = alpha.max(value);
        if alpha >= beta {
            // The cut-off.
            break;
        }
    }
    // The table keeps it as exact, "at most" or "at least", by where it fell in that window.
    position.remember(depth, best);
    Ok(best)
}

/// At the root neither side is sure of anything, so the window is wide open.
pub(super) fn search_root(position: &mut Position, depth: u32) -> Result<Value, Stopped> {
    if position.lines_wanted == 1 {
        alphabeta(position, depth, -INFINITY, INFINITY)
    } else {
        rank_moves(position, depth)
    }
}

/// The root under `multipv`. To rank several moves, "at most this" will not do, so each gets the
/// whole window to itself.
fn rank_moves(position: &mut Position, depth: u32) -> Result<Value, Stopped> {
    position.note_window(-INFINITY, INFINITY);
    let mut best = -INFINITY;
    for next in position.moves() {
        position.play(next)?;
        let value = -alphabeta(position, depth - 1, -INFINITY, INFINITY)?;
        position.undo(value);

        best = best.max(value);
    }
    position.remember(depth, best);
    Ok(best)
}

/// Runs [`alphabeta`] as deep as the job's limits allow.
pub(crate) fn search(job: &mut Job) -> Result<Report, Refusal> {
    let aids = Aids { ordering: job.request.ordering, table: job.request.table };
    deepen(job, Some(aids), search_root)
}
