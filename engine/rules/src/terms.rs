//! What an evaluator sees in a position.

use crate::Point;

/// An evaluator's value, taken apart. All numbers are for the side to move.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Breakdown {
    /// The evaluator's name.
    pub evaluator: String,
    /// Its value of the position.
    pub value: i32,
    /// The parts whose sum, without its fraction, is the value. A network has none.
    pub terms: Vec<Term>,
    /// For a network: by how much the value would be lower without each stone.
    pub stones: Vec<(Point, i32)>,
    /// The value after a stone on each point, but for those that end the game.
    pub moves: Vec<(Point, i32)>,
}

/// One kind of thing that an evaluator counts.
#[derive(Clone, Debug, PartialEq)]
pub struct Term {
    /// One word.
    pub name: String,
    /// How many the side to move has, and the other side, if it is counted by side.
    pub counts: Option<[u32; 2]>,
    /// What they add to the value together.
    pub worth: f64,
}
