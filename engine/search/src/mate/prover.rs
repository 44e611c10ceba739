//! The exact answer to one question: can the side to move win within so many moves?
//!
//! A yes is always a proof. So is a no at [`Breadth::All`], where a move is left out only if it
//! provably cannot matter. Nothing here depends on an evaluation, except for the order of moves.

use lianzhu_rules::Bound;

use super::attacks::{Breadth, attacks};
use crate::board::{Board, Cell, MoveScores, Threats};
use crate::hashing::mix;
use crate::table::{Entry, Table};

/// The longest win that is looked for, in the winner's moves.
pub const MAX_MOVES: u32 = 30;
/// From this many moves left, a failure is so costly that short cuts are tried first.
const COSTLY: u32 = 5;
/// The longest win by fours that the defender looks for, to end the question at once.
const COUNTER_FOURS: u32 = 10;

/// The nodes allowed were used up before the question was settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spent;

pub struct Prover<'a> {
    pub board: Board,
    table: &'a Table,
    /// The moves played so far.
    pub nodes: u64,
    /// The count of nodes at which the question in hand is given up.
    pub give_up_at: u64,
    /// By the attacker's moves left: the reply that last held.
    killers: [Cell; MAX_MOVES as usize + 1],
}

impl<'a> Prover<'a> {
    pub fn new(board: Board, table: &'a Table) -> Prover<'a> {
        let killers = [Cell::PASS; MAX_MOVES as usize + 1];
        Prover { board, table, nodes: 0, give_up_at: 0, killers }
    }

    /// Asks a question of the position after a move.
    pub fn after<T>(&mut self, cell: Cell, question: impl FnOnce(&mut Self) -> T) -> T {
        self.nodes += 1;
        self.board.play_unvalued(cell);
        let answer = question(self);
        self.board.undo();
        answer
    }

    /// A first move that wins within `moves`, which count the winner's own and are at least one.
    pub fn attack(&mut self, moves: u32, breadth: Breadth) -> Result<Option<Cell>, Spent> {
        let side = self.board.to_move();
        let own = self.board.threats(side);
        let faces_five = self.board.threats(!side).has(Threats::FIVE);
        if own.has(Threats::FIVE) {
            return Ok(self.board.first_with(side, Threats::FIVE));
        }
        if moves < 2 || (breadth == Breadth::Fours && !own.has(Threats::FOUR)) {
            return Ok(None);
        }
        if own.has(Threats::UNSTOPPABLE) && !faces_five {
            return Ok(self.board.first_with(side, Threats::UNSTOPPABLE));
        }
        if faces_five || moves <= 3 {
            return self.try_attacks(moves, breadth);
        }

        let key = mix(self.board.hash() ^ (breadth as u64 + 1) << 2);
        let mut known = self.table.get(key).map_or(Known::NOTHING, Known::from);
        if moves >= known.enough {
            return Ok(Some(known.first));
        }
        if moves <= known.too_few {
            return Ok(None);
        }
        let before = self.nodes;
        let mut first = None;
        if let Some(narrower) = breadth.narrower().filter(|_| moves >= COSTLY) {
            first = self.attack(moves, narrower)?;
        }
        if first.is_none() {
            first = self.try_attacks(moves, breadth)?;
        }
        match first {
            Some(first) => known = Known { first, enough: moves, ..known },
            None => known.too_few = moves,
        }
        self.table.put(key, known.entry(self.nodes - before));
        Ok(first)
    }

    fn try_attacks(&mut self, moves: u32, breadth: Breadth) -> Result<Option<Cell>, Spent> {
        let Some(cells) = attacks(&self.board, moves, breadth) else { return Ok(None) };
        for (cell, _) in cells {
            if self.wins_by(cell, moves, breadth)? {
                return Ok(Some(cell));
            }
        }
        Ok(None)
    }

    /// Whether a move that makes no five wins within `moves`, itself included.
    pub fn wins_by(&mut self, cell: Cell, moves: u32, breadth: Breadth) -> Result<bool, Spent> {
        if self.nodes >= self.give_up_at {
            return Err(Spent);
        }
        if self.board.is_foul(cell, self.board.to_move()) {
            return Ok(false);
        }
        Ok(!self.after(cell, |prover| prover.holds(moves - 1, breadth))?)
    }

    /// Whether the side to move can outlast the attacker's next `moves`, which are at least one.
    fn holds(&mut self, moves: u32, breadth: Breadth) -> Result<bool, Spent> {
        let side = self.board.to_move();
        let own = self.board.threats(side);
        let other = self.board.threats(!side);
        if own.has(Threats::FIVE) || self.board.empties() == 0 {
            return Ok(true);
        }
        if other.has(Threats::FIVE) {
            return self.any_holds(self.board.five_stoppers(), moves, breadth);
        }
        if own.has(Threats::UNSTOPPABLE) || moves < 2 {
            return Ok(true);
        }
        // With no three on the board, only a foul can make a four unanswerable.
        let faces_three = other.has(Threats::UNSTOPPABLE);
        let fouls_may_tell = other.has(Threats::FOUR) && (own | other).has(Threats::SUSPECT);
        if !faces_three && (breadth != Breadth::All || (moves == 2 && !fouls_may_tell)) {
            return Ok(true);
        }
        let is_costly = breadth == Breadth::All && moves + 1 >= COSTLY;
        if is_costly && self.attack(COUNTER_FOURS, Breadth::Fours)?.is_some() {
            return Ok(true);
        }

        let mut replies = MoveScores::new(&self.board);
        if faces_three {
            replies.keep(&self.board.three_defences());
        }
        // A four costs the attacker a move, and a three leaves it few to choose from.
        if is_costly {
            for forcing in [Threats::FOUR, Threats::OPEN_THREE] {
                let mut counters = replies.clone();
                counters.keep(&self.board.cells_with(side, forcing));
                for (cell, _) in counters {
                    replies.remove(cell);
                    if self.holds_by(cell, moves, breadth)? {
                        return Ok(true);
                    }
                }
            }
        }
        let killer = self.killers[moves as usize];
        if replies.remove(killer) != 0 && self.holds_by(killer, moves, breadth)? {
            return Ok(true);
        }
        for (cell, _) in replies {
            if self.holds_by(cell, moves, breadth)? {
                self.killers[moves as usize] = cell;
                return Ok(true);
            }
        }
        Ok(!faces_three && self.board.may_pass() && self.holds_by(Cell::PASS, moves, breadth)?)
    }

    fn any_holds(
        &mut self,
        replies: impl Iterator<Item = Cell>,
        moves: u32,
        breadth: Breadth,
    ) -> Result<bool, Spent> {
        for cell in replies {
            if self.holds_by(cell, moves, breadth)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether a reply that makes no five outlasts the attacker's next `moves`.
    pub fn holds_by(&mut self, cell: Cell, moves: u32, breadth: Breadth) -> Result<bool, Spent> {
        if cell != Cell::PASS && self.board.is_foul(cell, self.board.to_move()) {
            return Ok(false);
        }
        Ok(self.after(cell, |prover| prover.attack(moves, breadth))?.is_none())
    }
}

/// What the table knows of the attack in one position, at one breadth.
#[derive(Clone, Copy)]
struct Known {
    /// There is no win within this many moves.
    too_few: u32,
    /// There is one within this many, which starts with `first`.
    enough: u32,
    first: Cell,
}

impl Known {
    const NOTHING: Known = Known { too_few: 0, enough: MAX_MOVES + 1, first: Cell::PASS };

    /// `work` is the nodes that the answer took: costly ones are kept longest.
    fn entry(self, work: u64) -> Entry {
        let value = (self.enough << 8 | self.too_few) as i16;
        Entry { best: self.first.0, value, depth: (work | 1).ilog2() as u16, bound: Bound::Exact }
    }
}

impl From<Entry> for Known {
    fn from(entry: Entry) -> Known {
        let value = entry.value as u32;
        Known { too_few: value & 0xff, enough: value >> 8, first: Cell(entry.best) }
    }
}
