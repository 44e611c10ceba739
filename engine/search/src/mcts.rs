//! `mcts`: Monte Carlo tree search, with the UCT rule.
//!
//! Minimax needs an evaluator that knows the game. This search needs only the rules: it judges a
//! move by how random games tend to end after it. It keeps the counts in a tree that starts as the
//! root alone, and each *simulation* grows that tree by a node, in four phases:
//!
//! ```text
//!   1. select          2. expand          3. play out        4. back up
//!
//!      (3/7)              3/7                3/7               (3/8)
//!      /   \             /   \              /   \              /   \
//!   (3/4)  1/3         3/4   1/3          3/4   1/3         (4/5)  1/3
//!    /  \              /  \               /  \               /  \
//! (1/1) 0/2          1/1  0/2           1/1  0/2          (1/2) 0/2
//!                     |                  |                  |
//!                   (0/0)               0/0               (1/1)
//!                                        : random moves
//!                                      (win)
//! ```
//!
//! A node shows wins/visits *for the side that moved into it*, since that side chooses it among
//! its siblings. The sides take turns, so a win at one level is a loss at the next.
//!
//! Good moves get the most visits, so the tree grows deep where it matters, and the means drift
//! from the value of random play towards that of minimax. The search can stop at any moment, and
//! then plays the root's most visited move: a high mean may be luck, but many visits are earned.
//!
//! Random games are blind to tactics, so two things are added to the textbook's search. In the
//! tree, a side that can complete a line always does. And results that are certain travel up as
//! [proofs](crate::tree), so that a proven win is played and a proven loss is never tried again.

mod path;
mod playout;

use lianzhu_rules::Outcome;
use rand::RngExt;

use crate::budget::Budget;
use crate::job::{Job, Rng};
use crate::simulations::{self, Simulator};
use crate::tree::{Node, Spot, Tree};
use crate::{Refusal, Report};
use path::Path;
use playout::Geometry;

/// The UCT rule: how much a move deserves the next simulation.
///
/// ```text
/// mean result + c * sqrt(ln(parent's visits) / visits)
/// ```
///
/// The first term *exploits*: it favours moves that have done well. The second *explores*: it is
/// large for a move that has had few of its parent's visits, whose mean may yet be far off. It
/// shrinks when the move is tried and slowly grows when it is not, so no move is given up for
/// good. `c` sets the balance; for results from 0 to 1, the theory suggests the square root of 2.
///
/// Since `sqrt(a / b) = sqrt(a) / sqrt(b)`, each node keeps the square root of its visits ready, as
/// the `divisor` of its second term. Otherwise that root would be taken for every child at every step.
#[inline]
fn uct(mean: f32, sqrt_visits: f32, ln_parent_visits: f32, c: f32) -> f32 {
    mean + c * ln_parent_visits.sqrt() / sqrt_visits
}

struct Mcts<'a> {
    /// The current simulation's way down from the root, and the position at its end.
    path: Path<'a>,
    /// UCT's `c`.
    exploration: f32,
    rng: Rng,
}

impl Simulator for Mcts<'_> {
    /// One simulation. It returns how many plies deep it went into the tree.
    fn simulate(&mut self, tree: &mut Tree, budget: &mut Budget) -> usize {
        self.select(tree);
        self.expand(tree, budget);
        let result = self.play_out(tree);
        self.back_up(tree, result);
        self.path.depth()
    }

    /// UCT's second term alone, which a recorded tree shows beside the mean.
    fn exploration_term(&self, parent: &Node, child: &Node) -> f32 {
        uct(0.0, child.divisor, (parent.visits as f32).ln(), self.exploration)
    }

    /// The way that it went, and the random game after that, which a replay shows.
    fn path(&self) -> &[usize] {
        self.path.nodes()
    }

    fn playout(&self) -> Option<&[Spot]> {
        self.path.playout.as_deref()
    }
}

impl Mcts<'_> {
    /// Phase 1: goes down from the root, always to the child that UCT puts highest, as far as a
    /// node that has a move not yet tried or a result that is certain.
    fn select(&mut self, tree: &Tree) {
        let mut node = self.path.restart();
        while tree[node].is_fully_expanded() && tree[node].proof.is_none() {
            let ln_visits = (tree[node].visits as f32).ln();
            let score = |child: &Node| uct(child.mean, child.divisor, ln_visits, self.exploration);
            let Some(child) = tree.best_child(node, score) else { break };
            self.path.follow(tree, child);
            node = child;
        }
    }

    /// Phase 2: adds a node for one of the moves not yet tried, and goes on to it. Where the result
    /// is certain, as at the end of the game, there is nothing to add.
    fn expand(&mut self, tree: &mut Tree, budget: &mut Budget) {
        if tree[self.path.end()].proof.is_some() {
            return;
        }
        // Selection moved only in the tree. Now its moves go on a board, to see what can follow.
        self.path.set_up_position();
        self.path.list_moves(tree);
        let expanded = self.try_new_move(tree, budget);
        // If that move lets the opponent complete a line, there is no need to wait for chance.
        if expanded && self.path.list_winning_move(tree) {
            self.try_new_move(tree, budget);
        }
    }

    /// Takes an untried move at random, unless none is left or the budget is spent.
    fn try_new_move(&mut self, tree: &mut Tree, budget: &mut Budget) -> bool {
        let node = self.path.end();
        let untried = tree[node].untried();
        if untried == 0 || !budget.visit() {
            return false;
        }
        let child = tree.open_child(node, self.rng.random_range(0..untried));
        self.path.follow_new(tree, child);
        true
    }

    /// Phase 3: finishes the game with random moves, which the tree does not keep. The result is
    /// for the side that moved into the path's last node: 1 for a win, 0 for a loss, a half for a draw.
    fn play_out(&mut self, tree: &Tree) -> f32 {
        if let Some(proof) = tree[self.path.end()].proof {
            return proof.points();
        }
        let mover = self.path.last_mover();
        match self.path.play_randomly(&mut self.rng) {
            Outcome::Win(winner) => f32::from(winner == mover),
            Outcome::Draw => 0.5,
        }
    }

    /// Phase 4: counts the result in every node of the path, from the last up to the root.
    fn back_up(&self, tree: &mut Tree, mut result: f32) {
        for &node in self.path.nodes().iter().rev() {
            let node = &mut tree[node];
            node.count(result);
            // UCT needs this square root far more often than it changes.
            node.divisor = (node.visits as f32).sqrt();
            // One level up it was the other side's move. This is negamax's minus sign, on a scale
            // from 0 to 1.
            result = 1.0 - result;
        }
        self.path.back_up_proofs(tree);
    }
}

/// [`simulations::run`] repeats [`Mcts::simulate`] until the job's limits end it or the root is
/// proven, and then ranks the root's moves: by any proof first, and then by their visits.
pub(crate) fn search(job: &mut Job) -> Result<Report, Refusal> {
    let geometry = Geometry::new(job.game.rules());
    let path = Path::new(job, &geometry);
    let mut mcts = Mcts { path, exploration: job.request.exploration, rng: job.rng() };
    Ok(simulations::run(job, &mut mcts))
}
