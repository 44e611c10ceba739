//! One engine's answer to each of many positions, from several processes at once.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use lianzhu_client::{Launch, Spec};
use lianzhu_rules::{Action, Turns};

use super::{AnalysisError, Analyst, Comparison, Row};
use crate::labels::labels;
use crate::matches::Concern;

/// The engine, and how it is run.
#[derive(Clone, Debug)]
pub struct Batch {
    /// With its limit, which is otherwise as in a [`Comparison`].
    pub engine: Spec,
    /// When to stop a search that has no `movetime`.
    pub timeout: Duration,
    /// How many positions are searched at once.
    pub concurrency: usize,
}

impl Batch {
    /// What the rows call the engine.
    pub fn name(&self) -> String {
        labels(std::slice::from_ref(&self.engine)).swap_remove(0)
    }

    /// A row for each position, or the reason why it has none. Each is searched as a new game, so
    /// that its result does not depend on the others. Only an engine that does not start fails all.
    pub fn run(
        &self,
        positions: &[Turns],
        launch: &Launch,
        warn: &dyn Fn(&Concern),
        progress: &(dyn Fn() + Sync),
    ) -> Result<Vec<Result<Row<Action>, AnalysisError>>, AnalysisError> {
        let first = Analyst::start(&self.engine, launch)?;
        Concern::of_spec(&self.engine, first.identity()).iter().for_each(warn);
        let next = AtomicUsize::new(0);
        let work = |mut analyst: Option<Analyst>| {
            let mut rows = Vec::new();
            loop {
                let index = next.fetch_add(1, Relaxed);
                let Some(turns) = positions.get(index) else { return rows };
                rows.push((index, self.search(&mut analyst, turns, launch)));
                progress();
            }
        };
        let mut rows = thread::scope(|scope| {
            // If the system has no thread to spare, the others do its share.
            let helpers: Vec<_> = (1..self.concurrency.min(positions.len()))
                .filter_map(|_| thread::Builder::new().spawn_scoped(scope, || work(None)).ok())
                .collect();
            let mut rows = work(Some(first));
            rows.extend(helpers.into_iter().flat_map(|helper| helper.join().expect("no panic")));
            rows
        });
        rows.sort_by_key(|&(index, _)| index);
        Ok(rows.into_iter().map(|(_, row)| row).collect())
    }

    /// An engine that has failed is dropped, and started again for the next position.
    fn search(
        &self,
        running: &mut Option<Analyst>,
        turns: &Turns,
        launch: &Launch,
    ) -> Result<Row<Action>, AnalysisError> {
        if turns.game().is_over() {
            return Err(AnalysisError::GameOver);
        }
        if launch.remote.is_cancelled() {
            return Err(AnalysisError::Cancelled);
        }
        let mut analyst =
            running.take().map_or_else(|| Analyst::start(&self.engine, launch), Ok)?;
        analyst.new_game(turns.game().rules())?;
        let comparison = Comparison { timeout: self.timeout, ..Comparison::new(Vec::new()) };
        let row = comparison.row(&mut analyst, &self.engine, self.name(), turns)?;
        *running = Some(analyst);
        Ok(row)
    }
}
