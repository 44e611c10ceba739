//! Puzzles: what one is, how it is named and rated, and the set that is shipped. Nothing here
//! searches, so the window can link it.
//!
//! Internal to Lianzhu: it offers no API to outside programs.

mod describe;
mod puzzle;
mod set;

pub use describe::{Kind, Proven};
pub use puzzle::{Puzzle, PuzzleError, Theme};
pub use set::{set_text, shipped};
