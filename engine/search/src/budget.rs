//! Turns a request's limits into the decision to stop.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::Limits;
use crate::clock::{self, Allowance};

/// What a search gets when it counts none of the limits that it was given.
const DEFAULT_TIME: Duration = Duration::from_secs(1);
/// The nodes between two looks at the clock and the stop signal.
const POLL_NODES: u64 = 64;

/// What a running search shares with the thread that started it. Use a new one for each search.
#[derive(Debug, Default)]
pub struct Signals {
    stop: AtomicBool,
    nodes: AtomicU64,
}

impl Signals {
    /// Ends the search as soon as it has a move to give, even if it has not yet begun.
    pub fn stop(&self) {
        self.stop.store(true, Relaxed);
    }

    /// Whether [`Signals::stop`] was called.
    pub fn is_stopped(&self) -> bool {
        self.stop.load(Relaxed)
    }

    /// Roughly how many positions the search has visited so far.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }
}

/// Which limit an algorithm counts, besides nodes and time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Counts {
    Depth,
    Iterations,
    Neither,
}

/// A search's limits and what it has used of them. Each thread has its own copy.
#[derive(Clone, Debug)]
pub(crate) struct Budget<'a> {
    signals: &'a Signals,
    /// A second signal, with which a search calls off its helper threads.
    dismissed: Option<&'a AtomicBool>,
    start: Instant,
    pub depth: Option<u32>,
    pub iterations: Option<u64>,
    node_limit: Option<u64>,
    deadline: Option<Duration>,
    /// Whether there is a match clock, on which time not used now is kept for later moves.
    pub on_clock: bool,
    /// Under a match clock, what an ordinary move should take.
    pub target: Option<Duration>,
    nodes: u64,
    /// The part of `nodes` that `signals` knows of.
    shared: u64,
    next_poll: u64,
    spent: bool,
}

impl<'a> Budget<'a> {
    /// `empties` bounds how long the game can last.
    pub fn new(
        limits: &Limits,
        counts: Counts,
        empties: usize,
        signals: &'a Signals,
    ) -> Budget<'a> {
        let infinite = limits.infinite;
        let limits = if infinite { Limits::default() } else { *limits };
        let allowance = limits.clock.map(|clock| Allowance::new(clock, empties));
        let mut budget = Budget {
            signals,
            dismissed: None,
            start: Instant::now(),
            depth: limits.depth.filter(|_| counts == Counts::Depth),
            iterations: limits.iterations.filter(|_| counts == Counts::Iterations),
            node_limit: limits.nodes,
            deadline: lesser(
                limits.move_time.map(clock::usable),
                allowance.map(|allowance| allowance.most),
            ),
            on_clock: allowance.is_some(),
            target: allowance
                .map(|allowance| allowance.usual)
                .filter(|&usual| limits.move_time.is_none_or(|fixed| usual < fixed)),
            nodes: 0,
            shared: 0,
            next_poll: 0,
            spent: false,
        };
        if !infinite
            && !budget.can_run_out()
            && budget.depth.is_none()
            && budget.iterations.is_none()
        {
            budget.deadline = Some(DEFAULT_TIME);
        }
        budget
    }

    /// Counts a node, unless the budget is spent.
    #[inline]
    pub fn visit(&mut self) -> bool {
        if self.nodes >= self.next_poll && self.poll() {
            return false;
        }
        self.nodes += 1;
        true
    }

    /// Whether [`Budget::visit`] has refused a node. The work since then is worthless.
    #[inline]
    pub fn is_spent(&self) -> bool {
        self.spent
    }

    /// Looks at the limits now, and says whether the budget is spent.
    #[cold]
    pub fn poll(&mut self) -> bool {
        let fresh = self.nodes - std::mem::replace(&mut self.shared, self.nodes);
        let total = self.signals.nodes.fetch_add(fresh, Relaxed) + fresh;
        let room =
            self.node_limit.map_or(POLL_NODES, |limit| limit.saturating_sub(total).min(POLL_NODES));
        self.spent = self.spent
            || room == 0
            || self.signals.is_stopped()
            || self.dismissed.is_some_and(|dismissed| dismissed.load(Relaxed))
            || self.deadline.is_some_and(|deadline| self.elapsed() >= deadline);
        self.next_poll = if self.spent { 0 } else { self.nodes + room };
        self.spent
    }

    /// The nodes of this thread.
    pub fn own_nodes(&self) -> u64 {
        self.nodes
    }

    /// The nodes of all threads, the root always among them.
    pub fn nodes(&self) -> u64 {
        (self.signals.nodes() + self.nodes - self.shared).max(1)
    }

    pub fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    pub fn is_timed(&self) -> bool {
        self.deadline.is_some()
    }

    /// Whether a limit may end the search in the middle of its work.
    pub fn can_run_out(&self) -> bool {
        self.deadline.is_some() || self.node_limit.is_some()
    }

    /// For an algorithm that has no use for extra time: under a clock it stops at the usual share.
    pub fn stop_at_target(&mut self) {
        self.deadline = lesser(self.deadline, self.target.take());
    }

    /// Ends the search this much earlier, to leave time for work that comes after it.
    pub fn keep_back(&mut self, time: Duration) {
        self.deadline = self.deadline.map(|deadline| deadline.saturating_sub(time));
    }

    /// The same budget, with no more than this many nodes left.
    pub fn with_node_cap(self, nodes: u64) -> Budget<'a> {
        Budget {
            node_limit: lesser(self.node_limit, Some(self.nodes().saturating_add(nodes))),
            next_poll: 0,
            ..self
        }
    }

    /// The budget of a helper thread.
    pub fn for_helper<'b>(&self, dismissed: &'b AtomicBool) -> Budget<'b>
    where
        'a: 'b,
    {
        Budget { dismissed: Some(dismissed), nodes: 0, shared: 0, next_poll: 0, ..self.clone() }
    }

    /// A budget for one stage of a search: up to `share` of the time and nodes, counted from the
    /// search's start. [`Budget::absorb`] takes it back.
    pub fn stage(&self, share: f64) -> Budget<'a> {
        Budget {
            node_limit: self.node_limit.map(|limit| (limit as f64 * share) as u64),
            deadline: self.deadline.map(|deadline| deadline.mul_f64(share)),
            target: self.target.map(|target| target.mul_f64(share)),
            next_poll: 0,
            ..self.clone()
        }
    }

    /// Counts what a stage has used.
    pub fn absorb(&mut self, stage: &Budget) {
        self.nodes = stage.nodes;
        self.shared = stage.shared;
        self.next_poll = 0;
    }
}

fn lesser<T: Ord>(first: Option<T>, second: Option<T>) -> Option<T> {
    first.into_iter().chain(second).min()
}
