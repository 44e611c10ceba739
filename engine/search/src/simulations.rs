//! Runs a tree search's simulations until a limit, reporting on the way.

use std::time::Duration;

use lianzhu_rules::Trace;

use crate::budget::Budget;
use crate::job::Job;
use crate::steps::StepLog;
use crate::tree::{Node, ROOT, Spot, Tree, Witness};
use crate::{Line, Report};

/// Visit counts must fit in 32 bits.
const MAX_ITERATIONS: u64 = 4_000_000_000;
/// The simulations between two looks at the clock.
const POLL: u64 = 32;
const REPORT_EVERY: Duration = Duration::from_millis(250);
/// A tree that has not grown in this many simulations will not reach a node limit.
const STALLED: u64 = 10_000;

pub(crate) trait Simulator {
    /// Runs one simulation, which asks `budget` for each node that it adds, and returns how deep
    /// in the tree it went.
    fn simulate(&mut self, tree: &mut Tree, budget: &mut Budget) -> usize;

    /// What selection adds to a child's mean result.
    fn exploration_term(&self, parent: &Node, child: &Node) -> f32;

    /// The nodes of the last simulation, from the root down. This and all below serve only a record.
    fn path(&self) -> &[usize];

    /// The random moves that ended it, in a search that makes any.
    fn playout(&self) -> Option<&[Spot]> {
        None
    }

    /// A move's share of the policy, in a search that has one.
    fn prior(&self, _node: &Node) -> Option<f32> {
        None
    }

    /// The mean that selection assumes of a move not yet tried; `None` if such moves come first.
    fn untried_mean(&self, _parent: &Node) -> Option<f32> {
        None
    }
}

pub(crate) fn run(job: &mut Job, simulator: &mut impl Simulator) -> Report {
    job.budget.stop_at_target();
    job.memory.free_table();
    // The record is made from the tree while both are held, and gets up to half the memory.
    // Its steps, if it has any, get half of that.
    let (step_room, node_bytes) = match job.request.steps {
        Some(_) => {
            (job.memory.limit() / 4, Tree::BYTES_TO_RECORD_A_NODE + Witness::BYTES_FOR_A_NODE)
        }
        None => (0, Tree::BYTES_TO_RECORD_A_NODE),
    };
    let most_recorded = (job.memory.limit() / 2 - step_room) / node_bytes;
    let trace_cap = job.request.trace.map(|cap| cap.min(most_recorded));
    let room = job.memory.limit() - step_room - trace_cap.unwrap_or(0) * node_bytes;
    let mut tree = Tree::new(job.game.rules().size(), room, job.request.proofs);
    let log = job.request.steps.map(|most| StepLog::new(most, step_room));
    let mut witness = log.zip(trace_cap).map(|(log, cap)| Witness::new(log, &tree, cap));
    let limit = job.budget.iterations.unwrap_or(u64::MAX).clamp(1, MAX_ITERATIONS);
    let nodes_only =
        job.budget.iterations.is_none() && job.budget.can_run_out() && !job.budget.is_timed();
    let mut iterations = 0;
    let mut depth = 0;
    let mut grew_at = 0;
    let mut next_report = REPORT_EVERY;
    job.budget.visit();
    while iterations < limit && tree[ROOT].proof.is_none() && !job.budget.is_spent() {
        let visited = tree.visited;
        depth = depth.max(simulator.simulate(&mut tree, &mut job.budget));
        if let Some(witness) = &mut witness {
            witness.note(&tree, simulator);
        }
        iterations = tree[ROOT].visits.into();
        if tree.visited > visited {
            grew_at = iterations;
        } else if nodes_only && iterations > grew_at + STALLED {
            break;
        }
        if iterations.is_multiple_of(POLL)
            && !job.budget.poll()
            && job.budget.elapsed() >= next_report
        {
            let report = report(job, &tree, depth);
            (job.progress)(&report);
            next_report += REPORT_EVERY;
        }
    }
    let term = |parent: &Node, child: &Node| simulator.exploration_term(parent, child);
    let steps = witness.map(Witness::finish);
    let trace = trace_cap.map(|cap| Trace { steps, ..tree.trace(cap, term) });
    Report { trace, ..report(job, &tree, depth) }
}

fn report(job: &Job, tree: &Tree, depth: usize) -> Report {
    let mut lines = tree.lines(job.lines_wanted());
    if lines.is_empty() {
        lines.push(Line { visits: Some(0), ..job.unsearched_line() });
    }
    Report {
        iterations: Some(tree[ROOT].visits.into()),
        ceilings: tree.proven_moves(),
        ..Report::new(depth as u32, lines, &job.budget)
    }
}
