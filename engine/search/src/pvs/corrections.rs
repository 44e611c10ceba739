//! Correction history: how far the static value has lately been wrong after the same moves.
//!
//! What an evaluator misjudges about a stone it misjudges in every position with that stone, so the
//! searches of some of them put the others right. The errors are kept from move to move, for as long
//! as the transposition table is.

use super::tuning::{self, PLY};
use crate::board::{Board, Cell};
use crate::hashing::{mix, slot};
use crate::value::Value;

/// For each side to move.
const SLOTS: usize = 4096;
/// A full slot.
const FULL: i32 = 3200;
/// No error counts for more than this.
const LARGEST_ERROR: Value = 200;
/// No search counts for more than one of so many plies.
const DEEPEST: i32 = 8;

#[derive(Clone)]
pub struct Corrections {
    /// By side to move: a table by the last move, and one by the last two. Each slot sums errors.
    errors: [[[i16; SLOTS]; 2]; 2],
}

impl Corrections {
    pub fn new() -> Box<Corrections> {
        Box::new(Corrections { errors: [[[0; SLOTS]; 2]; 2] })
    }

    /// What to add to the position's static value.
    #[inline]
    pub fn get(&self, board: &Board) -> Value {
        let [by_move, by_pair] = &self.errors[board.to_move().index()];
        let [last, pair] = slots(board.recent());
        let of_move = i32::from(by_move[last]) * tuning::move_correction();
        let of_pair = i32::from(by_pair[pair]) * tuning::pair_correction();
        (of_move + of_pair) / FULL
    }

    /// Counts a search that found `error` more than the corrected static value.
    #[inline]
    pub fn count(&mut self, board: &Board, depth: i32, error: Value) {
        let weight = (depth.max(0) + PLY).min(DEEPEST * PLY);
        let growth = error.clamp(-LARGEST_ERROR, LARGEST_ERROR) * weight / PLY;
        let tables = &mut self.errors[board.to_move().index()];
        for (table, slot) in tables.iter_mut().zip(slots(board.recent())) {
            table[slot] = (i32::from(table[slot]) + growth).clamp(-FULL, FULL) as i16;
        }
    }
}

#[inline]
fn slots([last, before]: [Cell; 2]) -> [usize; 2] {
    let pair = u64::from(last.0) << 16 | u64::from(before.0);
    [last.index() % SLOTS, slot(mix(pair), SLOTS)]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::tests::gomoku_board as board;

    #[test]
    fn errors_correct_only_positions_after_the_same_moves_and_only_so_far() {
        let mut corrections = Corrections::new();
        (0..100).for_each(|_| corrections.count(&board("a1 h8 i9"), 20 * PLY, -5000));
        let (of_move, of_pair) = (tuning::move_correction(), tuning::pair_correction());
        assert_eq!(corrections.get(&board("b2 h8 i9")), -of_move - of_pair);
        assert_eq!(corrections.get(&board("a1 g7 i9")), -of_move);
        assert_eq!(corrections.get(&board("a1 h8 j9")), 0);
        assert_eq!(corrections.get(&board("h8 i9")), 0);
    }
}
