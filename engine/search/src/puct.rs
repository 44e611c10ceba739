//! `puct`: tree search guided by the network, as in AlphaZero.
//!
//! It is `mcts` with two changes. The network's value takes the place of a playout, and its policy
//! says how much exploring each move deserves. Fives, fours and the answers to them come from the
//! rules, since the network is never trained on such positions.

use lianzhu_rules::{Score, Size, Verdict};
use rand::seq::SliceRandom;

use crate::board::{Board, Cell, Threats};
use crate::budget::Budget;
use crate::job::{Job, Rng};
use crate::network::Accumulator;
use crate::simulations::{self, Simulator};
use crate::tree::{Node, Proof, ROOT, Spot, Tree, move_at, spot_of};
use crate::{Refusal, Report};

/// The weight of the policy against the results.
const EXPLORATION: f32 = 1.0;
/// A move not yet tried is taken to be this much worse than those that were.
const PESSIMISM: f32 = 0.15;
/// Below the root, only this many moves get a node until they are all settled.
const LIKELY_MOVES: usize = 24;

pub(crate) fn search(job: &mut Job) -> Result<Report, Refusal> {
    let board = Board::new(job.game, job.memory.patterns(job.game.rules()));
    let accumulator = job.memory.accumulator(&board)?;
    let root_moves = job.moves.iter().map(|&next| board.grid().cell_of_move(next)).collect();
    let mut puct = Puct { board, accumulator, root_moves, path: Vec::new(), rng: job.rng() };
    Ok(simulations::run(job, &mut puct))
}

struct Puct {
    board: Board,
    accumulator: Accumulator,
    root_moves: Vec<Cell>,
    /// The nodes of the current simulation, from the root down.
    path: Vec<usize>,
    rng: Rng,
}

impl Simulator for Puct {
    fn simulate(&mut self, tree: &mut Tree, budget: &mut Budget) -> usize {
        let mut path = std::mem::take(&mut self.path);
        path.clear();
        path.push(ROOT);
        let mut node = ROOT;
        while tree[node].proof.is_none()
            && let Some(child) = self.select(tree, node, budget)
        {
            let cell = self.board.grid().cell_of_move(move_at(self.size(), tree[child].spot));
            tree[child].proof = tree[child].proof.or(self.ending(cell).map(Proof::at_once));
            self.board.play_unvalued(cell);
            path.push(child);
            node = child;
        }
        // The result for the side that moved into the last node.
        let result = match tree[node].proof {
            Some(proof) => proof.points(),
            None => {
                1.0 - Score::Estimate(self.accumulator.forecast(&self.board).value()).win_rate()
                    as f32
            }
        };
        self.back_up(tree, &path, result);
        self.path = path;
        self.path.len() - 1
    }

    /// PUCT: `c * sqrt(parent's visits) * prior / (1 + visits)`.
    fn exploration_term(&self, parent: &Node, child: &Node) -> f32 {
        EXPLORATION * (parent.visits.max(1) as f32).sqrt() / child.divisor
    }

    fn path(&self) -> &[usize] {
        &self.path
    }

    fn prior(&self, node: &Node) -> Option<f32> {
        Some((1 + node.visits) as f32 / node.divisor)
    }

    fn untried_mean(&self, parent: &Node) -> Option<f32> {
        Some(assumed_mean(parent))
    }
}

/// What a move not yet tried is taken to be worth to the side that would play it.
fn assumed_mean(parent: &Node) -> f32 {
    1.0 - parent.mean - PESSIMISM
}

impl Puct {
    /// The child to go on with, or `None` where the tree ends.
    fn select(&mut self, tree: &mut Tree, parent: usize, budget: &mut Budget) -> Option<usize> {
        if tree[parent].is_leaf() {
            self.expand(tree, parent);
        }
        let node = &tree[parent];
        let score = |child: &Node| child.mean + self.exploration_term(node, child);
        let best = tree.best_child(parent, score);
        // The children are in the order of their priors, so only the next untried one can compete.
        if node.untried() > 0 {
            let untried = &tree[node.visited_children().end];
            let promise = assumed_mean(node) + self.exploration_term(node, untried);
            if best.is_none_or(|best| promise > score(&tree[best])) {
                return budget.visit().then(|| tree.open_child(parent, 0));
            }
        }
        best
    }

    /// A quiet position gets its children at its second visit: the first only takes its value.
    fn expand(&mut self, tree: &mut Tree, parent: usize) {
        let side = self.board.to_move();
        let (own, other) = (self.board.threats(side), self.board.threats(!side));
        let quiet = !own.has(Threats::FIVE | Threats::UNSTOPPABLE) && !other.has(Threats::FIVE);
        if (quiet && parent != ROOT && tree[parent].visits == 0)
            || !tree.has_room(self.board.empties() + 1)
        {
            return;
        }
        let mut moves = self.moves_that_matter();
        if parent == ROOT {
            moves.shuffle(&mut self.rng);
        }
        let mut odds = self.accumulator.log_odds(&self.board, &moves);
        odds.sort_by(|first, second| second.1.total_cmp(&first.1));
        let complete = parent == ROOT || odds.len() <= LIKELY_MOVES;
        if !complete {
            odds.truncate(LIKELY_MOVES);
        }
        let top = odds[0].1;
        odds.iter_mut().for_each(|(_, odds)| *odds = (*odds - top).exp());
        let total: f32 = odds.iter().map(|&(_, odds)| odds).sum();
        let children = odds.iter().map(|&(cell, odds)| Node::new(self.spot(cell), odds / total));
        tree.add_children(parent, children, complete);
    }

    /// The moves that a threat on the board calls for, if there are any that may be played.
    fn forced_moves(&mut self) -> Option<Vec<Cell>> {
        let side = self.board.to_move();
        let (own, other) = (self.board.threats(side), self.board.threats(!side));
        // A win stands for all moves. A defence does so only beside a pass that would draw.
        let draw = self.board.just_passed().then_some(Cell::PASS);
        let (cells, pass) = if own.has(Threats::FIVE) {
            (self.board.cells_with(side, Threats::FIVE), None)
        } else if other.has(Threats::FIVE) {
            (self.board.five_stoppers(), draw)
        } else if own.has(Threats::UNSTOPPABLE) {
            (self.board.cells_with(side, Threats::UNSTOPPABLE), None)
        } else if other.has(Threats::UNSTOPPABLE) {
            (self.board.three_defences(), draw)
        } else {
            return None;
        };
        let allowed = cells.chain(pass).filter(|cell| {
            (self.board.ply() > 0 || self.root_moves.contains(cell))
                && (*cell == Cell::PASS || !self.board.is_foul(*cell, side))
        });
        Some(allowed.collect::<Vec<_>>()).filter(|moves| !moves.is_empty())
    }

    fn all_moves(&mut self) -> Vec<Cell> {
        if self.board.ply() == 0 {
            return self.root_moves.clone();
        }
        let mut moves: Vec<Cell> = self.board.empty_cells().collect();
        moves.retain(|&cell| !self.board.is_foul(cell, self.board.to_move()));
        moves.extend(self.board.may_pass().then_some(Cell::PASS));
        moves
    }

    /// Moves that ignore a threat lose no later than an answer to it does. Where there is no
    /// answer, one of them stands for all.
    fn moves_that_matter(&mut self) -> Vec<Cell> {
        self.forced_moves().unwrap_or_else(|| {
            let mut moves = self.all_moves();
            let side = self.board.to_move();
            let threatened = self.board.threats(!side).has(Threats::FIVE | Threats::UNSTOPPABLE);
            if threatened && self.board.ply() > 0 {
                moves.truncate(1);
            }
            moves
        })
    }

    /// How a move ends the game, if it does.
    fn ending(&self, cell: Cell) -> Option<Verdict> {
        match cell {
            Cell::PASS => self.board.just_passed().then_some(Verdict::Draw),
            _ if self.board.threats_at(cell, self.board.to_move()).has(Threats::FIVE) => {
                Some(Verdict::Win)
            }
            _ => (self.board.empties() == 1).then_some(Verdict::Draw),
        }
    }

    /// Counts a simulation in each node of its path, and takes the board back to the root.
    fn back_up(&mut self, tree: &mut Tree, path: &[usize], mut result: f32) {
        for &node in path.iter().rev() {
            let node = &mut tree[node];
            node.count(result);
            node.divisor *= (node.visits + 1) as f32 / node.visits as f32;
            result = 1.0 - result;
        }
        tree.back_up_proofs(path, |depth| {
            self.board.undo_to(depth);
            self.moves_that_matter().into_iter().map(|cell| self.spot(cell)).collect()
        });
        self.board.undo_to(0);
    }

    fn size(&self) -> Size {
        self.board.grid().size
    }

    fn spot(&self, cell: Cell) -> Spot {
        spot_of(self.size(), self.board.grid().move_of_cell(cell))
    }
}
