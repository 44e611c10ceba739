//! Which points have lately been the best move. Key points stay so across much of a search tree.

use lianzhu_rules::Side;

use super::tuning::{self, PLY};
use crate::board::{Board, Cell, MoveScores};

const CELLS: usize = 1024;

pub struct History {
    /// By side and cell: how often it was best when tried, from 0 to 1 in 16 bits.
    shares: [[u16; CELLS]; 2],
    /// The same, in the units of move scores.
    bonuses: [[u8; CELLS]; 2],
}

impl History {
    pub fn new() -> Box<History> {
        Box::new(History { shares: [[0; CELLS]; 2], bonuses: [[0; CELLS]; 2] })
    }

    #[inline]
    pub fn favour(&self, board: &Board, moves: &mut MoveScores) {
        moves.raise(&self.bonuses[board.to_move().index()]);
    }

    /// Counts the outcome of a move's search. A deeper search counts for more.
    #[inline]
    pub fn count(&mut self, side: Side, cell: Cell, depth: i32, was_best: bool) {
        let share = &mut self.shares[side.index()][cell.index() % CELLS];
        let goal = if was_best { i32::from(u16::MAX) } else { 0 };
        let pace = (tuning::history_pace() * (depth.max(0) + PLY) / PLY).min(128);
        *share = (i32::from(*share) + (goal - i32::from(*share)) * pace / 256) as u16;
        self.bonuses[side.index()][cell.index() % CELLS] =
            ((i32::from(*share) * tuning::history_bonus()) >> 16) as u8;
    }
}
