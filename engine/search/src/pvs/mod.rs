//! `pvs`, the tournament search: a principal variation search that deepens step by step.
//!
//! With several threads, each runs the same search and they meet only in the transposition table
//! and in the caches of static values and of failed fours.

mod continuations;
mod corrections;
mod deepening;
mod failures;
mod fours;
mod history;
mod line;
mod node;
mod path;
mod pruning;
mod root;
mod search;
mod selection;
mod tuning;
mod vcf;
mod worker;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub(crate) use corrections::Corrections;
pub use fours::Defences;
pub(crate) use fours::{defences, winning_fours};
pub use tuning::Parameter;
pub(crate) use worker::Handicap;

use crate::job::Job;
use crate::memory::TableContext;
use crate::{Refusal, Report};
use deepening::Deepening;
use root::Root;
use worker::Worker;

pub(crate) fn search(job: &mut Job) -> Result<Report, Refusal> {
    search_with(job, None)
}

pub(crate) fn search_with(job: &mut Job, handicap: Option<Handicap>) -> Result<Report, Refusal> {
    let rules = job.game.rules();
    let evaluator = job.strong_evaluator();
    let (lines, mut rng) = (job.lines_wanted(), job.rng());
    let (board, evaluation) = job.memory.board(job.game, evaluator)?;
    let context = TableContext { rules, evaluator, lasting: handicap.is_none() };
    let (table, corrections) = job.memory.table_and_corrections(context)?;
    let mut worker = Worker::new(board, evaluation, job.budget.clone(), table);
    std::mem::swap(&mut worker.corrections, corrections);
    worker.handicap = handicap.unwrap_or(Handicap::NONE);
    worker.seed = job.request.seed;
    worker.budget.visit();
    // No search tells the first stone's points apart on a large board, and the centre is the custom.
    let centre = rules.size().centre().into();
    if job.game.stone_count() == 0
        && rules.size().area() > 64
        && lines == 1
        && job.moves.contains(&centre)
    {
        job.moves = vec![centre];
    }
    let mut root = Root::new(&mut worker, &job.moves, &mut rng);
    // A win that an earlier search announced may rest on a move that this one would prune.
    if let Some(win) = worker.stored_win() {
        root.credit(win);
    }

    let dismissed = AtomicBool::new(false);
    let mut main = Deepening::new(root, lines, &mut worker);
    std::thread::scope(|scope| {
        let helpers: Vec<_> = (1..job.threads)
            .filter_map(|number| {
                let mut helper = worker.helper(worker.budget.for_helper(&dismissed));
                let mut deepening = main.clone();
                let run = move || {
                    deepening.help(&mut helper, number as u32);
                    deepening
                };
                // A thread that the system refuses only makes the search slower.
                std::thread::Builder::new().spawn_scoped(scope, run).ok()
            })
            .collect();
        main.lead(&mut worker, job.progress);
        dismissed.store(true, Relaxed);
        for helper in helpers.into_iter().filter_map(|helper| helper.join().ok()) {
            if lines == 1 && helper.overrules(&main) {
                main = helper;
            }
        }
    });
    job.budget.absorb(&worker.budget);
    let report = main.report(&mut worker);
    *corrections = worker.corrections;
    Ok(report)
}
