//! The quickest win and the longest defence, as far as some nodes can tell, and the line of both.
//!
//! Every win here is proven. That none is quicker is proven only if the nodes suffice.

use super::attacks::Breadth;
use super::prover::{Prover, Spent};
use crate::board::{Cell, MoveScores, Threats};

/// A move, and the moves that the winner needs from before it.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub cell: Cell,
    pub moves: u32,
}

/// How the replies to an attack fare.
#[derive(Default)]
pub struct Resistance {
    /// The best of those that lose.
    pub longest: Option<Step>,
    /// Those after which no win was found.
    pub holding: Vec<Cell>,
}

/// The nodes that a question may take.
#[derive(Clone, Copy)]
pub struct Allowance {
    /// For each of its searches.
    pub each: u64,
    /// The prover's count of nodes at which they all end.
    pub until: u64,
}

impl Prover<'_> {
    pub fn allowance(&self, each: u64, all: u64) -> Allowance {
        Allowance { each, until: self.nodes.saturating_add(all) }
    }

    /// Starts one of a question's searches.
    pub fn allow(&mut self, allowance: Allowance) {
        self.give_up_at = self.nodes.saturating_add(allowance.each).min(allowance.until);
    }

    /// The shortest win of at most `limit` moves at one breadth.
    pub fn shortest(&mut self, limit: u32, breadth: Breadth) -> Result<Option<Step>, Spent> {
        for moves in 1..=limit.min(self.board.empties() as u32) {
            if let Some(cell) = self.attack(moves, breadth)? {
                return Ok(Some(Step { cell, moves }));
            }
        }
        Ok(None)
    }

    /// Narrow searches reach far, and each wider one then need only look for something shorter.
    pub fn quickest(&mut self, limit: u32, allowance: Allowance) -> Option<Step> {
        let mut best: Option<Step> = None;
        for breadth in [Breadth::Fours, Breadth::Threats, Breadth::All] {
            self.allow(allowance);
            let limit = best.map_or(limit, |best| best.moves - 1);
            best = self.shortest(limit, breadth).ok().flatten().or(best);
        }
        best
    }

    /// Every move but the fouls, the likeliest first and any pass last.
    pub fn replies(&mut self) -> Vec<Cell> {
        let side = self.board.to_move();
        let mut cells: Vec<Cell> = MoveScores::new(&self.board).map(|(cell, _)| cell).collect();
        cells.retain(|&cell| !self.board.is_foul(cell, side));
        // When every move loses as soon, a person would still block.
        cells.sort_by_key(|&cell| !self.board.threats_at(cell, !side).has(Threats::FIVE));
        cells.extend(self.board.may_pass().then_some(Cell::PASS));
        cells
    }

    /// Tries the replies of a side that has no five to play, until `enough` of them hold.
    pub fn resistance(&mut self, limit: u32, enough: usize, allowance: Allowance) -> Resistance {
        let mut found = Resistance::default();
        for cell in self.replies() {
            if let Some(longest) = found.longest {
                self.allow(allowance);
                if self.holds_by(cell, longest.moves, Breadth::All) == Ok(false) {
                    continue;
                }
            }
            match self.after(cell, |prover| prover.quickest(limit, allowance)) {
                None => found.holding.push(cell),
                Some(Step { moves, .. }) => {
                    if found.longest.is_none_or(|longest| moves > longest.moves) {
                        found.longest = Some(Step { cell, moves });
                    }
                }
            }
            if found.holding.len() >= enough {
                break;
            }
        }
        found
    }

    /// Plays out a proven win or loss that starts with `first`. The line runs to the five, unless
    /// the nodes run out.
    pub fn line(&mut self, first: Step, mut winning: bool, allowance: Allowance) -> Vec<Cell> {
        let start = self.board.ply();
        let mut cells = Vec::new();
        let mut next = Some(first);
        while let Some(step) = next {
            cells.push(step.cell);
            if winning && self.board.threats_at(step.cell, self.board.to_move()).has(Threats::FIVE)
            {
                break;
            }
            self.board.play_unvalued(step.cell);
            next = match winning {
                true => self.longest_defence(step.moves - 1, allowance),
                false => self.next_attack(step.moves, allowance),
            };
            winning = !winning;
        }
        self.board.undo_to(start);
        cells
    }

    /// The position is known to be lost within `moves`, so a reply that seems to hold is only one
    /// whose refutation is hard to find.
    fn longest_defence(&mut self, moves: u32, allowance: Allowance) -> Option<Step> {
        let found = self.resistance(moves, 1, allowance);
        found.holding.first().map(|&cell| Step { cell, moves }).or(found.longest)
    }

    /// The position is known to be won within `moves`.
    fn next_attack(&mut self, moves: u32, allowance: Allowance) -> Option<Step> {
        self.quickest(moves, allowance).or_else(|| {
            self.give_up_at = allowance.until;
            let cell = self.attack(moves, Breadth::All).ok()??;
            Some(Step { cell, moves })
        })
    }
}
