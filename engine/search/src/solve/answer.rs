//! The answers that the provers give, and how the table keeps them.

use lianzhu_rules::Bound;

use crate::table::{Entry, Table};

/// More moves than any game has: a question with so many is answered `Yes` or `Never`.
pub const ANY_MOVES: u32 = 1000;

/// Whether the attacker can force a win within the moves that it was given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    /// Yes, within this many of them. Fewer might do.
    Yes(u32),
    /// No, though more moves might do.
    NotYet,
    /// No, however many it has.
    Never,
}

impl Answer {
    pub fn is_yes(self) -> bool {
        matches!(self, Answer::Yes(_))
    }

    /// The answer for a side that has no move to try. A defender then loses within `moves`.
    pub fn worst(attacking: bool, moves: u32) -> Answer {
        if attacking { Answer::Never } else { Answer::Yes(moves) }
    }

    /// The same answer, one move earlier.
    #[inline]
    pub fn before_move(self, attacking: bool) -> Answer {
        match self {
            Answer::Yes(moves) => Answer::Yes(moves + u32::from(attacking)),
            _ => self,
        }
    }

    /// Takes one more move's answer into account, and says whether that settles the question.
    /// The attacker needs one move that wins, and the defender one that holds.
    #[inline]
    pub fn add(&mut self, answer: Answer, attacking: bool) -> bool {
        *self = match (*self, answer) {
            (Answer::Yes(longest), Answer::Yes(moves)) => Answer::Yes(longest.max(moves)),
            (_, Answer::Never) if attacking => *self,
            _ => answer,
        };
        answer.is_yes() == attacking
    }
}

/// What the table knows of one question's position.
#[derive(Clone, Copy)]
pub struct Knowledge {
    /// A win takes more moves than this.
    pub more_than: u32,
    /// This many are enough.
    enough: u32,
}

impl Knowledge {
    /// Stands for "no number of moves". It fits both of the table's fields.
    const ENDLESS: u32 = 1023;

    pub fn recall(table: &Table, key: u64) -> Knowledge {
        let known =
            |entry: Entry| Knowledge { more_than: entry.value as u32, enough: entry.best.into() };
        table.get(key).map_or(Knowledge { more_than: 0, enough: Knowledge::ENDLESS }, known)
    }

    pub fn answer(self, moves: u32) -> Option<Answer> {
        match self.more_than {
            Knowledge::ENDLESS => Some(Answer::Never),
            more_than if moves <= more_than => Some(Answer::NotYet),
            _ => (moves >= self.enough).then_some(Answer::Yes(self.enough)),
        }
    }

    /// `work` is the nodes that the answer took: costly ones are kept longest.
    pub fn remember(mut self, table: &Table, key: u64, moves: u32, answer: Answer, work: u64) {
        match answer {
            Answer::Yes(enough) => self.enough = enough,
            Answer::NotYet => self.more_than = moves,
            Answer::Never => self.more_than = Knowledge::ENDLESS,
        }
        let depth = priority(work);
        let value = self.more_than as i16;
        table.put(key, Entry { best: self.enough as u16, value, depth, bound: Bound::Exact });
    }
}

/// How long the table keeps what took so many nodes to find.
pub const fn priority(work: u64) -> u16 {
    64 * (work | 1).ilog2() as u16
}
