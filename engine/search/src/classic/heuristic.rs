//! `heuristic`: win if it can, else block, else look two plies ahead with the `lines` evaluator.

use lianzhu_rules::{Move, Size};

use super::alphabeta::search_root;
use super::position::Position;
use crate::job::Job;
use crate::{Evaluator, Refusal, Report};

pub(crate) fn search(job: &mut Job) -> Result<Report, Refusal> {
    job.budget.stop_at_target();
    if let Some(obvious) = job.winning_move().or_else(|| job.blocking_move()) {
        job.moves = vec![obvious];
    }
    // The search keeps the first of equal moves.
    let size = job.game.rules().size();
    job.moves.sort_by_key(|&next| preference(size, next));

    let mut position = Position::new(job, Evaluator::Lines)?;
    let finished = position.run_pass(2, search_root).is_ok();
    let report = position.report(2, finished);
    Ok(report.unwrap_or_else(|| Report::new(2, vec![job.unsearched_line()], &position.budget)))
}

/// Lowest for the centre, then the corners, then the other points from the inside out.
fn preference(size: Size, next: Move) -> (u8, u8) {
    let Some(point) = next.point() else { return (3, 0) };
    let across = (2 * point.col + 1).abs_diff(size.width);
    let up = (2 * point.row + 1).abs_diff(size.height);
    match across.max(up) {
        0 | 1 => (0, 0),
        _ if (across + 1, up + 1) == (size.width, size.height) => (1, 0),
        distance => (2, distance),
    }
}
