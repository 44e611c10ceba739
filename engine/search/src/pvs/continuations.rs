//! Continuation history: which moves have lately been best after each of the last two.

use super::tuning;
use crate::board::{Board, Cell, MoveScores};

/// The earlier moves that are told apart: all those of a 15x15 board.
const MOVES: usize = 256;

pub struct Continuations {
    /// A row of bonuses to move scores for each earlier move, its age and the side to move.
    bonuses: Vec<u8>,
    row_length: usize,
}

impl Continuations {
    pub fn new(board: &Board) -> Continuations {
        let row_length = board.grid().cells();
        Continuations { bonuses: vec![0; 4 * MOVES * row_length], row_length }
    }

    #[inline]
    pub fn favour(&self, board: &Board, moves: &mut MoveScores) {
        for start in self.rows(board) {
            moves.raise(&self.bonuses[start..][..self.row_length]);
        }
    }

    /// Takes a move's bonuses a third of the way to the full bonus, or to none.
    #[inline]
    pub fn count(&mut self, board: &Board, cell: Cell, was_best: bool) {
        for start in self.rows(board) {
            let bonus = &mut self.bonuses[start + cell.index()];
            let goal = if was_best { tuning::continuation_bonus() as u8 } else { 0 };
            let step = bonus.abs_diff(goal).div_ceil(3);
            *bonus = if goal > *bonus { *bonus + step } else { *bonus - step };
        }
    }

    #[inline]
    fn rows(&self, board: &Board) -> [usize; 2] {
        let (recent, side) = (board.recent(), board.to_move().index());
        [0, 1].map(|age| (4 * (recent[age].index() % MOVES) + 2 * age + side) * self.row_length)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::tests::gomoku_board as board;

    #[test]
    fn a_move_is_favoured_only_after_the_moves_that_it_was_best_after() {
        let after = board("a1 h8 i9");
        let cell = after.grid().cell("j10".parse().unwrap());
        let bonus = |continuations: &Continuations, moves| {
            let mut scores = MoveScores::new(&board(moves));
            let plain = scores.clone().remove(cell);
            continuations.favour(&board(moves), &mut scores);
            i32::from(scores.remove(cell) - plain)
        };
        let mut continuations = Continuations::new(&after);
        (0..20).for_each(|_| continuations.count(&after, cell, true));
        assert_eq!(bonus(&continuations, "b2 h8 i9"), 2 * tuning::continuation_bonus());
        assert_eq!(bonus(&continuations, "a1 g7 i9"), tuning::continuation_bonus());
        assert_eq!(bonus(&continuations, "a1 i9 h8"), 0);
        assert_eq!(bonus(&continuations, "h8 i9"), 0);
        (0..20).for_each(|_| continuations.count(&after, cell, false));
        assert_eq!(bonus(&continuations, "a1 h8 i9"), 0);
    }
}
