//! Wins by continuous fours (VCF), and the moves that can stop one.

use super::worker::Worker;
use crate::board::{Cell, CellSet, Threats};

/// Which fours are tried.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Breadth {
    /// Those that build in another direction too, each in line with the one before. This finds
    /// most wins for a small part of the cost.
    Likely,
    /// All.
    Full,
}

/// A win by fours.
#[derive(Clone, Copy)]
pub struct Win {
    pub first: Cell,
    /// To the end of the game.
    pub plies: usize,
}

/// The other side's threat to win by force.
pub struct Threat {
    /// The only moves that might stop it.
    pub defences: CellSet,
    /// The plies to the end of the game after any other move, that move included.
    pub plies: usize,
}

/// One search for a win, and what it notes on the way back from finding one.
struct Query {
    breadth: Breadth,
    /// The cells where one more enemy stone might break the win: those that it is played on, and
    /// those that would turn a forced reply into a four. `None` if they are not wanted, or if the
    /// win turns on fouls, which a stone anywhere may change.
    zone: Option<CellSet>,
}

impl Worker<'_> {
    /// A win for the side to move with up to `fours` fours before the one that has no answer.
    #[inline]
    pub fn win_by_fours(&mut self, fours: u32, breadth: Breadth) -> Option<Win> {
        self.attack(&mut Query { breadth, zone: None }, fours, None)
    }

    /// A win by fours that takes no more than `plies`.
    pub fn win_within(&mut self, plies: usize, breadth: Breadth) -> Option<Win> {
        // The last four takes three plies, and each before it two.
        let fours = (plies.saturating_sub(3) / 2).min(self.handicap.fours as usize);
        self.win_by_fours(fours as u32, breadth).filter(|win| win.plies <= plies)
    }

    /// The other side's unstoppable four, if it has one to play.
    #[inline]
    pub fn three_threat(&self) -> Option<Threat> {
        let threatened = self.board.threats(!self.board.to_move()).has(Threats::UNSTOPPABLE);
        threatened.then(|| Threat { defences: self.board.three_defences(), plies: 4 })
    }

    /// The win by fours that the other side would have if it were to move. Neither has a five.
    pub fn fours_threat(&mut self) -> Option<Threat> {
        // Where ends can block, a far stone may give a four a second answer, so no zone is exact.
        if !self.board.threats(!self.board.to_move()).has(Threats::FOUR_PLUS)
            || self.board.rules().ends_can_block()
        {
            return None;
        }
        let mut query = Query { breadth: Breadth::Likely, zone: Some(CellSet::default()) };
        self.board.play(Cell::PASS);
        let win = self.attack(&mut query, self.handicap.fours, None);
        self.board.undo();
        Some(Threat { plies: win?.plies + 1, defences: query.zone? })
    }

    fn attack(&mut self, query: &mut Query, fours: u32, previous: Option<Cell>) -> Option<Win> {
        let side = self.board.to_move();
        let (own, other) = (self.board.threats(side), self.board.threats(!side));
        if own.has(Threats::FIVE) {
            return self.board.first_with(side, Threats::FIVE).map(|first| Win { first, plies: 1 });
        }
        let win = if other.has(Threats::FIVE) {
            // The reply was a four itself. The attack goes on only if blocking it makes another.
            let mut blocks = self.board.five_stoppers();
            blocks.find_map(|block| {
                if self.board.threats_at(block, side).has(Threats::FOUR) {
                    self.try_four(query, block, fours)
                } else {
                    None
                }
            })?
        } else if own.has(Threats::UNSTOPPABLE) {
            let first = self.board.first_with(side, Threats::UNSTOPPABLE)?;
            if let Some(zone) = &mut query.zone {
                self.board.add_spoilers(first, side, zone);
            }
            Win { first, plies: 3 }
        } else {
            self.try_fours(query, fours, previous)?
        };
        if let Some(zone) = &mut query.zone {
            self.board.add_cells_with(
                !side,
                Threats::FOUR | Threats::FIVE | Threats::SUSPECT,
                zone,
            );
        }
        Some(win)
    }

    #[inline]
    fn try_fours(&mut self, query: &mut Query, fours: u32, previous: Option<Cell>) -> Option<Win> {
        let side = self.board.to_move();
        // Against a side with fouls, a plain four wins if its only answer is forbidden.
        let all = query.breadth == Breadth::Full || self.board.threats(!side).has(Threats::SUSPECT);
        let kind = if all { Threats::FOUR } else { Threats::FOUR_PLUS };
        let key = self.board.hash() ^ (query.breadth as u64) << 8;
        if !self.board.threats(side).has(kind) || self.failures.contains(key, fours) {
            return None;
        }
        for cell in self.board.cells_with(side, Threats::FOUR_THREE) {
            if let Some(win) = self.try_four(query, cell, fours) {
                return Some(win);
            }
        }
        for cell in self.board.cells_with(side, kind) {
            let wanted = query.breadth == Breadth::Full
                || previous.is_none_or(|previous| self.board.share_a_line(previous, cell));
            if wanted
                && !self.board.threats_at(cell, side).has(Threats::FOUR_THREE)
                && let Some(win) = self.try_four(query, cell, fours)
            {
                return Some(win);
            }
        }
        // A search that was cut short has shown nothing, and a later stage may ask again.
        if !self.budget.is_spent() {
            self.failures.insert(key, fours);
        }
        None
    }

    fn try_four(&mut self, query: &mut Query, four: Cell, fours: u32) -> Option<Win> {
        let side = self.board.to_move();
        let is_allowed = fours > 0 || self.may_have_no_answer(four);
        if !is_allowed || self.budget.is_spent() || self.board.is_foul(four, side) {
            return None;
        }
        let suspect = self.board.threats_at(four, side).has(Threats::SUSPECT);
        self.play_unvalued(four);
        let plies = self.defend(query, four, fours);
        self.board.undo();
        let win = Win { first: four, plies: plies? + 1 };
        match &mut query.zone {
            Some(zone) if !suspect => zone.insert(four),
            _ => query.zone = None,
        }
        Some(win)
    }

    /// Whether a four makes two ways to five, or its one answer might be a foul.
    fn may_have_no_answer(&self, four: Cell) -> bool {
        let side = self.board.to_move();
        self.board.threats_at(four, side).has(Threats::UNSTOPPABLE)
            || self.board.threats(!side).has(Threats::SUSPECT)
    }

    /// The plies that the side to move lasts against a four, if it loses. An answer uses up one of
    /// the `fours`.
    #[inline]
    fn defend(&mut self, query: &mut Query, four: Cell, fours: u32) -> Option<usize> {
        let side = self.board.to_move();
        let (mut plies, mut forbidden) = (2, false);
        for reply in self.board.five_stoppers() {
            if self.board.is_foul(reply, side) {
                forbidden = true;
                continue;
            }
            let fours = fours.checked_sub(1)?;
            self.failures.prefetch(self.board.hash_after(reply));
            self.play_unvalued(reply);
            let win = self.attack(query, fours, Some(four));
            self.board.undo();
            plies = plies.max(win?.plies + 1);
        }
        match &mut query.zone {
            Some(zone) if !forbidden => self.board.add_cells_with(!side, Threats::FIVE, zone),
            _ => query.zone = None,
        }
        Some(plies)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::tests::gomoku_board;
    use crate::budget::{Budget, Counts};
    use crate::evaluation::Evaluation;
    use crate::table::Table;
    use crate::{Limits, Signals};

    #[test]
    fn a_win_that_the_nodes_did_not_reach_is_found_with_more() {
        let (signals, table) = (Signals::default(), Table::new(0).unwrap());
        let budget = Budget::new(&Limits::default(), Counts::Depth, 0, &signals);
        let board = gomoku_board("h8 g8 i8 a1 j8 o1 k9 a15 k10 o15");
        let none = budget.clone().with_node_cap(0);
        let mut worker = Worker::new(board, Evaluation::Pattern, none, &table);
        worker.budget.visit();
        worker.budget.visit();
        assert!(worker.win_by_fours(4, Breadth::Full).is_none());
        worker.budget = budget;
        assert_eq!(worker.win_by_fours(4, Breadth::Full).map(|win| win.plies), Some(5));
    }
}
