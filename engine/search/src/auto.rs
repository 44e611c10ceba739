//! `auto`: the solver where it can finish, and the tournament search elsewhere.

use lianzhu_rules::Score;

use crate::job::Job;
use crate::{Refusal, Report, pvs, solve};

/// The solver's first try, and its only one where no time or node limit would ever end it.
const QUICK_NODES: u64 = 50_000;
/// With more empty points than this the solver seldom finishes, so it gets less of the budget.
const HARD_EMPTIES: usize = 40;

pub(crate) fn search(job: &mut Job) -> Result<Report, Refusal> {
    if !solve::is_promising(job) {
        return pvs::search(job);
    }
    let solved = job.in_stage(job.budget.stage(0.1).with_node_cap(QUICK_NODES), solve::solve)?;
    if solved.is_proven() {
        return Ok(solved);
    }
    if !job.budget.can_run_out() {
        return pvs::search(job);
    }

    // A good move first, in case the solver does not finish in the rest of the time.
    job.budget.stop_at_target();
    let share = if job.empties() > HARD_EMPTIES { 0.5 } else { 0.2 };
    let searched = job.in_stage(job.budget.stage(share), pvs::search)?;
    if searched.is_proven() && matches!(searched.lines[0].score, Score::Win(..=5)) {
        return Ok(searched);
    }
    let solved = solve::solve(job)?;
    Ok(if solved.is_proven() {
        solved
    } else {
        Report { nodes: job.budget.nodes(), elapsed: job.budget.elapsed(), ..searched }
    })
}
