//! `mcts`: Monte Carlo tree search with the UCT rule.
//!
//! Each simulation *selects* a path down the tree, *expands* it by one node, *plays out* a random
//! game from there, and *backs up* the result. Certain results are backed up too, as in minimax.

mod expansion;
mod playout;

use lianzhu_rules::{Outcome, Verdict};
use rand::RngExt;

use crate::budget::Budget;
use crate::job::{Job, Rng, Searcher};
use crate::simulations::{self, Simulator};
use crate::tree::{Node, Proof, ROOT, Spot, Tree};
use crate::{Refusal, Report};
use expansion::Expander;
use playout::{Geometry, Position};

pub(crate) struct Mcts;

impl Searcher for Mcts {
    fn search(&self, job: &mut Job) -> Result<Report, Refusal> {
        let geometry = Geometry::new(job.game.rules());
        let mut uct = Uct {
            expander: Expander::new(job.game, &job.moves, &geometry),
            start: Position::new(job.game, &geometry),
            position: Position::new(job.game, &geometry),
            exploration: job.request.exploration,
            rng: job.rng(),
            path: Vec::new(),
            played: Vec::new(),
            moves: Vec::new(),
        };
        Ok(simulations::run(job, &mut uct))
    }
}

struct Uct<'a> {
    expander: Expander<'a>,
    start: Position<'a>,
    position: Position<'a>,
    exploration: f32,
    rng: Rng,
    /// The current simulation's nodes, from the root, and the moves between them.
    path: Vec<usize>,
    played: Vec<Spot>,
    /// Room to list moves in.
    moves: Vec<Spot>,
}

impl Simulator for Uct<'_> {
    fn simulate(&mut self, tree: &mut Tree, budget: &mut Budget) -> usize {
        self.position.reset_to(&self.start);
        self.played.clear();
        let mut node = ROOT;
        // The result for the side that moved into the last node.
        let points = loop {
            self.path.push(node);
            if let Some(proof) = tree.nodes[node].proof {
                break proof.points();
            }
            let Some(child) = self.select(tree, node, budget) else {
                break match self.position.play_out(&mut self.rng) {
                    Outcome::Win(side) => f32::from(side != self.position.to_move),
                    Outcome::Draw => 0.5,
                };
            };
            node = child;
            self.played.push(tree.nodes[node].spot);
            self.position.play(tree.nodes[node].spot);
            if self.expander.is_draw(&self.played) {
                tree.nodes[node].proof.get_or_insert(Proof::at_once(Verdict::Draw));
            }
        };
        self.back_up(tree, points);
        self.played.len()
    }

    /// UCT: a move's urgency is its mean result plus `c * sqrt(ln(parent's visits) / its visits)`.
    fn exploration_weight(&self, visits: u32) -> f32 {
        self.exploration * (visits as f32).ln().sqrt()
    }
}

impl Uct<'_> {
    /// The child to go on with, or `None` where the tree ends and a playout starts.
    #[inline]
    fn select(&mut self, tree: &mut Tree, parent: usize, budget: &mut Budget) -> Option<usize> {
        if tree.nodes[parent].children == 0 {
            self.expand(tree, parent);
        }
        let node = &tree.nodes[parent];
        if node.tried == node.children {
            return tree.most_urgent(parent, self.exploration_weight(node.visits)).1;
        }
        // Every child is tried once, in random order, before any is tried twice.
        let next = node.visited_children().end;
        let pick = next + usize::from(self.rng.random_range(0..node.children - node.tried));
        tree.nodes.swap(next, pick);
        budget.visit().then(|| tree.open_child(parent))
    }

    /// Gives a node its children: a winning move alone, at once, or else all of them at its second visit.
    fn expand(&mut self, tree: &mut Tree, parent: usize) {
        let fresh = tree.nodes[parent].visits == 0;
        if !tree.has_room(self.expander.root_empties + 1) {
            return;
        }
        if fresh && let Some(win) = self.expander.winning_move(&self.position, &self.played) {
            let mut child = Node::new(win, 0.0);
            child.proof = Some(Proof::at_once(Verdict::Win));
            tree.add_children(parent, [child].into_iter(), true);
        } else if !fresh || parent == ROOT {
            let complete = self.expander.first_moves(&self.position, &self.played, &mut self.moves);
            tree.add_children(
                parent,
                self.moves.iter().map(|&spot| Node::new(spot, 0.0)),
                complete,
            );
        }
    }

    /// Each node counts the result from the view of the side that moved into it, so the view
    /// changes at every step up.
    #[inline]
    fn back_up(&mut self, tree: &mut Tree, mut points: f32) {
        let mut proving = tree.proofs;
        while let Some(index) = self.path.pop() {
            let node = &mut tree.nodes[index];
            node.count(points);
            node.doubt = (node.visits as f32).sqrt().recip();
            points = 1.0 - points;
            let all_moves = || self.expander.all_moves(&self.played[..self.path.len()]);
            proving = proving && (node.proof.is_some() || tree.prove(index, all_moves));
        }
    }
}
