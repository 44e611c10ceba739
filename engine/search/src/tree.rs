//! The search tree of `mcts` and `puct`: nodes in one array of capped size, the proofs that travel
//! up it, and what can be read from it.

use std::cmp::Reverse;
use std::ops::Range;

use lianzhu_rules::{Move, Score, Size, Trace, TraceDetail, TraceNode, Verdict};

use crate::Line;

pub(crate) const ROOT: usize = 0;
/// However little memory is allowed, the root's moves get their nodes.
const MIN_NODES: usize = 4096;

/// A point's index in reading order, or [`PASS`].
pub(crate) type Spot = u16;
pub(crate) const PASS: Spot = Spot::MAX;

#[inline]
pub(crate) fn spot_of(size: Size, played: Move) -> Spot {
    played.point().map_or(PASS, |point| size.index(point) as Spot)
}

#[inline]
pub(crate) fn move_at(size: Size, spot: Spot) -> Move {
    if spot == PASS { Move::Pass } else { size.point(spot.into()).into() }
}

/// A result that is certain, for the side that moved into a node.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Proof {
    pub verdict: Verdict,
    /// From the move into the node to the end of the game, that move included.
    pub plies: u16,
}

impl Proof {
    /// The proof of a move that ends the game.
    pub fn at_once(verdict: Verdict) -> Proof {
        Proof { verdict, plies: 1 }
    }

    /// 1 for a win, a half for a draw and 0 for a loss.
    pub fn points(self) -> f32 {
        f32::from(self.verdict as u8) / 2.0
    }

    /// Higher is better for the side that moved: quick wins, slow losses.
    fn merit(self) -> (Verdict, i32) {
        (
            self.verdict,
            if self.verdict == Verdict::Win { -i32::from(self.plies) } else { self.plies.into() },
        )
    }
}

#[derive(Clone)]
pub(crate) struct Node {
    /// The move into this node.
    pub spot: Spot,
    pub proof: Option<Proof>,
    /// The children lie side by side from here.
    first_child: u32,
    /// 0 until the node is expanded.
    pub children: u16,
    /// The children before this one have been visited.
    pub tried: u16,
    /// Whether the children are every move that matters, and not just the likely ones.
    complete: bool,
    pub visits: u32,
    /// The sum of the results for the side that moved into the node.
    points: f64,
    /// Their mean, kept ready because selection reads it most.
    pub mean: f32,
    /// The node's own part of its exploration term, likewise.
    pub doubt: f32,
    /// When it was first visited.
    order: u32,
}

impl Node {
    pub fn new(spot: Spot, doubt: f32) -> Node {
        Node {
            spot,
            proof: None,
            first_child: 0,
            children: 0,
            tried: 0,
            complete: false,
            visits: 0,
            points: 0.0,
            mean: 0.0,
            doubt,
            order: 0,
        }
    }

    /// Counts a simulation that gave the side which moved here from 0 to 1 points.
    #[inline]
    pub fn count(&mut self, points: f32) {
        self.visits += 1;
        self.points += f64::from(points);
        self.mean = self.points as f32 / self.visits as f32;
    }

    #[inline]
    pub fn visited_children(&self) -> Range<usize> {
        self.first_child as usize..self.first_child as usize + usize::from(self.tried)
    }
}

pub(crate) struct Tree {
    pub nodes: Vec<Node>,
    /// Whether proofs travel up, and decide what is played.
    pub proofs: bool,
    /// The most nodes that fit in memory.
    room: usize,
    /// The nodes visited so far, the root among them.
    pub visited: u32,
    size: Size,
}

impl Tree {
    pub fn new(size: Size, bytes: usize, proofs: bool) -> Tree {
        let room = (bytes / size_of::<Node>()).clamp(MIN_NODES, u32::MAX as usize);
        Tree { nodes: vec![Node::new(PASS, 0.0)], proofs, room, visited: 1, size }
    }

    /// Whether `count` more nodes fit.
    #[inline]
    pub fn has_room(&mut self, count: usize) -> bool {
        let needed = self.nodes.len() + count;
        // A small tree is cheap to start. A large one is reserved whole, so that it is never held
        // twice while it moves.
        let capacity = if needed <= MIN_NODES { MIN_NODES } else { self.room };
        needed <= self.room
            && (needed <= self.nodes.capacity()
                || self.nodes.try_reserve_exact(capacity - self.nodes.len()).is_ok())
    }

    /// Gives a node more children, for which there is room. `complete` says that it now has all.
    #[inline]
    pub fn add_children(
        &mut self,
        parent: usize,
        children: impl Iterator<Item = Node>,
        complete: bool,
    ) {
        let first = self.nodes.len();
        self.nodes.extend_from_within(self.nodes[parent].visited_children());
        self.nodes.extend(children);
        let count = (self.nodes.len() - first) as u16;
        let node = &mut self.nodes[parent];
        (node.first_child, node.children, node.complete) = (first as u32, count, complete);
    }

    /// Marks the next untried child as visited, and returns it.
    #[inline]
    pub fn open_child(&mut self, parent: usize) -> usize {
        let child = self.nodes[parent].visited_children().end;
        self.nodes[parent].tried += 1;
        self.nodes[child].order = self.visited;
        self.visited += 1;
        child
    }

    /// Of the visited children not proven lost, the one with the highest `mean + weight * doubt`.
    #[inline]
    pub fn most_urgent(&self, parent: usize, weight: f32) -> (f32, Option<usize>) {
        let children = self.nodes[parent].visited_children();
        let mut best = (f32::NEG_INFINITY, None);
        for (child, index) in self.nodes[children.clone()].iter().zip(children) {
            let urgency = child.mean + weight * child.doubt;
            if urgency > best.0 && child.proof.is_none_or(|proof| proof.verdict != Verdict::Loss) {
                best = (urgency, Some(index));
            }
        }
        best
    }

    /// Tries to prove a node from its children. It is lost for the side that moved into it if one
    /// reply wins; any other result takes a proof of every reply, so the unlikely ones among
    /// `all_moves` are added once the likely ones are settled.
    pub fn prove(&mut self, parent: usize, all_moves: impl FnOnce() -> Vec<Spot>) -> bool {
        let node = &self.nodes[parent];
        let replies = &self.nodes[node.visited_children()];
        let Some(best) =
            replies.iter().filter_map(|reply| reply.proof).max_by_key(|proof| proof.merit())
        else {
            return false;
        };
        if best.verdict != Verdict::Win
            && (node.tried < node.children || replies.iter().any(|reply| reply.proof.is_none()))
        {
            return false;
        }
        if best.verdict != Verdict::Win && !node.complete {
            let (mut others, known) = (all_moves(), replies.len());
            others.retain(|&spot| replies.iter().all(|reply| reply.spot != spot));
            if !others.is_empty() {
                if self.has_room(known + others.len()) {
                    self.add_children(
                        parent,
                        others.iter().map(|&spot| Node::new(spot, 1.0 / others.len() as f32)),
                        true,
                    );
                }
                return false;
            }
        }
        let verdict = [Verdict::Win, Verdict::Draw, Verdict::Loss][best.verdict as usize];
        self.nodes[parent].proof = Some(Proof { verdict, plies: best.plies + 1 });
        true
    }

    /// The visited children, best first: a proven win, else the most visited that is not proven lost.
    fn ranked_children(&self, parent: usize) -> Vec<usize> {
        let mut children: Vec<usize> = self.nodes[parent].visited_children().collect();
        children.sort_by_key(|&child| {
            let node = &self.nodes[child];
            let decisive = node.proof.filter(|proof| self.proofs && proof.verdict != Verdict::Draw);
            // The bits of floats that are not negative are in the same order as the floats.
            Reverse((
                decisive.map_or((Verdict::Draw, 0), Proof::merit),
                node.visits,
                node.mean.to_bits(),
            ))
        });
        children
    }

    /// The root's best moves. None has been visited if the list is empty.
    pub fn lines(&self, wanted: usize) -> Vec<Line> {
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
                    None => Score::from_win_rate(node.mean.into()),
                };
                let moves = path.map(|node| move_at(self.size, self.nodes[node].spot)).collect();
                Line { score, moves, visits: Some(node.visits.into()) }
            });
        lines.collect()
    }

    /// The first `cap` nodes to have been visited. `weight` is selection's, given the parent's visits.
    pub fn trace(&self, cap: usize, weight: impl Fn(u32) -> f32) -> Trace {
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
        let complete = kept.len() == self.visited as usize;
        let nodes = kept.into_iter().map(|(parent, index)| {
            let (node, parent) = (&self.nodes[index], parent.map(|parent| &self.nodes[parent]));
            TraceNode {
                from: parent.map(|parent| (parent.order as usize, move_at(self.size, node.spot))),
                detail: TraceDetail::Mcts {
                    visits: node.visits.into(),
                    win_rate: node.points / f64::from(node.visits.max(1)),
                    exploration: parent
                        .map_or(0.0, |parent| (weight(parent.visits) * node.doubt).into()),
                    proven: node.proof.map(|proof| proof.verdict),
                },
            }
        });
        Trace { nodes: nodes.collect(), complete }
    }
}
