//! A recorded search tree, and how much of it is unfolded.

use std::cmp::Reverse;
use std::collections::HashMap;

use lianzhu_arena::analysis::Row;
use lianzhu_protocol::Info;
use lianzhu_rules::{Move, Trace, TraceDetail};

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
    /// These three replay the search, hiding the nodes that it has not reached.
    First,
    Previous,
    Next,
    /// Ends the replay.
    Last,
}

#[derive(Debug)]
pub struct SearchTree {
    pub tree: Trace,
    pub info: Info,
    pub selected: usize,
    pub replaying: bool,
    /// In search order, or the most visited first.
    children: Vec<Vec<usize>>,
    /// How many children each unfolded node shows.
    unfolded: HashMap<usize, usize>,
}

impl SearchTree {
    pub(super) fn of(row: Row) -> Option<SearchTree> {
        let (info, tree) = (row.info(), row.answer.tree.filter(|tree| !tree.nodes.is_empty())?);
        let mut children = vec![Vec::new(); tree.nodes.len()];
        for (id, node) in tree.nodes.iter().enumerate() {
            node.from.iter().for_each(|&(parent, _)| children[parent].push(id));
        }
        let visits = |&node: &usize| match tree.nodes[node].detail {
            TraceDetail::Mcts { visits, .. } => Reverse(visits),
            _ => Reverse(0),
        };
        children.iter_mut().for_each(|siblings| siblings.sort_by_key(visits));
        let unfolded = HashMap::from([(0, PAGE)]);
        Some(SearchTree { tree, info, selected: 0, replaying: false, children, unfolded })
    }

    /// The nodes from this one up to the root.
    pub fn ancestry(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&at| self.tree.nodes[at].from.map(|(parent, _)| parent))
    }

    pub fn moves_to(&self, node: usize) -> Vec<Move> {
        let steps = self.ancestry(node).filter_map(|at| self.tree.nodes[at].from);
        let mut moves: Vec<_> = steps.map(|(_, played)| played).collect();
        moves.reverse();
        moves
    }

    pub fn child_count(&self, node: usize) -> usize {
        self.children[node].len()
    }

    pub fn pruned(&self, node: usize) -> &[Move] {
        match &self.tree.nodes[node].detail {
            TraceDetail::AlphaBeta { pruned, .. } => pruned,
            _ => &[],
        }
    }

    /// The cards that hang from a node.
    pub fn branches(&self, node: usize) -> Vec<Branch> {
        let Some(&room) = self.unfolded.get(&node) else { return Vec::new() };
        let reached = |&child: &usize| !self.replaying || child <= self.selected;
        let children: Vec<_> = self.children[node].iter().copied().filter(reached).collect();
        let on_path = |&child: &usize| self.ancestry(self.selected).any(|at| at == child);
        // The way to the selected node is always shown, with the children just before it.
        let first =
            children.iter().position(on_path).map_or(0, |place| (place + 1).saturating_sub(room));
        let mut branches: Vec<_> =
            children.iter().skip(first).take(room).map(|&it| Branch::Node(it)).collect();
        branches.extend((children.len() > room).then_some(Branch::More(node)));
        let searched = children.len() == self.child_count(node);
        branches
            .extend((searched && !self.pruned(node).is_empty()).then_some(Branch::Pruned(node)));
        branches
    }

    pub(super) fn step(&mut self, step: TreeStep) {
        let last = self.tree.nodes.len() - 1;
        match step {
            TreeStep::Choose(Branch::Node(node)) if node <= last => {
                let was_open = self.unfolded.remove(&node).filter(|_| !self.replaying).is_some();
                self.unfolded.extend((!was_open).then_some((node, PAGE)));
                self.selected = node;
                self.replaying = false;
            }
            TreeStep::Choose(Branch::More(node)) => {
                self.unfolded.entry(node).and_modify(|room| *room += PAGE);
            }
            TreeStep::Choose(_) => {}
            TreeStep::First => self.replay(0),
            TreeStep::Previous => self.replay(self.selected.saturating_sub(1)),
            TreeStep::Next => self.replay(last.min(self.selected + 1)),
            TreeStep::Last => {
                self.replay(0);
                self.replaying = false;
            }
        }
    }

    fn replay(&mut self, node: usize) {
        self.unfolded = self.ancestry(node).map(|at| (at, PAGE)).collect();
        self.selected = node;
        self.replaying = true;
    }
}
