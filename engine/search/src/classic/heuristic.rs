//! `heuristic`: win if it can, else block, else look two plies ahead with the `lines` evaluator.

use lianzhu_rules::{Move, Size};

use super::alphabeta::alphabeta;
use super::walk::Walk;
use crate::job::{Job, Searcher};
use crate::value::INFINITY;
use crate::{Evaluator, Refusal, Report};

pub(crate) struct Heuristic;

impl Searcher for Heuristic {
    fn search(&self, job: &mut Job) -> Result<Report, Refusal> {
        job.budget.stop_at_target();
        if let Some(obvious) = job.winning_move().or_else(|| job.blocking_move()) {
            job.moves = vec![obvious];
        }
        // The search keeps the first of equal moves.
        let size = job.game.rules().size();
        job.moves.sort_by_key(|&next| preference(size, next));

        let (unsearched, wanted) = (job.unsearched_line(), job.lines_wanted());
        let mut walk = Walk::new(job, Evaluator::Lines)?;
        let finished = alphabeta(&mut walk, 2, -INFINITY, INFINITY).is_some();
        let lines = walk.lines(wanted, finished).unwrap_or_else(|| vec![unsearched]);
        Ok(Report::new(2, lines, &walk.budget))
    }
}

/// Lowest for the centre, then the corners, then the other points from the inside out.
fn preference(size: Size, next: Move) -> (u8, u8) {
    let Some(point) = next.point() else { return (3, 0) };
    let (across, up) =
        ((2 * point.col + 1).abs_diff(size.width), (2 * point.row + 1).abs_diff(size.height));
    match across.max(up) {
        0 | 1 => (0, 0),
        _ if (across + 1, up + 1) == (size.width, size.height) => (1, 0),
        distance => (2, distance),
    }
}
