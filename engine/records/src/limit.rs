//! Bounds on what is read.

use std::fmt;

use crate::Fault;

/// A bound on what is read, far above any real file, so that no file can exhaust memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// The size of a file that is held in memory.
    Bytes,
    /// The unpacked size of a RenjuNet or Yixin database, which is read piece by piece.
    Unpacked,
    /// The size of one game or other entry in RenjuNet's database.
    Entry,
    /// The size of a set of puzzles.
    Puzzles,
    /// The games that are held in memory at once.
    Games,
    /// The players, tournaments and rules of RenjuNet's database, as the bytes that they take.
    Names,
    /// Variations inside one another.
    Nesting,
    /// The moves in one line of a RenLib library, passes included.
    Moves,
}

impl Limit {
    /// The most that is allowed.
    pub const fn most(self) -> usize {
        match self {
            Limit::Bytes | Limit::Names => 64 << 20,
            Limit::Unpacked => 256 << 20,
            Limit::Entry => 1 << 20,
            Limit::Puzzles => 4 << 20,
            Limit::Games => 1_000_000,
            Limit::Nesting => 10_000,
            Limit::Moves => 1000,
        }
    }

    pub(crate) fn check(self, count: usize) -> Result<(), Fault> {
        if count > self.most() { Err(Fault::TooLarge(self)) } else { Ok(()) }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let most = self.most();
        let mebibytes = most >> 20;
        match self {
            Limit::Bytes => write!(f, "{mebibytes} MiB"),
            Limit::Unpacked => write!(f, "{mebibytes} MiB when unpacked"),
            Limit::Entry => write!(f, "{mebibytes} MiB in one entry"),
            Limit::Puzzles => write!(f, "{mebibytes} MiB of puzzles"),
            Limit::Names => write!(f, "{mebibytes} MiB of players and tournaments"),
            Limit::Games => write!(f, "{most} games"),
            Limit::Nesting => write!(f, "{most} nested variations"),
            Limit::Moves => write!(f, "{most} moves in one line"),
        }
    }
}
