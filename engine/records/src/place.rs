//! Where in a file something is.

use std::fmt;

/// A place in a file. Everything but bytes is counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// A line of text.
    Line(usize),
    /// A character in a line.
    Column {
        /// The line.
        line: usize,
        /// The character.
        column: usize,
    },
    /// An offset in a binary file.
    Byte(usize),
    /// One of the games, puzzles or positions of a file that has no lines to go by.
    Entry(usize),
}

impl Default for Place {
    fn default() -> Place {
        Place::Line(1)
    }
}

impl Place {
    /// The line that holds a byte of a text.
    pub(crate) fn of(text: &str, offset: usize) -> Place {
        Place::Line(1 + text[..offset].matches('\n').count())
    }

    /// The number of its line, byte or entry.
    pub(crate) fn number(self) -> usize {
        match self {
            Place::Line(line) | Place::Column { line, .. } => line,
            Place::Byte(number) | Place::Entry(number) => number,
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Place::Line(line) => write!(f, "line {line}"),
            Place::Column { line, column } => write!(f, "line {line}, column {column}"),
            Place::Byte(offset) => write!(f, "byte {offset}"),
            Place::Entry(number) => write!(f, "entry {number}"),
        }
    }
}
