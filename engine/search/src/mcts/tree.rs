//! The search tree of `mcts`: nodes in one array, and what can be read from them.

use std::cmp::Reverse;
use std::ops::Range;

use super::playout::{Geometry, Spot};
use crate::{Line, Score, Trace, TraceDetail, TraceNode, Verdict};

pub(super) const ROOT: usize = 0;

/// A result that is certain, for the side that moved into a node.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Proof {
    pub verdict: Verdict,
    /// From the move into the node to the end of the game, that move included.
    pub plies: u16,
}

impl Proof {
    /// Higher is better for the side that moved: quick wins, slow losses.
    pub fn merit(self) -> (Verdict, i32) {
        (
            self.verdict,
            if self.verdict == Verdict::Win { -i32::from(self.plies) } else { self.plies.into() },
        )
    }
}

#[derive(Clone)]
pub(super) struct Node {
    /// The move into this node.
    pub spot: Spot,
    pub proof: Option<Proof>,
    /// The children lie side by side from here; 0 until the node is expanded.
    pub first_child: u32,
    pub children: u16,
    /// The children before this one have been visited.
    pub tried: u16,
    /// Whether the children are every move that matters, and not just those near stones.
    pub complete: bool,
    pub visits: u32,
    /// For the side that moved into the node: two for each win and one for each draw.
    pub half_points: u32,
    /// The mean result and `1 / sqrt(visits)`, kept ready because selection reads them most.
    pub mean: f32,
    pub doubt: f32,
    /// When it was first visited.
    pub order: u32,
}

impl Node {
    pub fn new(spot: Spot) -> Node {
        Node {
            spot,
            proof: None,
            first_child: 0,
            children: 0,
            tried: 0,
            complete: false,
            visits: 0,
            half_points: 0,
            mean: 0.0,
            doubt: 0.0,
            order: 0,
        }
    }

    /// Counts a simulation that gave the side which moved here 0, 1 or 2 half points.
    #[inline]
    pub fn count(&mut self, half_points: u32) {
        self.visits += 1;
        self.half_points += half_points;
        let share = 1.0 / self.visits as f32;
        (self.mean, self.doubt) = (0.5 * self.half_points as f32 * share, share.sqrt());
    }

    #[inline]
    pub fn visited_children(&self) -> Range<usize> {
        self.first_child as usize..self.first_child as usize + usize::from(self.tried)
    }

    #[inline]
    pub fn is_lost(&self) -> bool {
        self.proof.is_some_and(|proof| proof.verdict == Verdict::Loss)
    }

    fn win_rate(&self) -> f64 {
        f64::from(self.half_points) / f64::from(2 * self.visits.max(1))
    }
}

pub(super) struct Tree {
    pub nodes: Vec<Node>,
    /// Whether proofs decide what is played.
    pub proofs: bool,
}

impl Tree {
    /// The visited children, best first: a proven win, else the most visited that is not proven lost.
    fn ranked_children(&self, parent: usize) -> Vec<usize> {
        let mut children: Vec<usize> = self.nodes[parent].visited_children().collect();
        children.sort_by_key(|&child| {
            let node = &self.nodes[child];
            let decisive = node.proof.filter(|proof| self.proofs && proof.verdict != Verdict::Draw);
            Reverse((
                decisive.map_or((Verdict::Draw, 0), Proof::merit),
                node.visits,
                node.half_points,
            ))
        });
        children
    }

    /// The root's best moves. None has been visited if the list is empty.
    pub fn lines(&self, wanted: usize, geometry: &Geometry) -> Vec<Line> {
        let lines =
            self.ranked_children(ROOT).into_iter().take(wanted).enumerate().map(|(rank, first)| {
                let node = &self.nodes[first];
                let path = std::iter::successors(Some(first), |&parent| {
                    self.ranked_children(parent).first().copied()
                });
                // The best line speaks for the position, so it claims only what is proven of that.
                let proof = node.proof.filter(|proof| {
                    rank > 0 || proof.verdict == Verdict::Win || self.nodes[ROOT].proof.is_some()
                });
                let score = match proof {
                    Some(Proof { verdict: Verdict::Win, plies }) => Score::Win(plies.into()),
                    Some(Proof { verdict: Verdict::Loss, plies }) => Score::Loss(plies.into()),
                    Some(Proof { verdict: Verdict::Draw, .. }) => Score::Draw,
                    None => Score::from_win_rate(node.win_rate()),
                };
                let moves = path.map(|node| geometry.move_at(self.nodes[node].spot)).collect();
                Line { score, moves, visits: Some(node.visits.into()) }
            });
        lines.collect()
    }

    /// The first `cap` nodes to have been visited.
    pub fn trace(&self, cap: usize, exploration: f32, geometry: &Geometry) -> Trace {
        let mut kept = vec![(None, ROOT)];
        let mut next = 0;
        while let Some(&(_, parent)) = kept.get(next) {
            let early = self.nodes[parent]
                .visited_children()
                .filter(|&child| (self.nodes[child].order as usize) < cap);
            kept.extend(early.map(|child| (Some(parent), child)));
            next += 1;
        }
        kept.sort_by_key(|&(_, index)| self.nodes[index].order);
        let complete =
            kept.iter().map(|&(_, index)| usize::from(self.nodes[index].tried)).sum::<usize>() + 1
                == kept.len();
        let nodes = kept.into_iter().map(|(parent, index)| {
            let (node, parent) = (&self.nodes[index], parent.map(|parent| &self.nodes[parent]));
            let bonus = |parent: &Node| {
                f64::from(exploration)
                    * (f64::from(parent.visits).ln() / f64::from(node.visits)).sqrt()
            };
            TraceNode {
                from: parent.map(|parent| (parent.order as usize, geometry.move_at(node.spot))),
                detail: TraceDetail::Mcts {
                    visits: node.visits.into(),
                    win_rate: node.win_rate(),
                    exploration: parent.map_or(0.0, bonus),
                    proven: node.proof.map(|proof| proof.verdict),
                },
            }
        });
        Trace { nodes: nodes.collect(), complete }
    }
}
