//! Runs a depth-limited search: in one pass to a given depth, or deeper and deeper until a limit.
//!
//! Nobody knows beforehand what depth the time will allow. *Iterative deepening* searches one ply,
//! then two, and so on, and answers from the last pass that was finished. Little is wasted, since
//! each pass costs many times more than all before it.

use lianzhu_rules::Trace;

use super::position::{Position, Search};
use super::recorder::Recorder;
use crate::job::Job;
use crate::memory::TableContext;
use crate::{Evaluator, Refusal, Report};

/// The two aids to alpha-beta that can be switched on.
#[derive(Clone, Copy)]
pub(super) struct Aids {
    /// Try promising moves first, so that cut-offs come sooner.
    pub ordering: bool,
    /// Remember values, so that a position reached by another order of moves is not searched again.
    pub table: bool,
}

/// `aids` is `None` for a search that makes no cut-offs.
pub(super) fn deepen(job: &mut Job, aids: Option<Aids>, search: Search) -> Result<Report, Refusal> {
    job.budget.stop_at_target();
    let rules = job.game.rules();
    let evaluator = job.request.evaluator.unwrap_or(Evaluator::Lines);
    let mut report = Report::new(0, vec![job.unsearched_line()], &job.budget);
    let mut position = Position::new(job, evaluator)?;
    position.near = job.request.near;
    position.ordering = aids.is_some_and(|aids| aids.ordering);

    // Passes lengthen a game of renju, but never to more than twice its points.
    let last = job.budget.depth.unwrap_or(u32::MAX).clamp(1, 2 * rules.size().area() as u32);
    let steps = job.request.steps;
    let one_pass = job.budget.depth.is_some() && (steps.is_some() || !job.budget.can_run_out());
    let first = if one_pass { last } else { 1 };

    // The table and the record share the memory, and a finished pass's record is kept during the next.
    let trace = job.request.trace;
    let mut room = job.memory.limit();
    if aids.is_some_and(|aids| aids.table) {
        room /= if trace.is_some() { 2 } else { 1 };
        let context = TableContext { rules, evaluator, lasting: false };
        position.table = Some(job.memory.table_within(room, context)?);
    } else if trace.is_some() {
        job.memory.free_table();
    }
    room /= if first < last { 2 } else { 1 };

    let mut recorded = Trace::default();
    for depth in first..=last {
        position.recorder = trace.map(|cap| Recorder::new(cap, steps, room)).unwrap_or_default();
        let finished = position.run_pass(depth, search).is_ok();
        // Part of a pass is better than nothing, but no more than that.
        if finished || depth == first {
            recorded = std::mem::take(&mut position.recorder).finish();
            report = position.report(depth, finished).unwrap_or(report);
        }
        report.nodes = position.budget.nodes();
        report.elapsed = position.budget.elapsed();
        report.cutoffs = aids.map(|_| position.cutoffs);
        if !finished || report.is_proven() || !position.met_horizon || depth == last {
            break;
        }
        (job.progress)(&report);
    }
    let complete = recorded.nodes.len() as u64 == position.budget.own_nodes();
    report.trace = trace.map(|_| Trace { complete, ..recorded });
    Ok(report)
}
