//! The root's moves: their order, and one pass over them.

use std::cmp::Reverse;

use lianzhu_rules::Move;
use rand::seq::SliceRandom;

use super::node::{Kind, Node};
use super::selection::Selection;
use super::tuning::{self, PLY};
use super::vcf::{Threat, Win};
use super::worker::Worker;
use crate::board::{Cell, MoveScores, QUIET_SCORE, Threats};
use crate::job::Rng;
use crate::value::{ALL_BUT_WON, INFINITY, PROVEN, Value, distance, loss_at, win_at};

/// No search of so few plies starts again.
const SHALLOW: u32 = 3;
/// How often one iteration may start again.
const RESTARTS: u32 = 4;

/// Below this value, fewer than one game in fifty is saved.
const HOPELESS: Value = -800;

/// The leading move has just been found to lose, or all but.
struct Refuted;

/// What is known of a root move, worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// Not searched, and not promising enough to be played unsearched.
    Idle,
    /// Proven to lose.
    Lost(Value),
    /// No better than the moves before it, or not yet searched.
    Open,
    /// Searched to a value.
    Rated(Value),
}

#[derive(Clone, Copy, Debug)]
pub struct RootMove {
    pub cell: Cell,
    score: u8,
    pub status: Status,
    /// The nodes spent on it.
    pub effort: u64,
}

/// The root's moves, best first.
#[derive(Clone)]
pub struct Root {
    pub moves: Vec<RootMove>,
    top_score: u8,
    defending: bool,
}

impl Root {
    /// Orders the moves by score, and equals by chance. Those that ignore a threat are lost already.
    pub fn new(worker: &mut Worker, moves: &[Move], rng: &mut Rng) -> Root {
        let (side, grid) = (worker.board.to_move(), worker.board.grid());
        let threat = if worker.board.threats(!side).has(Threats::FIVE) {
            Some(Threat { defences: worker.board.five_stoppers(), plies: 2 })
        } else if worker.board.threats(side).has(Threats::FIVE) {
            None
        } else {
            worker.three_threat().or_else(|| worker.fours_threat())
        };
        let mut scores = MoveScores::new(&worker.board);
        if threat.is_none() {
            worker.refine(&mut scores);
        }
        let mut moves: Vec<RootMove> = (moves.iter().map(|&next| grid.cell_of_move(next)))
            .map(|cell| {
                let score = scores.remove(cell);
                let draws = cell == Cell::PASS && worker.board.just_passed();
                let status = match &threat {
                    _ if draws => Status::Open,
                    _ if cell != Cell::PASS
                        && worker.board.threats_at(cell, side).has(Threats::FIVE) =>
                    {
                        Status::Rated(win_at(1))
                    }
                    Some(threat) if !threat.defences.contains(cell) => {
                        Status::Lost(loss_at(threat.plies))
                    }
                    None if score <= QUIET_SCORE => Status::Idle,
                    _ => Status::Open,
                };
                RootMove { cell, score, status, effort: 0 }
            })
            .collect();
        moves.shuffle(rng);
        let size = grid.size;
        let off_centre = |cell| {
            let point = grid.point(cell);
            (2 * point.col + 1).abs_diff(size.width).max((2 * point.row + 1).abs_diff(size.height))
        };
        moves.sort_by_cached_key(|next| {
            (
                Reverse((next.status, next.score)),
                (next.cell != Cell::PASS).then(|| off_centre(next.cell)),
            )
        });
        Root { top_score: moves[0].score, defending: threat.is_some(), moves }
    }

    /// The moves not yet proven to lose.
    pub fn alive(&self) -> usize {
        self.moves.iter().filter(|next| !matches!(next.status, Status::Lost(_))).count()
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.moves.iter().any(|next| next.cell == cell)
    }

    /// The most plies that a win may take and still beat the leader.
    pub fn plies_to_beat(&self) -> usize {
        match self.moves[0].status {
            Status::Rated(win @ PROVEN..) => distance(win) - 1,
            _ => usize::MAX,
        }
    }

    /// Rates the first move of a win, if it is one of these.
    pub fn credit(&mut self, win: Win) {
        if let Some(winner) = self.moves.iter_mut().find(|next| next.cell == win.first) {
            winner.status = winner.status.max(Status::Rated(win_at(win.plies)));
            self.moves.sort_by_key(|next| Reverse(next.status));
        }
    }

    /// The move to play. A move that takes no part may lead, unrated or with a hopeless value, only
    /// because little was spent on refuting it. Then it gives way to the one that took most.
    pub fn choice(&self) -> Cell {
        let leader = &self.moves[0];
        let is_doubtful = matches!(leader.status, Status::Open | Status::Rated(..HOPELESS));
        let is_unlikely =
            i32::from(self.top_score) - i32::from(leader.score) > tuning::policy_gap();
        let hardest = self.moves.iter().rev().max_by_key(|next| next.effort);
        hardest.filter(|_| is_doubtful && is_unlikely).unwrap_or(leader).cell
    }

    /// Finds the best of the moves from `rank` on and puts it there.
    ///
    /// Of the leader's rivals it is known only that they were no better. So if it is refuted, they
    /// are compared from one ply up: time may run out, and the next in line may lose at once.
    pub fn deepen(&mut self, worker: &mut Worker, rank: usize, plies: u32) {
        let (mut step, mut restarts) = (plies, 0);
        while step <= plies && !worker.budget.is_spent() {
            let may_restart = step > SHALLOW && restarts < RESTARTS;
            match self.aspire(worker, rank, step, may_restart) {
                Ok(()) => step += 1,
                Err(Refuted) => (step, restarts) = (1, restarts + 1),
            }
        }
    }

    /// The window starts narrow around the leader's last value and widens until the new one falls
    /// inside. A move that is better than was thought needs less depth to confirm it.
    fn aspire(
        &mut self,
        worker: &mut Worker,
        rank: usize,
        plies: u32,
        may_restart: bool,
    ) -> Result<(), Refuted> {
        let mut margin = tuning::window();
        let (mut alpha, mut beta) = match self.moves[rank].status {
            Status::Rated(value) if plies > 3 && value.abs() < ALL_BUT_WON => {
                (value - margin, value + margin)
            }
            _ => (-INFINITY, INFINITY),
        };
        let mut reduction = 0;
        loop {
            let depth = (plies as i32 * PLY - reduction).max(PLY);
            let node = Node { alpha, beta, depth, kind: Kind::Principal };
            let result = self.pass(worker, rank, node, may_restart);
            self.moves[rank..].sort_by_key(|next| Reverse(next.status));
            let value = result?;
            if worker.budget.is_spent()
                || value >= PROVEN
                || (alpha < value && value < beta)
                || (value <= alpha && alpha == -INFINITY)
            {
                return Ok(());
            }
            margin *= 2;
            if value <= alpha {
                reduction = 0;
                alpha = if value > -ALL_BUT_WON { value - margin } else { -INFINITY };
            } else {
                reduction += tuning::fail_high_reduction();
                beta = if value < ALL_BUT_WON { value + margin } else { INFINITY };
            }
        }
    }

    fn pass(
        &mut self,
        worker: &mut Worker,
        rank: usize,
        mut node: Node,
        may_restart: bool,
    ) -> Result<Value, Refuted> {
        let side = worker.board.to_move();
        let mut selection = Selection::new(node, self.top_score, self.defending);
        let (mut best, mut leader) = (-INFINITY, None);
        for index in rank..self.moves.len() {
            let RootMove { cell, score, status, .. } = self.moves[index];
            let before = worker.budget.own_nodes();
            let value = match status {
                Status::Lost(_) => continue,
                Status::Rated(value) if value == win_at(1) => value,
                _ if cell == Cell::PASS && (worker.board.just_passed() || best <= -PROVEN) => {
                    worker.search_pass(node)
                }
                _ if cell == Cell::PASS => continue,
                Status::Open | Status::Idle
                    if best > -ALL_BUT_WON && selection.is_over_at_root(score) =>
                {
                    continue;
                }
                _ => {
                    let choice =
                        selection.choose(score, worker.board.threats_at(cell, side), false);
                    worker.search_move(cell, node, choice)
                }
            };
            if worker.budget.is_spent() {
                break;
            }
            // A win once proven stays, though a later search may not find it again.
            let value = match status {
                Status::Rated(proven @ PROVEN..) => value.max(proven),
                _ => value,
            };
            self.moves[index].effort += worker.budget.own_nodes() - before;
            let has_fallen = value <= -ALL_BUT_WON && Status::Rated(value) < status;
            if may_restart && index == rank && has_fallen {
                self.demote(rank, value);
                return Err(Refuted);
            }
            self.moves[index].status = match status {
                _ if value <= -PROVEN => Status::Lost(value),
                _ if value > node.alpha || value >= PROVEN && status == Status::Rated(value) => {
                    Status::Rated(value)
                }
                // The leader keeps its place after failing low, until another move takes it.
                Status::Rated(_) if index == rank => Status::Rated(value),
                _ => Status::Open,
            };
            best = best.max(value);
            if value > node.alpha {
                node.alpha = value;
                leader = Some(index);
            }
            if value >= node.beta {
                break;
            }
        }
        // Values from earlier passes must not outrank this one's.
        if let Some(leader) = leader {
            for (index, next) in self.moves.iter_mut().enumerate().skip(rank) {
                if index != leader && matches!(next.status, Status::Rated(..PROVEN)) {
                    next.status = Status::Open;
                }
            }
        }
        Ok(best)
    }

    /// Puts a refuted leader behind the next move, unless its status sorts it further back.
    fn demote(&mut self, rank: usize, value: Value) {
        self.moves[rank].status = if value <= -PROVEN { Status::Lost(value) } else { Status::Open };
        if rank + 1 < self.moves.len() {
            self.moves.swap(rank, rank + 1);
        }
    }
}
