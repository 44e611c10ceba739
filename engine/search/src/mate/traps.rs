//! Long wins by fours that lie a few natural moves off a position.
//!
//! Such wins are rare in games, since players stop them. Here one side builds a threat, and the
//! other overlooks it and makes a three. That three also lets the win be settled as a puzzle,
//! because it leaves the winner no time for any other plan.

use super::attacks::Breadth;
use super::distance::Allowance;
use super::prover::{MAX_MOVES, Prover};
use crate::board::{Cell, MoveScores, Threats};

/// How many of the likeliest moves are tried: the loser's, and then the winner's.
const WIDTHS: [usize; 2] = [5, 16];

/// The moves that lead to a win by fours, and that win's length.
pub type Trap = (Vec<Cell>, u32);

impl Prover<'_> {
    /// The wins of at least `least` moves, for the side that is not to move.
    pub fn traps(&mut self, least: u32, allowance: Allowance) -> Vec<Trap> {
        let mut traps = Vec::new();
        for first in self.natural_moves(WIDTHS[0]) {
            self.board.play_unvalued(first);
            for threat in self.natural_moves(WIDTHS[1]) {
                for (three, length) in self.after(threat, |it| it.rash_threes(least, allowance)) {
                    traps.push((vec![first, threat, three], length));
                }
            }
            self.board.undo();
        }
        traps
    }

    /// The likeliest moves that make no four, and stop any three. There are none where a four is on
    /// the board, or the mover has an unstoppable one to make.
    fn natural_moves(&mut self, count: usize) -> Vec<Cell> {
        let side = self.board.to_move();
        let Some(allowed) = self.board.quiet_moves() else { return Vec::new() };
        let is_natural = |cell: &Cell| {
            allowed.contains(cell) && !self.board.threats_at(*cell, side).has(Threats::FOUR)
        };
        MoveScores::new(&self.board).map(|(cell, _)| cell).filter(is_natural).take(count).collect()
    }

    /// The open threes that do nothing about a long win by fours.
    fn rash_threes(&mut self, least: u32, allowance: Allowance) -> Vec<(Cell, u32)> {
        let side = self.board.to_move();
        let mut threes = Vec::new();
        if self.board.threats(side).has(Threats::OPEN_THREE)
            && self.after(Cell::PASS, |it| it.long_fours(least, allowance)).is_some()
        {
            for cell in self.board.cells_with(side, Threats::OPEN_THREE) {
                if !self.board.threats_at(cell, side).has(Threats::FOUR) {
                    let length = self.after(cell, |it| it.long_fours(least, allowance));
                    threes.extend(length.map(|length| (cell, length)));
                }
            }
        }
        threes
    }

    /// The length of the shortest win by fours, if that is at least `least`.
    fn long_fours(&mut self, least: u32, allowance: Allowance) -> Option<u32> {
        self.allow(allowance);
        self.attack(MAX_MOVES, Breadth::Fours).ok()??;
        let length = self.shortest(MAX_MOVES, Breadth::Fours).ok()??.moves;
        (length >= least).then_some(length)
    }
}
