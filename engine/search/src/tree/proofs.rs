//! Certain results, which travel up the tree as in minimax.
//!
//! One winning reply proves a move lost. Any other result takes a proof of every reply.

use lianzhu_rules::Verdict;

use super::{Node, Proof, Spot, Tree};

impl Tree {
    /// Proves what it can along a path, from its last node up. `all_moves` lists every move that
    /// matters in the path's position at a given depth.
    #[inline]
    pub fn back_up_proofs(
        &mut self,
        path: &[usize],
        mut all_moves: impl FnMut(usize) -> Vec<Spot>,
    ) {
        for (depth, &node) in path.iter().enumerate().rev() {
            if self.proofs && self[node].proof.is_none() {
                self[node].proof = self.prove(node, || all_moves(depth));
            }
            if self[node].proof.is_none() {
                break;
            }
        }
    }

    fn prove(&mut self, parent: usize, all_moves: impl FnOnce() -> Vec<Spot>) -> Option<Proof> {
        let replies = &self.nodes[self[parent].visited_children()];
        let best =
            replies.iter().filter_map(|reply| reply.proof).max_by_key(|proof| proof.merit())?;
        let proof = Proof { verdict: -best.verdict, plies: best.plies + 1 };
        if best.verdict == Verdict::Win {
            return Some(proof);
        }
        if self[parent].untried() > 0 || replies.iter().any(|reply| reply.proof.is_none()) {
            return None;
        }

        // The likely replies are settled. If there are others, they get their nodes now.
        let mut others = if self[parent].complete { Vec::new() } else { all_moves() };
        others.retain(|&spot| replies.iter().all(|reply| reply.spot != spot));
        if others.is_empty() {
            return Some(proof);
        }
        if self.has_room(replies.len() + others.len()) {
            let prior = 1.0 / others.len() as f32;
            self.add_children(parent, others.iter().map(|&spot| Node::new(spot, prior)), true);
        }
        None
    }
}
