//! The search tree of `mcts` and `puct`: nodes in one array of capped size.

mod node;
mod proofs;
mod results;
mod witness;

use std::ops::{Index, IndexMut};

use lianzhu_rules::{Size, Verdict};

pub(crate) use node::{Node, PASS, Proof, Spot, move_at, spot_of};
pub(crate) use witness::Witness;

pub(crate) const ROOT: usize = 0;
/// However little memory is allowed, the root's moves get their nodes.
const MIN_NODES: usize = 4096;

pub(crate) struct Tree {
    nodes: Vec<Node>,
    /// Whether proofs travel up, and decide what is played.
    proofs: bool,
    /// The most nodes that fit in memory.
    room: usize,
    /// The nodes visited so far, the root among them.
    pub visited: u32,
    size: Size,
}

impl Tree {
    pub fn new(size: Size, bytes: usize, proofs: bool) -> Tree {
        let room = (bytes / size_of::<Node>()).clamp(MIN_NODES, u32::MAX as usize);
        Tree { nodes: vec![Node::new(PASS, 1.0)], proofs, room, visited: 1, size }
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
        self.nodes.extend_from_within(self[parent].visited_children());
        self.nodes.extend(children);
        self[parent].first_child = first as u32;
        self[parent].children = (self.nodes.len() - first) as u16;
        self[parent].complete = complete;
    }

    /// Marks one of the untried children as visited, counting from 0, and returns it.
    #[inline]
    pub fn open_child(&mut self, parent: usize, untried: u16) -> usize {
        let child = self[parent].visited_children().end;
        self.nodes.swap(child, child + usize::from(untried));
        self[parent].tried += 1;
        self[child].order = self.visited;
        self.visited += 1;
        child
    }

    /// Of the visited children not proven lost, the first with the highest score.
    #[inline]
    pub fn best_child(&self, parent: usize, score: impl Fn(&Node) -> f32) -> Option<usize> {
        let children = self[parent].visited_children();
        let mut best = None;
        let mut highest = f32::NEG_INFINITY;
        for (child, index) in self.nodes[children.clone()].iter().zip(children) {
            let score = score(child);
            if score > highest && child.proof.is_none_or(|proof| proof.verdict != Verdict::Loss) {
                best = Some(index);
                highest = score;
            }
        }
        best
    }
}

impl Index<usize> for Tree {
    type Output = Node;

    fn index(&self, node: usize) -> &Node {
        &self.nodes[node]
    }
}

impl IndexMut<usize> for Tree {
    fn index_mut(&mut self, node: usize) -> &mut Node {
        &mut self.nodes[node]
    }
}
