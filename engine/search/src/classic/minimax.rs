//! `minimax`: try every move, every reply to it and so on, and expect each side to choose its best.
//!
//! The search stops at the *leaves*: positions where the game is over, or where the depth has run
//! out and an evaluator must guess. Their values travel back up the tree. We take the highest of
//! our choices, and the opponent takes the one that is lowest for us:
//!
//! ```text
//! we take the highest              4
//!                         ┌────────┼────────┐
//! they take the lowest    4        1        3
//!                       ┌─┼─┐    ┌─┼─┐    ┌─┼─┐
//! leaves                6 4 7    1 9 8    5 3 9
//! ```
//!
//! The middle move could lead to 9, but only with the opponent's help. The left one is sure of 4.
//!
//! Textbooks begin with two functions that call each other, one for MAX and one for MIN. But what
//! one side gains the other loses, and `min(a, b) = -max(-a, -b)`. So if every value is *for the
//! side to move*, both sides take the highest, and a value just changes its sign at each step up.
//! One function then serves both. That form is called *negamax*.
//!
//! With `b` moves in each position, looking `d` plies ahead visits about `b^d` of them: 549,946 for
//! the whole of tic-tac-toe. [`alphabeta`](super::alphabeta) gets the same answer from far fewer.

use super::deepening::deepen;
use super::position::{Position, Stopped};
use crate::job::Job;
use crate::value::{INFINITY, Value};
use crate::{Refusal, Report};

/// The value of `position` for the side to move, looking `depth` plies ahead.
///
/// Each `?` leaves the search when a limit, such as the time, has been reached.
fn minimax(position: &mut Position, depth: u32) -> Result<Value, Stopped> {
    // A finished game needs no guess. A win is worth more the sooner it comes, so that the winner
    // makes progress and the loser holds out.
    if let Some(result) = position.result() {
        return Ok(result);
    }
    if depth == 0 {
        return Ok(position.evaluate());
    }

    let mut best = -INFINITY;
    for next in position.moves() {
        position.play(next)?;
        // Now the opponent is to move, so the answer is from their side: the minus turns it to ours.
        let value = -minimax(position, depth - 1)?;
        // The position notes each value, and so knows afterwards which move was the best.
        position.undo(value);

        best = best.max(value);
    }
    Ok(best)
}

/// Runs [`minimax`] as deep as the job's limits allow.
pub(crate) fn search(job: &mut Job) -> Result<Report, Refusal> {
    deepen(job, None, minimax)
}
