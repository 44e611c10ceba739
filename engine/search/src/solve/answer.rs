//! The answers that the provers give, and how the table keeps them.

use lianzhu_rules::Bound;

use crate::table::{Entry, Table};

/// Whether the attacker can force a win within the moves that it was given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Yes,
    /// No, though more moves might do.
    NotYet,
    /// No, however many it has.
    Never,
}

impl Answer {
    /// The answer for a side that has no move to try.
    pub fn worst(attacking: bool) -> Answer {
        if attacking { Answer::Never } else { Answer::Yes }
    }

    /// Takes one more move's answer into account, and says whether that settles the question.
    /// The attacker needs one move that wins, and the defender one that holds.
    #[inline]
    pub fn add(&mut self, answer: Answer, attacking: bool) -> bool {
        if answer != Answer::worst(attacking) {
            *self = answer;
        }
        (answer == Answer::Yes) == attacking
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
            _ => (moves >= self.enough).then_some(Answer::Yes),
        }
    }

    /// `work` is the nodes that the answer took: costly ones are kept longest.
    pub fn remember(mut self, table: &Table, key: u64, moves: u32, answer: Answer, work: u64) {
        match answer {
            Answer::Yes => self.enough = moves,
            Answer::NotYet => self.more_than = moves,
            Answer::Never => self.more_than = Knowledge::ENDLESS,
        }
        let depth = 64 * work.max(1).ilog2() as u16;
        let value = self.more_than as i16;
        table.put(key, Entry { best: self.enough as u16, value, depth, bound: Bound::Exact });
    }
}
