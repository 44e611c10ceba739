//! `puct`: tree search guided by the network, as in AlphaZero.
//!
//! It is `mcts` with two changes. The network's value takes the place of a playout, and its policy
//! says how much exploring each move deserves. Fives, fours and the answers to them come from the
//! rules, since the network is never trained on such positions.

use lianzhu_rules::{Score, Size, Verdict};

use crate::board::{Board, Cell, Threats};
use crate::budget::Budget;
use crate::job::{Job, Rng, Searcher};
use crate::network::Accumulator;
use crate::simulations::{self, Simulator};
use crate::tree::{Node, Proof, ROOT, Spot, Tree, move_at, spot_of};
use crate::{Refusal, Report};
use rand::seq::SliceRandom;

/// The weight of the policy against the results.
const EXPLORATION: f32 = 1.0;
/// A move not yet tried is taken to be this much worse than those that were.
const PESSIMISM: f32 = 0.15;
/// Below the root, only this many moves get a node until they are all settled.
const LIKELY_MOVES: usize = 24;

pub(crate) struct Puct;

impl Searcher for Puct {
    fn search(&self, job: &mut Job) -> Result<Report, Refusal> {
        let rules = job.game.rules();
        let board = Board::new(job.game, job.memory.patterns(rules));
        let accumulator = job.memory.accumulator(&board)?;
        let root_moves = job.moves.iter().map(|&next| board.grid().cell_of_move(next)).collect();
        let mut search =
            Search { board, accumulator, root_moves, rng: job.rng(), path: Vec::new() };
        Ok(simulations::run(job, &mut search))
    }
}

struct Search {
    board: Board,
    accumulator: Accumulator,
    root_moves: Vec<Cell>,
    rng: Rng,
    /// The current simulation's nodes, from the root.
    path: Vec<usize>,
}

impl Simulator for Search {
    fn simulate(&mut self, tree: &mut Tree, budget: &mut Budget) -> usize {
        let mut node = ROOT;
        // The result for the side that moved into the last node.
        let points = loop {
            self.path.push(node);
            if let Some(proof) = tree.nodes[node].proof {
                break proof.points();
            }
            let Some(child) = self.select(tree, node, budget) else {
                break 1.0 - Score::Estimate(self.accumulator.value(&self.board)).win_rate() as f32;
            };
            node = child;
            let cell = self.board.grid().cell_of_move(move_at(self.size(), tree.nodes[node].spot));
            tree.nodes[node].proof =
                tree.nodes[node].proof.or(self.ending(cell).map(Proof::at_once));
            self.board.play_unvalued(cell);
        };
        let depth = self.board.ply();
        self.back_up(tree, points);
        depth
    }

    /// A move's urgency is its mean result plus `c * prior * sqrt(parent's visits) / (1 + its visits)`.
    fn exploration_weight(&self, visits: u32) -> f32 {
        EXPLORATION * (visits.max(1) as f32).sqrt()
    }
}

impl Search {
    fn select(&mut self, tree: &mut Tree, parent: usize, budget: &mut Budget) -> Option<usize> {
        if tree.nodes[parent].children == 0 {
            self.expand(tree, parent);
        }
        let node = &tree.nodes[parent];
        let weight = self.exploration_weight(node.visits);
        let (urgency, visited) = tree.most_urgent(parent, weight);
        // The children are in the order of their priors, so only the next untried one can compete.
        let untried =
            (node.tried < node.children).then(|| &tree.nodes[node.visited_children().end]);
        if untried.is_some_and(|child| 1.0 - node.mean - PESSIMISM + weight * child.doubt > urgency)
        {
            return budget.visit().then(|| tree.open_child(parent));
        }
        visited
    }

    /// A quiet position gets its children at its second visit: the first only takes its value.
    fn expand(&mut self, tree: &mut Tree, parent: usize) {
        let side = self.board.to_move();
        let (own, other) = (self.board.threats(side), self.board.threats(!side));
        let quiet = !own.has(Threats::FIVE | Threats::UNSTOPPABLE) && !other.has(Threats::FIVE);
        if (quiet && parent != ROOT && tree.nodes[parent].visits == 0)
            || !tree.has_room(self.board.empties() + 1)
        {
            return;
        }
        let mut moves = self.moves_that_matter();
        let mut complete = true;
        if parent == ROOT {
            moves.shuffle(&mut self.rng);
        }
        let policy = self.accumulator.policy(&self.board);
        let mut odds: Vec<(Cell, f32)> = moves
            .into_iter()
            .map(|cell| (cell, if cell == Cell::PASS { f32::MIN } else { policy.log_odds(cell) }))
            .collect();
        odds.sort_by(|first, second| second.1.total_cmp(&first.1));
        if parent != ROOT && odds.len() > LIKELY_MOVES {
            odds.truncate(LIKELY_MOVES);
            complete = false;
        }
        let top = odds[0].1;
        odds.iter_mut().for_each(|(_, odds)| *odds = (*odds - top).exp());
        let total: f32 = odds.iter().map(|&(_, odds)| odds).sum();
        tree.add_children(
            parent,
            odds.into_iter().map(|(cell, odds)| Node::new(self.spot(cell), odds / total)),
            complete,
        );
    }

    /// The moves that a threat on the board calls for, if there are any that may be played.
    fn forced_moves(&mut self) -> Option<Vec<Cell>> {
        let (board, side) = (&self.board, self.board.to_move());
        let cells = match (board.threats(side), board.threats(!side)) {
            (own, _) if own.has(Threats::FIVE) => board.cells_with(side, Threats::FIVE),
            (_, other) if other.has(Threats::FIVE) => board.five_stoppers(),
            (own, _) if own.has(Threats::UNSTOPPABLE) => {
                board.cells_with(side, Threats::UNSTOPPABLE)
            }
            (_, other) if other.has(Threats::UNSTOPPABLE) => board.three_defences(),
            _ => return None,
        };
        let draw = self.board.just_passed() && !self.board.threats(side).has(Threats::FIVE);
        let allowed = cells.chain(draw.then_some(Cell::PASS)).filter(|cell| {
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

    fn back_up(&mut self, tree: &mut Tree, mut points: f32) {
        let mut proving = tree.proofs;
        while let Some(index) = self.path.pop() {
            let node = &mut tree.nodes[index];
            node.count(points);
            node.doubt *= node.visits as f32 / (node.visits + 1) as f32;
            points = 1.0 - points;
            proving = proving
                && (node.proof.is_some()
                    || tree.prove(index, || {
                        self.moves_that_matter().into_iter().map(|cell| self.spot(cell)).collect()
                    }));
            if index != ROOT {
                self.board.undo();
            }
        }
    }

    fn size(&self) -> Size {
        self.board.grid().size
    }

    fn spot(&self, cell: Cell) -> Spot {
        spot_of(self.size(), self.board.grid().move_of_cell(cell))
    }
}
