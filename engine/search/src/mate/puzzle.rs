//! Whether a position is a puzzle, with its exact length and all of its solutions.

use lianzhu_puzzles::{Kind, Proven};

use super::attacks::Breadth;
use super::distance::{Allowance, Step};
use super::prover::{MAX_MOVES, Prover, Spent};
use crate::board::{Cell, Threats};

/// A first look for a win gets this fraction of the nodes. Most positions need no more.
const GLANCE: u64 = 200;

impl Prover<'_> {
    /// The side to move's win or only defence, if it has one that is more than making or stopping
    /// a five. `Spent` says that it has one, which `nodes` did not settle.
    pub fn puzzle(&mut self, nodes: u64) -> Result<Option<Proven>, Spent> {
        let side = self.board.to_move();
        if self.board.threats(side).has(Threats::FIVE) {
            return Ok(None);
        }
        let glance = self.allowance(nodes / GLANCE + 1, nodes);
        if let Some(win) = self.quickest(MAX_MOVES, glance) {
            return self.settle_win(win, nodes).map(Some);
        }
        let is_threatened = !self.board.threats(!side).has(Threats::FIVE)
            && self.after(Cell::PASS, |prover| prover.quickest(MAX_MOVES, glance)).is_some();
        if !is_threatened {
            return Ok(None);
        }
        let found = self.resistance(MAX_MOVES, 2, glance);
        match (&found.holding[..], found.longest) {
            (&[only], Some(longest)) if only != Cell::PASS => {
                self.settle_defence(only, longest, nodes)
            }
            _ => Ok(None),
        }
    }

    fn settle_win(&mut self, found: Step, nodes: u64) -> Result<Proven, Spent> {
        self.allow(self.allowance(nodes, nodes));
        let length = self.shortest(found.moves - 1, Breadth::All)?.unwrap_or(found).moves;
        let mut solutions = Vec::new();
        // A pass never wins: the other side passes too, and draws.
        for cell in self.replies() {
            if cell != Cell::PASS && self.wins_by(cell, length, Breadth::All)? {
                solutions.push(cell);
            }
        }
        let by_fours = self.attack(length, Breadth::Fours)?;
        let kind = if by_fours.is_some() { Kind::Fours } else { Kind::Threats };
        let first = Step { cell: by_fours.unwrap_or(solutions[0]), moves: length };
        let line = self.line(first, true, self.for_line(nodes));
        Ok(self.proven(kind, length, &solutions, &line))
    }

    /// `longest` is the best of the other moves, each of which is known to lose within its count.
    fn settle_defence(
        &mut self,
        only: Cell,
        mut longest: Step,
        nodes: u64,
    ) -> Result<Option<Proven>, Spent> {
        self.allow(self.allowance(nodes, nodes));
        let mut others = self.replies();
        others.retain(|&cell| cell != only);
        others.sort_by_key(|&cell| cell != longest.cell);
        while longest.moves > 1 {
            if let Some(cell) = self.first_holding(&others, longest.moves - 1)? {
                longest.cell = cell;
                break;
            }
            longest.moves -= 1;
        }
        if !self.holds_by(only, longest.moves, Breadth::All)? {
            return Ok(None);
        }
        let line = self.line(longest, false, self.for_line(nodes));
        Ok(Some(self.proven(Kind::Defence, longest.moves, &[only], &line)))
    }

    fn first_holding(&mut self, replies: &[Cell], moves: u32) -> Result<Option<Cell>, Spent> {
        for &cell in replies {
            if self.holds_by(cell, moves, Breadth::All)? {
                return Ok(Some(cell));
            }
        }
        Ok(None)
    }

    fn for_line(&self, nodes: u64) -> Allowance {
        self.allowance(nodes / GLANCE + 1, nodes)
    }

    fn proven(&self, kind: Kind, length: u32, solutions: &[Cell], line: &[Cell]) -> Proven {
        let grid = self.board.grid();
        Proven {
            kind,
            length,
            solutions: solutions.iter().map(|&cell| grid.point(cell)).collect(),
            line: line.iter().map(|&cell| grid.move_of_cell(cell)).collect(),
        }
    }
}
