//! The play expected after a root move. After a proven win or loss it runs to the end of the game.
//!
//! The search keeps no lines: they are read back from the table, and from the board where the
//! search stopped because the rest was forced.

use super::node::{Kind, Node};
use super::tuning::PLY;
use super::vcf::{Breadth, Win};
use super::worker::{MAX_PLY, Worker};
use crate::board::{Cell, MoveScores, Threats};
use crate::budget::{Budget, Counts};
use crate::evaluation::Evaluation;
use crate::value::{self, INFINITY, PROVEN, Value};
use crate::{Limits, Line, Signals};

/// The nodes that rebuilding one line may take. It needs few unless the table has lost the proof.
const REBUILD_NODES: u64 = 20_000;
/// The defences compared at each of the loser's turns.
const DEFENCES: usize = 8;

impl Worker<'_> {
    /// The line that starts with `first`. A proven value that cannot be played out is not claimed.
    pub fn line(&mut self, first: Cell, value: Value, plies: u32) -> Line {
        let mut cells = vec![first];
        let grid = self.board.grid();
        let ends = self.ends_game(first);
        self.board.play(first);
        let score = if value.abs() < PROVEN {
            while !ends
                && cells.len() < plies as usize
                && let Some(next) = self.expected_move()
            {
                cells.push(next);
                self.board.play(next);
            }
            value::to_score(value)
        } else if ends || self.play_out(value, &mut cells) {
            value::to_score(value)
        } else {
            cells.truncate(1);
            value::to_estimate(value)
        };
        self.board.undo_to(0);
        Line::new(score, cells.into_iter().map(|cell| grid.move_of_cell(cell)).collect())
    }

    fn ends_game(&self, cell: Cell) -> bool {
        if cell == Cell::PASS {
            self.board.just_passed()
        } else {
            self.board.threats_at(cell, self.board.to_move()).has(Threats::FIVE)
        }
    }

    fn expected_move(&mut self) -> Option<Cell> {
        let side = self.board.to_move();
        if self.board.threats(side).has(Threats::FIVE) {
            return None;
        }
        let next = if self.board.threats(!side).has(Threats::FIVE) {
            self.board.five_stoppers().next()?
        } else {
            self.recall()?.best
        };
        (self.board.is_empty(next) && !self.board.is_foul(next, side)).then_some(next)
    }

    /// Adds moves until the winner has its line, on a small budget of its own.
    fn play_out(&self, value: Value, cells: &mut Vec<Cell>) -> bool {
        let signals = Signals::default();
        let limits = Limits { nodes: Some(REBUILD_NODES), ..Limits::default() };
        let budget = Budget::new(&limits, Counts::Neither, 0, &signals);
        let mut worker = Worker::new(self.board.clone(), Evaluation::Pattern, budget, self.table);
        let end = value::distance(value);
        while cells.len() < end {
            let winners_turn = (end - cells.len()) % 2 == 1;
            let next = if winners_turn {
                worker.known_win(end).or_else(|| worker.search_win(end)).map(|win| win.first)
            } else {
                worker.longest_defence(end)
            };
            let Some(next) = next else { return false };
            cells.push(next);
            if worker.ends_game(next) {
                return winners_turn && next != Cell::PASS;
            }
            worker.board.play(next);
        }
        false
    }

    /// A win by ply `end` that takes next to no search to find.
    fn known_win(&mut self, end: usize) -> Option<Win> {
        let (side, ply) = (self.board.to_move(), self.board.ply());
        let plies = end.checked_sub(ply)?;
        if let Some(win) = self.win_by_fours(0, Breadth::Likely) {
            return Some(win).filter(|win| win.plies <= plies);
        }
        if self.board.threats(!side).has(Threats::FIVE) && !self.board.rules().ends_can_block() {
            let first = self
                .board
                .five_stoppers()
                .next()
                .filter(|&block| !self.board.is_foul(block, side))?;
            return Some(Win { first, plies });
        }
        let stored = self.stored_win().filter(|win| win.plies <= plies);
        stored.or_else(|| self.win_within(plies, Breadth::Likely))
    }

    /// The win that the table holds for the side to move.
    pub fn stored_win(&self) -> Option<Win> {
        let known = self.recall()?;
        let is_win = known.is_floor() && known.value >= PROVEN && self.board.is_empty(known.best);
        is_win.then(|| Win {
            first: known.best,
            plies: value::distance(known.value) - self.board.ply(),
        })
    }

    /// Finds again a win that the table has lost, or that rests on a stone the search never tried.
    fn search_win(&mut self, end: usize) -> Option<Win> {
        let (side, plies) = (self.board.to_move(), end - self.board.ply());
        let alpha = value::win_at(end) - 1;
        let wins = |worker: &mut Worker, first: Cell, depth: i32| {
            worker.board.play(first);
            let value = -worker
                .search(Node { alpha, beta: INFINITY, depth, kind: Kind::Principal }.child(depth));
            worker.board.undo();
            value > alpha && !worker.budget.is_spent()
        };
        let mut scores = MoveScores::new(&self.board);
        if self.board.threats(!side).has(Threats::FIVE) {
            scores.keep(&self.board.five_stoppers());
        }
        let mut moves: Vec<Cell> = scores.map(|(cell, _)| cell).take(3 * DEFENCES).collect();
        moves.retain(|&cell| !self.board.is_foul(cell, side));
        let first = (1..=plies.min(MAX_PLY) as i32)
            .find_map(|depth| moves.iter().copied().find(|&cell| wins(self, cell, depth * PLY)));
        first.map(|first| Win { first, plies }).or_else(|| self.win_within(plies, Breadth::Full))
    }

    /// Of the likeliest defences, the one after which the known win takes longest.
    fn longest_defence(&mut self, end: usize) -> Option<Cell> {
        let side = self.board.to_move();
        let all = MoveScores::new(&self.board);
        let mut defences = all.clone();
        if self.board.threats(!side).has(Threats::FIVE) {
            defences.keep(&self.board.five_stoppers());
        } else if let Some(threat) = self.three_threat().or_else(|| self.fours_threat()) {
            defences.keep(&threat.defences);
        }
        let mut moves: Vec<Cell> =
            defences.take(DEFENCES).chain(all.take(DEFENCES / 2)).map(|(cell, _)| cell).collect();
        moves.retain(|&cell| !self.board.is_foul(cell, side));
        let lengths = moves.into_iter().rev().map(|cell| {
            self.board.play(cell);
            let plies = self.known_win(end).map(|win| win.plies);
            self.board.undo();
            (cell, plies)
        });
        Some(lengths.max_by_key(|&(_, plies)| plies).map_or(Cell::PASS, |(cell, _)| cell))
    }
}
