//! The rules of k-in-a-row games, written to be plainly right rather than fast: every fast path
//! elsewhere is tested against this crate.
//!
//! Internal to Lianzhu: it offers no API to outside programs.

mod board;
mod fen;
mod foul;
mod game;
mod point;
mod rules;
mod threat;
mod tree;

pub use board::Board;
pub use fen::FenError;
pub use foul::Foul;
pub use game::{Ending, Game, IllegalMove, Outcome, SetupError, perft};
pub use point::{Direction, Move, Point, PointError, Side, Size};
pub use rules::{Overline, Rules, RulesError, Variant};
pub use threat::Threat;
pub use tree::{GameTree, NodeId, Notes, Property, TreeCursor};
