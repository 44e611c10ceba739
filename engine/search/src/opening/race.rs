//! Shares a budget among stones: whichever may still be the best gets the next, longer search.
//!
//! New stones enter as the nodes add up, so a short search looks well at a few, and a long one at all.

use std::cmp::Reverse;

use lianzhu_rules::{Move, Point, Score};

use super::analyst::{Analyst, FIRST_EFFORT, GROWTH};
use super::worth::{EVEN, Worth};
use crate::value::Value;
use crate::{Line, Report};

/// The stones that enter at once: as many as an offer can hold.
const FIRST_FIELD: usize = 12;
/// After N nodes, the square root of N over this many more have entered.
const NODES_TO_WIDEN: u64 = 80;
/// The nodes before the first report of progress. Each later one comes after twice as many.
const FIRST_REPORT: u64 = 50_000;

struct Runner {
    stone: Point,
    /// What chance adds to its worth.
    bias: Value,
    worth: Worth,
    /// The nodes of its last search; `None` once more would change nothing.
    nodes: Option<u64>,
}

impl Runner {
    /// How wrong its worth may be: about 90 after 400 nodes, and half that after 16 times as many.
    fn doubt(&self) -> Value {
        self.nodes.map_or(0, |nodes| 1600 / nodes.saturating_mul(256).isqrt().isqrt() as Value)
    }

    fn hope(&self) -> Value {
        self.worth.to_actor + self.bias + self.doubt() / 2
    }

    fn assurance(&self) -> Value {
        self.worth.to_actor + self.bias - self.doubt()
    }
}

pub struct Race {
    runners: Vec<Runner>,
    /// The stones yet to enter, with their biases.
    waiting: std::vec::IntoIter<(Point, Value)>,
}

impl Race {
    /// There must be a stone.
    pub fn new(entrants: Vec<(Point, Value)>) -> Race {
        Race { runners: Vec::new(), waiting: entrants.into_iter() }
    }

    /// Runs until the budget is spent or the winner is certain. `judge` gives a stone's worth after
    /// so many nodes. Each line of a report is `played` and then a stone.
    pub fn run(
        mut self,
        analyst: &mut Analyst,
        mut judge: impl FnMut(&mut Analyst, Point, u64) -> Option<Worth>,
        played: &[Move],
    ) -> Report {
        let mut next_report = FIRST_REPORT;
        while let Some((index, nodes)) = self.next_search(analyst.job.budget.nodes()) {
            let runner = &mut self.runners[index];
            analyst.take_cut_short();
            let found = judge(analyst, runner.stone, nodes).unwrap_or_default();
            let is_final = !analyst.take_cut_short();
            if analyst.job.budget.poll() && nodes == FIRST_EFFORT && index > 0 {
                self.runners.pop();
                break;
            }
            // A worth that moves from one search to the next is less to be trusted than either.
            let is_blended = nodes > FIRST_EFFORT && !is_final;
            let earlier = if is_blended { runner.worth.to_actor } else { found.to_actor };
            runner.worth = Worth { to_actor: (2 * found.to_actor + earlier) / 3, ..found };
            if analyst.job.budget.is_spent() {
                break;
            }
            runner.nodes = (!is_final).then_some(nodes);
            if analyst.job.budget.nodes() >= next_report {
                next_report = 2 * analyst.job.budget.nodes();
                let report = self.report(analyst, played);
                (analyst.job.progress)(&report);
            }
        }
        self.report(analyst, played)
    }

    /// The runner to search next, which may enter for that, and its nodes.
    fn next_search(&mut self, spent: u64) -> Option<(usize, u64)> {
        let leader = (0..self.runners.len()).max_by_key(|&index| self.runners[index].hope());
        let has_room = self.runners.len() < FIRST_FIELD + (spent / NODES_TO_WIDEN).isqrt() as usize;
        let is_poor = |runner: &Runner| runner.nodes.is_none() && runner.worth.to_actor < -EVEN;
        // The book's stones cost nothing to judge, and all of them enter.
        let is_free = self.runners.iter().all(|runner| runner.nodes.is_none());
        if (has_room || is_free || leader.is_some_and(|index| is_poor(&self.runners[index])))
            && let Some((stone, bias)) = self.waiting.next()
        {
            let worth = Worth::default();
            self.runners.push(Runner { stone, bias, worth, nodes: Some(FIRST_EFFORT) });
            return Some((self.runners.len() - 1, FIRST_EFFORT));
        }
        let index = leader.filter(|_| self.runners.len() > 1)?;
        Some((index, self.runners[index].nodes?.checked_mul(GROWTH)?))
    }

    fn report(&self, analyst: &Analyst, played: &[Move]) -> Report {
        let mut ranked: Vec<&Runner> = self.runners.iter().collect();
        ranked.sort_by_key(|runner| Reverse(runner.assurance()));
        let line = |runner: &Runner| {
            let score = Score::Estimate(runner.worth.to_side(analyst.job.game.to_move()));
            Line::new(score, [played, &[runner.stone.into()]].concat())
        };
        analyst.report(ranked.into_iter().take(analyst.job.lines_wanted()).map(line).collect())
    }
}
