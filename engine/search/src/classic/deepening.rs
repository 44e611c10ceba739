//! Runs a depth-limited search: in one pass to a given depth, or deeper and deeper until a limit.

use super::alphabeta::Aids;
use super::recorder::Recorder;
use super::walk::{Found, Walk};
use crate::job::Job;
use crate::memory::TableContext;
use crate::{Evaluator, Refusal, Report};

/// `aids` is `None` for a search that makes no cut-offs.
pub(super) fn deepen(
    job: &mut Job,
    aids: Option<Aids>,
    pass: impl Fn(&mut Walk, u32) -> Option<Found>,
) -> Result<Report, Refusal> {
    job.budget.stop_at_target();
    let (request, rules) = (job.request, job.game.rules());
    let evaluator = request.evaluator.unwrap_or(Evaluator::Lines);
    let wanted = job.lines_wanted();
    let mut report = Report::new(0, vec![job.unsearched_line()], &job.budget);
    let mut walk = Walk::new(job, evaluator)?;
    walk.near = request.near;
    walk.ordering = aids.is_some_and(|aids| aids.ordering);
    if aids.is_some_and(|aids| aids.table) {
        walk.table = Some(job.memory.table(TableContext { rules, evaluator, lasting: false })?);
    }

    // Passes lengthen a game of renju, but never to more than twice its points.
    let last = job.budget.depth.unwrap_or(u32::MAX).clamp(1, 2 * rules.size().area() as u32);
    let first = if job.budget.depth.is_some() && !job.budget.can_run_out() { last } else { 1 };
    for depth in first..=last {
        walk.begin_pass(request.trace.map(Recorder::new));
        let finished = pass(&mut walk, depth).is_some();
        // Part of a pass is better than nothing, but no more than that.
        if finished || depth == first {
            report.trace = walk.recorder.take().map(|recorder| recorder.finish(depth == first));
            if let Some(lines) = walk.lines(wanted, finished) {
                (report.depth, report.lines) = (depth, lines);
            }
        }
        (report.nodes, report.elapsed) = (walk.budget.nodes(), walk.budget.elapsed());
        report.cutoffs = aids.map(|_| walk.cutoffs);
        if !finished || report.is_proven() || !walk.met_horizon || depth == last {
            break;
        }
        let trace = report.trace.take();
        (job.progress)(&report);
        report.trace = trace.map(|trace| lianzhu_rules::Trace { complete: false, ..trace });
    }
    Ok(report)
}
