//! What a search knew after each of its steps, worked out from those steps alone.

use lianzhu_rules::{Bound, Move, Score, SearchStep, StepKind, Trace, TraceDetail, Verdict};

/// What is known of a node. Everything is for the side to move at the root.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Known {
    /// Whether the search has come to it.
    pub reached: bool,
    /// The value that it returned.
    pub value: Option<(Score, Bound)>,
    /// The best value that a child has returned to it, and that child.
    pub best: Option<(Score, usize)>,
    /// The lower end of its window; `None` for minus infinity.
    pub alpha: Option<Score>,
    /// The upper end; `None` for infinity.
    pub beta: Option<Score>,
    /// Whether its window has closed.
    pub cut_off: bool,
    /// The simulations that it has counted.
    pub visits: u64,
    /// Their mean result, from 0 to 1.
    pub mean: Option<f64>,
    /// What simulations have proven of it.
    pub proven: Option<Verdict>,
    /// Its move's share of the policy.
    pub prior: Option<f64>,
}

/// A recorded search, at one of its steps.
#[derive(Clone, Debug)]
pub struct Replay {
    trace: Trace,
    depths: Vec<usize>,
    taken: usize,
    known: Vec<Known>,
    /// What was known of the last step's node before that step.
    before: Known,
}

impl Replay {
    /// Before the first step. Parents must come before their children, and steps name only nodes of
    /// the tree, as in any answer that a client gives.
    pub fn new(trace: Trace) -> Replay {
        let mut depths: Vec<usize> = Vec::new();
        for node in &trace.nodes {
            depths.push(node.from.map_or(0, |(parent, _)| depths[parent] + 1));
        }
        let known = vec![Known::default(); trace.nodes.len()];
        Replay { trace, depths, taken: 0, known, before: Known::default() }
    }

    /// The whole record.
    pub fn trace(&self) -> &Trace {
        &self.trace
    }

    /// All the steps that were recorded.
    pub fn steps(&self) -> &[SearchStep] {
        self.trace.steps.as_ref().map_or(&[], |steps| &steps.taken)
    }

    /// The steps so far.
    pub fn taken(&self) -> &[SearchStep] {
        &self.steps()[..self.taken]
    }

    /// What is known of a node now.
    pub fn known(&self, node: usize) -> Known {
        self.known[node]
    }

    /// What was known of the last step's node before that step.
    pub fn before(&self) -> Known {
        self.before
    }

    /// The plies from the root to a node.
    pub fn depth(&self, node: usize) -> usize {
        self.depths[node]
    }

    /// Whether the root's side is to move at a node.
    pub fn is_max(&self, node: usize) -> bool {
        self.depth(node).is_multiple_of(2)
    }

    /// The nodes from this one up to the root.
    pub fn ancestry(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&at| self.trace.nodes[at].from.map(|(parent, _)| parent))
    }

    /// The moves from the root to a node.
    pub fn moves_to(&self, node: usize) -> Vec<Move> {
        let links = self.ancestry(node).filter_map(|at| self.trace.nodes[at].from);
        let mut moves: Vec<_> = links.map(|(_, played)| played).collect();
        moves.reverse();
        moves
    }

    /// A result for the side that moved into a node, as the root's side sees it.
    pub fn for_root(&self, node: usize, result: f64) -> f64 {
        if self.is_max(node) { 1.0 - result } else { result }
    }

    /// Goes to the moment after so many steps, or after the last.
    pub fn seek(&mut self, taken: usize) {
        if taken < self.taken {
            self.taken = 0;
            self.known.fill(Known::default());
        }
        while self.taken < taken.min(self.steps().len()) {
            let node = self.steps()[self.taken].node;
            let after = self.after_next_step();
            self.before = std::mem::replace(&mut self.known[node], after);
            self.taken += 1;
        }
    }

    /// What is known of each node once the search has ended, even if its steps were cut short.
    pub fn outcome(&self) -> Vec<Known> {
        let mut ended = self.clone();
        ended.seek(usize::MAX);
        let nodes = 0..self.known.len();
        nodes.map(|node| self.completed(node, ended.known[node])).collect()
    }

    fn completed(&self, node: usize, known: Known) -> Known {
        let known = if known.reached { known } else { self.entered(node) };
        match self.trace.nodes[node].detail {
            TraceDetail::Minimax { value } => {
                Known { value: value.map(|value| (value, Bound::Exact)), ..known }
            }
            TraceDetail::AlphaBeta { value, ref pruned, .. } => {
                Known { value, cut_off: known.cut_off || !pruned.is_empty(), ..known }
            }
            TraceDetail::Mcts { visits, win_rate, proven, .. } => {
                self.counted(node, known, visits, win_rate, proven)
            }
        }
    }

    fn after_next_step(&self) -> Known {
        let SearchStep { node, ref kind } = self.steps()[self.taken];
        let known = self.known[node];
        match *kind {
            StepKind::Enter => self.entered(node),
            StepKind::Return { value, bound, .. } => Known { value: Some((value, bound)), ..known },
            StepKind::Update { best, alpha, beta } => {
                let child = self.taken().last().map_or(node, |returned| returned.node);
                let unbeaten = known.best.filter(|&(value, _)| value == best);
                Known { best: unbeaten.or(Some((best, child))), alpha, beta, ..known }
            }
            StepKind::Cutoff { .. } => Known { cut_off: true, ..known },
            StepKind::Iteration => Known { reached: true, ..known },
            StepKind::Expand { prior } => Known { reached: true, prior, ..known },
            StepKind::Select { .. } | StepKind::Judge { .. } => known,
            StepKind::Backup { visits, mean, proven } => {
                self.counted(node, known, visits, mean, proven)
            }
        }
    }

    fn entered(&self, node: usize) -> Known {
        let reached = Known { reached: true, ..Known::default() };
        match self.trace.nodes[node].detail {
            TraceDetail::AlphaBeta { alpha, beta, .. } => Known { alpha, beta, ..reached },
            _ => reached,
        }
    }

    fn counted(
        &self,
        node: usize,
        known: Known,
        visits: u64,
        mean: f64,
        proven: Option<Verdict>,
    ) -> Known {
        let proven = proven.map(|verdict| if self.is_max(node) { -verdict } else { verdict });
        let mean = (visits > 0).then(|| self.for_root(node, mean));
        Known { visits, mean, proven, ..known }
    }
}
