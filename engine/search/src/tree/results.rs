//! What is read from a tree: its best lines, and its record.

use std::cmp::Reverse;

use lianzhu_rules::{Move, Score, Trace, TraceDetail, TraceNode, Verdict};

use super::{Node, Proof, ROOT, Tree, move_at};
use crate::Line;

impl Tree {
    /// The memory that [`Tree::trace`] takes for each node: its record, and its place in a list.
    pub const BYTES_TO_RECORD_A_NODE: usize = size_of::<TraceNode>() + size_of::<[&Node; 2]>();

    /// The root's best moves. None has been visited if the list is empty.
    pub fn lines(&self, wanted: usize) -> Vec<Line> {
        let firsts = self.ranked_children(ROOT).into_iter().take(wanted);
        let lines = firsts.enumerate().map(|(rank, first)| {
            let node = &self[first];
            // The best line speaks for the position, so it claims only what is proven of that.
            let proof = node.proof.filter(|proof| {
                rank > 0 || proof.verdict == Verdict::Win || self[ROOT].proof.is_some()
            });
            let score = proof.map_or(Score::from_win_rate(node.mean.into()), Proof::score);
            let best_reply = |&node: &usize| self.ranked_children(node).first().copied();
            let path = std::iter::successors(Some(first), best_reply);
            let moves = path.map(|node| move_at(self.size, self[node].spot)).collect();
            Line { score, moves, visits: Some(node.visits.into()) }
        });
        lines.collect()
    }

    /// The root's moves that are proven, with their results.
    pub fn proven_moves(&self) -> Vec<(Move, Score)> {
        let children = self.nodes[self[ROOT].visited_children()].iter();
        let proven = |child: &Node| Some((move_at(self.size, child.spot), child.proof?.score()));
        children.filter_map(proven).collect()
    }

    /// The visited children, best first: a proven win, else the most visited that is not proven lost.
    fn ranked_children(&self, parent: usize) -> Vec<usize> {
        let mut children: Vec<usize> = self[parent].visited_children().collect();
        children.sort_by_key(|&child| {
            let node = &self[child];
            let decisive = node.proof.filter(|proof| self.proofs && proof.verdict != Verdict::Draw);
            let merit = decisive.map_or((Verdict::Draw, 0), Proof::merit);
            // The bits of floats that are not negative are in the same order as the floats.
            Reverse((merit, node.visits, node.mean.to_bits()))
        });
        children
    }

    /// The first `cap` nodes to have been visited. `exploration` gives that term from a parent and its child.
    pub fn trace(&self, cap: usize, exploration: impl Fn(&Node, &Node) -> f32) -> Trace {
        let mut kept = Vec::with_capacity(cap.min(self.visited as usize));
        kept.push((None, &self[ROOT]));
        let mut next = 0;
        while let Some(&(_, parent)) = kept.get(next) {
            let children = self.nodes[parent.visited_children()].iter();
            let early = children.filter(|child| (child.order as usize) < cap);
            kept.extend(early.map(|child| (Some(parent), child)));
            next += 1;
        }
        kept.sort_unstable_by_key(|(_, node)| node.order);
        let nodes = kept.iter().map(|&(parent, node)| TraceNode {
            from: parent.map(|parent| (parent.order as usize, move_at(self.size, node.spot))),
            detail: TraceDetail::Mcts {
                visits: node.visits.into(),
                win_rate: node.exact_mean(),
                exploration: parent.map_or(0.0, |parent| exploration(parent, node).into()),
                proven: node.proof.map(|proof| proof.verdict),
            },
        });
        Trace { nodes: nodes.collect(), complete: kept.len() == self.visited as usize, steps: None }
    }
}
