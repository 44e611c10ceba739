//! Searches the root deeper and deeper, and decides when to stop.

use std::cmp::Reverse;
use std::time::{Duration, Instant};

use super::root::{Root, RootMove, Status};
use super::vcf::Breadth;
use super::worker::Worker;
use crate::board::Cell;
use crate::value::{self, PROVEN, Value};
use crate::{Line, Report};

/// The deepest iteration.
const MAX_DEPTH: u32 = 120;
/// The iterations spent on looking for a quicker win once one is proven.
const POLISH: u32 = 2;
/// A search of fewer nodes goes on looking, up to the depth of that win.
const POLISH_NODES: u64 = 50_000;
/// The depth at which a forced move gets its score, under a clock.
const FORCED_DEPTH: u32 = 2;
/// The nodes that a forced move may take to see whether it starts a win by fours.
const FORCED_NODES: u64 = 10_000;

/// One thread's iterations.
#[derive(Clone)]
pub struct Deepening {
    root: Root,
    lines: usize,
    /// The last iteration that was finished.
    depth: u32,
    /// The best moves so far, with their values.
    ranking: Vec<(Cell, Value)>,
}

impl Deepening {
    pub fn new(root: Root, lines: usize, worker: &mut Worker) -> Deepening {
        let mut deepening =
            Deepening { root, lines, depth: 0, ranking: vec![(Cell::PASS, worker.evaluate())] };
        deepening.rank(1);
        deepening
    }

    /// Deepens until the budget is spent or more depth would change nothing.
    pub fn lead(&mut self, worker: &mut Worker, progress: &mut dyn FnMut(&Report)) {
        // Reductions can leave a line a third of its depth, so this much reaches the end of any game.
        let whole_game = 3 * worker.board.empties() as u32;
        let last = worker.budget.depth.unwrap_or(whole_game).clamp(1, MAX_DEPTH);
        // Hurrying over a forced move saves time only on a clock, and costs the move its true score.
        let may_hurry = self.lines == 1 && worker.budget.on_clock;
        let mut time_to_report = Duration::ZERO;
        let (mut proven_for, mut steady_for) = (0, 0);
        loop {
            let (was_best, was_worth) = self.ranking[0];
            if !self.iterate(worker, self.depth + 1) {
                return;
            }
            let (best, worth) = self.ranking[0];
            proven_for = if self.is_proven() { proven_for + 1 } else { 0 };
            steady_for = if best == was_best { steady_for + 1 } else { 0 };
            let forced = may_hurry && self.root.alive() == 1 && self.depth >= FORCED_DEPTH;
            let settled = self.is_settled(proven_for, worker.budget.nodes());
            if forced && !self.is_proven() {
                self.look_for_fours(worker, usize::MAX, FORCED_NODES);
                self.rank(1);
            }
            if self.depth >= last
                || settled
                || forced
                || self.has_used_its_time(worker, steady_for, was_worth - worth)
            {
                return;
            }
            // Many lines, or long proofs, take a while to report, and the last report must be on time.
            let began = Instant::now();
            let report = self.report(worker);
            let longer_by = began.elapsed().saturating_sub(time_to_report);
            worker.budget.keep_back(longer_by);
            time_to_report += longer_by;
            progress(&report);
        }
    }

    /// Helpers search every other depth, half of them the odd ones, so that the threads do not
    /// all do the same work.
    pub fn help(&mut self, worker: &mut Worker, number: u32) {
        let mut depth = 1 + number % 2;
        while depth <= MAX_DEPTH && self.iterate(worker, depth) {
            depth += 2;
        }
    }

    /// Returns whether the iteration was finished.
    fn iterate(&mut self, worker: &mut Worker, depth: u32) -> bool {
        self.look_for_fours(worker, 4 * depth as usize + 3, worker.budget.nodes() / 8 + 100);
        for rank in 0..self.lines {
            self.root.deepen(worker, rank, depth);
            if worker.budget.is_spent() {
                // A move that took the lead in part of an iteration is better than the old leader.
                if self.lines == 1 || self.depth == 0 {
                    self.rank(rank.max(1));
                }
                return false;
            }
            self.root.moves[..=rank].sort_by_key(|next| Reverse(next.status));
        }
        self.depth = depth;
        self.rank(self.lines);
        true
    }

    /// Tries every sequence of fours from the root, of up to this many plies, for a quicker win than
    /// any that is known, as far as the nodes last.
    fn look_for_fours(&mut self, worker: &mut Worker, plies: usize, nodes: u64) {
        let part = worker.budget.stage(1.0).with_node_cap(nodes);
        let whole = std::mem::replace(&mut worker.budget, part);
        while let Some(win) = worker.win_within(plies.min(self.root.plies_to_beat()), Breadth::Full)
            && self.root.contains(win.first)
        {
            self.root.credit(win);
        }
        let part = std::mem::replace(&mut worker.budget, whole);
        worker.budget.absorb(&part);
    }

    fn rank(&mut self, lines: usize) {
        let guess = self.ranking[0].1.clamp(-value::ALL_BUT_WON, value::ALL_BUT_WON);
        let valued = |next: &RootMove| match next.status {
            Status::Rated(value) | Status::Lost(value) => (next.cell, value),
            Status::Open | Status::Idle => (next.cell, guess),
        };
        self.ranking = self.root.moves[..lines].iter().map(valued).collect();
        if lines == 1 {
            self.ranking[0].0 = self.root.choice();
        }
        // The best line speaks for the position, which is not lost while a move is unrefuted.
        if self.root.alive() > 0 {
            self.ranking[0].1 = self.ranking[0].1.max(-value::ALL_BUT_WON);
        }
    }

    fn is_proven(&self) -> bool {
        self.ranking.iter().all(|(_, value)| value.abs() >= PROVEN)
    }

    /// Whether a result that has been proven for so many iterations is unlikely to come any sooner.
    fn is_settled(&self, proven_for: u32, nodes: u64) -> bool {
        let plies = value::distance(self.ranking[0].1);
        let has_looked = nodes >= POLISH_NODES || self.depth as usize >= plies;
        (proven_for > 0 && plies <= 3) || (proven_for > POLISH && has_looked)
    }

    /// Whether this thread's result is to be trusted before another's.
    pub fn overrules(&self, other: &Deepening) -> bool {
        (self.refutes(other), self.authority()) > (other.refutes(self), other.authority())
    }

    /// Whether this thread has proven that the other's best move loses.
    fn refutes(&self, other: &Deepening) -> bool {
        let is_lost = |next: &&RootMove| matches!(next.status, Status::Lost(_));
        self.root.moves.iter().filter(is_lost).any(|next| next.cell == other.ranking[0].0)
    }

    /// A proof counts most, then the depth, and then the value.
    fn authority(&self) -> (Option<Value>, u32, Value) {
        let value = self.ranking[0].1;
        (self.is_proven().then_some(value), self.depth, value)
    }

    /// Under a clock: stops early when the best move is steady, and late when its value is falling.
    fn has_used_its_time(&self, worker: &Worker, steady_for: u32, fall: Value) -> bool {
        worker.budget.target.is_some_and(|target| {
            let share = self.root.moves[0].effort as f64 / worker.budget.own_nodes().max(1) as f64;
            let instability = (1.3 - 0.1 * f64::from(steady_for.min(6))) * (1.4 - 0.7 * share);
            let falling = 1.0 + f64::from(fall.clamp(-20, 100)) / 150.0;
            worker.budget.elapsed().as_secs_f64()
                >= 0.8 * target.as_secs_f64() * instability * falling
        })
    }

    pub fn report(&self, worker: &mut Worker) -> Report {
        let lines: Vec<Line> = self
            .ranking
            .iter()
            .map(|&(cell, value)| worker.line(cell, value, self.depth.max(1)))
            .collect();
        let lost = |next: &RootMove| match next.status {
            Status::Lost(value) => {
                Some((worker.board.grid().move_of_cell(next.cell), value::to_score(value)))
            }
            _ => None,
        };
        let ceilings = self.root.moves.iter().filter_map(lost).collect();
        Report { ceilings, ..Report::new(self.depth, lines, &worker.budget) }
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::board::tests::gomoku_board;
    use crate::budget::{Budget, Counts};
    use crate::evaluation::Evaluation;
    use crate::job::Rng;
    use crate::table::Table;
    use crate::value::{loss_at, win_at};
    use crate::{Limits, Signals};

    /// A thread that has reached this depth, and knows this of the same two moves as any other.
    fn thread(depth: u32, statuses: [Status; 2]) -> Deepening {
        let (signals, table) = (Signals::default(), Table::new(0).unwrap());
        let budget = Budget::new(&Limits::default(), Counts::Depth, 0, &signals);
        let mut worker = Worker::new(gomoku_board("h8"), Evaluation::Pattern, budget, &table);
        let size = worker.board.rules().size();
        let moves = [size.point(0).into(), size.point(1).into()];
        let mut root = Root::new(&mut worker, &moves, &mut Rng::seed_from_u64(1));
        root.moves.iter_mut().zip(statuses).for_each(|(next, status)| next.status = status);
        root.moves.sort_by_key(|next| Reverse(next.status));
        Deepening { depth, ..Deepening::new(root, 1, &mut worker) }
    }

    #[test]
    fn a_deeper_thread_is_trusted_unless_another_has_a_proof_or_has_refuted_its_move() {
        let deep = thread(12, [Status::Rated(50), Status::Open]);
        let hopeful = thread(11, [Status::Open, Status::Rated(90)]);
        let winning = thread(10, [Status::Open, Status::Rated(win_at(9))]);
        let warned = thread(10, [Status::Lost(loss_at(8)), Status::Rated(-90)]);
        for (trusted, other) in [(&deep, &hopeful), (&winning, &deep), (&warned, &deep)] {
            assert!(trusted.overrules(other));
            assert!(!other.overrules(trusted));
        }
    }
}
