//! A recorded search: the moment of it that is shown, and how much of its tree is unfolded.

use std::cmp::Reverse;
use std::collections::HashMap;

use lianzhu_arena::analysis::{Family, Known, Replay, Row};
use lianzhu_protocol::Info;
use lianzhu_rules::{Move, SearchStep, StepKind, TraceDetail};

/// How many children are shown at a time.
const PAGE: usize = 9;

/// A card in the drawn tree. Each holds a node's place in the search order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Branch {
    Node(usize),
    /// The node's children that are not shown yet.
    More(usize),
    /// The node's moves that a cut-off left unsearched.
    Pruned(usize),
}

#[derive(Clone, Copy, Debug)]
pub enum TreeStep {
    Choose(Branch),
    First,
    Previous,
    Next,
    /// On to the selected node's return, or to the end of the simulation.
    Over,
    /// To the moment after so many steps.
    To(usize),
    /// Ends the replay, and shows the whole search.
    Last,
}

#[derive(Debug)]
pub struct SearchTree {
    pub replay: Replay,
    pub family: Family,
    pub info: Info,
    pub selected: usize,
    pub replaying: bool,
    /// What is known of each node at the end.
    outcome: Vec<Known>,
    /// In search order.
    children: Vec<Vec<usize>>,
    /// How many children each unfolded node shows.
    unfolded: HashMap<usize, usize>,
}

impl SearchTree {
    pub(in crate::model) fn of(row: Row) -> Option<SearchTree> {
        let info = row.info();
        let trace = row.answer.tree?;
        let family = Family::of(&trace)?;
        let mut children = vec![Vec::new(); trace.nodes.len()];
        for (id, node) in trace.nodes.iter().enumerate() {
            node.from.iter().for_each(|&(parent, _)| children[parent].push(id));
        }
        let replay = Replay::new(trace);
        Some(SearchTree {
            outcome: replay.outcome(),
            replay,
            family,
            info,
            selected: 0,
            replaying: false,
            children,
            unfolded: HashMap::from([(0, PAGE)]),
        })
    }

    /// What is known of a node at the moment that is shown.
    pub fn known(&self, node: usize) -> Known {
        if self.replaying { self.replay.known(node) } else { self.outcome[node] }
    }

    /// The step that is shown.
    pub fn current(&self) -> Option<&SearchStep> {
        self.replay.taken().last().filter(|_| self.replaying)
    }

    pub fn move_into(&self, node: usize) -> Option<Move> {
        self.replay.trace().nodes[node].from.map(|(_, played)| played)
    }

    /// Those that the search has reached.
    pub fn children(&self, node: usize) -> impl Iterator<Item = usize> {
        self.children[node].iter().copied().filter(|&child| self.known(child).reached)
    }

    pub fn child_by(&self, node: usize, played: Move) -> Option<usize> {
        self.children(node).find(|&child| self.move_into(child) == Some(played))
    }

    /// None until the cut-off has come.
    pub fn pruned(&self, node: usize) -> &[Move] {
        match &self.replay.trace().nodes[node].detail {
            TraceDetail::AlphaBeta { pruned, .. } if self.known(node).cut_off => pruned,
            _ => &[],
        }
    }

    /// The cards that hang from a node.
    pub fn branches(&self, node: usize) -> Vec<Branch> {
        let Some(&room) = self.unfolded.get(&node) else { return Vec::new() };
        let mut children: Vec<_> = self.children(node).collect();
        let count = children.len();
        // The way to the selected node is always shown, and so is the best move. The rest of the
        // room goes to the most visited, or in a replay to those just searched.
        let path: Vec<_> = self.replay.ancestry(self.selected).collect();
        let best = self.known(node).best.map(|(_, child)| child);
        if self.replaying {
            children.reverse();
        }
        children.sort_by_key(|child| {
            Reverse((path.contains(child), best == Some(*child), self.known(*child).visits))
        });
        children.truncate(room);
        children.sort_unstable();
        if !self.replaying {
            children.sort_by_key(|&child| Reverse(self.known(child).visits));
        }

        let mut branches: Vec<_> = children.into_iter().map(Branch::Node).collect();
        branches.extend((count > room).then_some(Branch::More(node)));
        branches.extend((!self.pruned(node).is_empty()).then_some(Branch::Pruned(node)));
        branches
    }

    pub(in crate::model) fn step(&mut self, step: TreeStep) {
        let taken = if self.replaying { self.replay.taken().len() } else { 0 };
        match step {
            TreeStep::Choose(Branch::Node(node)) if node < self.outcome.len() => {
                if self.unfolded.remove(&node).is_none() {
                    self.unfolded.insert(node, PAGE);
                }
                self.selected = node;
            }
            TreeStep::Choose(Branch::More(node)) => {
                self.unfolded.entry(node).and_modify(|room| *room += PAGE);
            }
            TreeStep::Choose(_) => {}
            TreeStep::First => self.go_to(1),
            TreeStep::Previous if self.replaying => self.go_to(taken - 1),
            TreeStep::Previous => self.go_to(usize::MAX),
            TreeStep::Next => self.go_to(taken + 1),
            TreeStep::Over => self.go_to(self.end_of_stage(taken)),
            TreeStep::To(taken) => self.go_to(taken),
            TreeStep::Last => {
                self.selected = 0;
                self.replaying = false;
                self.unfolded = HashMap::from([(0, PAGE)]);
            }
        }
    }

    /// The steps that have been taken once the child just entered, or the next, has returned; or
    /// once this simulation, or the next, has been counted at the root.
    fn end_of_stage(&self, taken: usize) -> usize {
        let depth = self.current().map_or(1, |step| match step.kind {
            StepKind::Update { .. } => self.replay.depth(step.node) + 1,
            _ => self.replay.depth(step.node).max(1),
        });
        let ends = |step: &SearchStep| match step.kind {
            StepKind::Return { .. } => self.replay.depth(step.node) <= depth,
            StepKind::Backup { .. } => step.node == 0,
            _ => false,
        };
        let ahead = self.replay.steps()[taken..].iter().position(ends);
        ahead.map_or(usize::MAX, |ahead| taken + ahead + 1)
    }

    fn go_to(&mut self, taken: usize) {
        self.replay.seek(taken.max(1));
        self.replaying = !self.replay.taken().is_empty();
        let Some(step) = self.current() else { return };
        let node = step.node;
        self.selected = match step.kind {
            StepKind::Select { chosen, .. } => self.child_by(node, chosen).unwrap_or(node),
            _ => node,
        };
        self.unfolded = self.replay.ancestry(node).map(|at| (at, PAGE)).collect();
    }
}
