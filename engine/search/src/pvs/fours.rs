//! Exact answers to a player's questions about wins by fours.

use lianzhu_rules::{Game, Move, Point};

use super::vcf::{Breadth, Win};
use super::worker::Worker;
use crate::board::{Board, Cell, Threats};
use crate::budget::{Budget, Counts};
use crate::evaluation::Evaluation;
use crate::memory::Memory;
use crate::table::Table;
use crate::{Limits, Refusal, Signals};

/// The nodes for one question: a few seconds. Only made-up positions have so many fours to try.
const NODES: u64 = 20_000_000;
/// Ever longer series are tried, so that a short win is not hidden behind long failures.
const SERIES: [u32; 4] = [2, 6, 16, 96];

/// What the side to move can do about the other side's wins by fours.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Defences {
    /// There is none, even after a pass.
    NotNeeded,
    /// After these points, in reading order, there is none. No foul is among them.
    Points(Vec<Point>),
}

pub(crate) fn defences(game: &Game, memory: &mut Memory) -> Result<Defences, Refusal> {
    if game.is_over() {
        return Ok(Defences::Points(Vec::new()));
    }
    with_worker(game, memory, |worker| {
        if !worker.loses_to_fours_after(Cell::PASS) {
            return Defences::NotNeeded;
        }
        let mut points = game.safe_points();
        points.retain(|&point| {
            let wins = game.board().wins_at(point, game.to_move());
            wins || !worker.loses_to_fours_after(worker.board.grid().cell(point))
        });
        Defences::Points(points)
    })
}

/// The shortest win by fours, with the forced replies, up to the move that has none; empty if the
/// side to move has no such win.
pub(crate) fn winning_fours(game: &Game, memory: &mut Memory) -> Result<Vec<Move>, Refusal> {
    if game.is_over() {
        return Ok(Vec::new());
    }
    with_worker(game, memory, |worker| {
        let mut cells = Vec::new();
        while let Some(win) = worker.shortest_win() {
            cells.push(win.first);
            if win.plies == 1 {
                break;
            }
            worker.play_unvalued(win.first);
            let defender = worker.board.to_move();
            let mut replies = worker.board.five_stoppers();
            let Some(reply) = replies.find(|&cell| !worker.board.is_foul(cell, defender)) else {
                break;
            };
            cells.push(reply);
            worker.play_unvalued(reply);
        }
        cells.into_iter().map(|cell| worker.board.grid().move_of_cell(cell)).collect()
    })
}

fn with_worker<T>(
    game: &Game,
    memory: &mut Memory,
    question: impl FnOnce(&mut Worker) -> T,
) -> Result<T, Refusal> {
    let signals = Signals::default();
    let limits = Limits { nodes: Some(NODES), ..Limits::default() };
    let budget = Budget::new(&limits, Counts::Neither, 0, &signals);
    let board = Board::new(game, memory.patterns(game.rules()));
    // Fours need no table, and the engine's own keeps what it holds.
    let table = Table::new(0).map_err(|_| Refusal::Memory(0))?;
    let mut worker = Worker::new(board, Evaluation::Pattern, budget, &table);
    let answer = question(&mut worker);
    if worker.budget.is_spent() { Err(Refusal::TooManyFours(NODES)) } else { Ok(answer) }
}

impl Worker<'_> {
    fn any_win(&mut self) -> Option<Win> {
        let side = self.board.to_move();
        if !self.board.threats(side).has(Threats::FOUR | Threats::FIVE) {
            return None;
        }
        SERIES.into_iter().find_map(|fours| self.win_by_fours(fours, Breadth::Full))
    }

    fn shortest_win(&mut self) -> Option<Win> {
        let found = self.any_win()?;
        let mut shorter = 0..found.plies as u32 / 2;
        shorter.find_map(|fours| self.win_by_fours(fours, Breadth::Full)).or(Some(found))
    }

    fn loses_to_fours_after(&mut self, cell: Cell) -> bool {
        self.board.play(cell);
        let win = self.any_win();
        self.board.undo();
        win.is_some()
    }
}
