//! Solving puzzles, and finding them in one's own games and in files, all through the protocol.

mod attempt;
mod hint;
mod imported;
mod missed;
mod verdict;

pub use attempt::{Attempt, Goal, Question, Refutation, Stage};
pub use hint::Hint;
pub use imported::{Imported, imported, is_puzzle, puzzle_nodes};
pub use missed::{Missed, consult, missed};
