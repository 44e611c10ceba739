//! How a word can break an opening rule.

use super::{Area, Step};
use crate::{Action, Point};

/// Why an opening rule refuses a word.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OpeningFault {
    /// It is not of a kind that this step allows.
    #[error("{0} is out of turn: this step needs {1}")]
    OutOfTurn(Action, Step),
    /// Nobody may pass before the opening is complete.
    #[error("pass is not allowed in the opening")]
    Pass,
    /// The stone misses its square.
    #[error("{0} is not allowed: this stone must lie {1}")]
    Misplaced(Point, Area),
    /// The number of fifth moves is none, or too great.
    #[error("declare:{declared} is not allowed: the number of fifth moves is from 1 to {most}")]
    Declared {
        /// The number said.
        declared: u8,
        /// The greatest allowed.
        most: u8,
    },
    /// Too few or too many fifth moves are shown.
    #[error("the number of fifth moves offered must be {due}, not {offered}")]
    Offered {
        /// The number shown.
        offered: u8,
        /// The number that the rule, or the declaration, asks for.
        due: u8,
    },
    /// A fifth move is shown twice.
    #[error("{0} is offered twice")]
    Repeated(Point),
    /// Two fifth moves make the same shape.
    #[error("{0} and {1} are twins: the symmetry of the stones makes them the same fifth move")]
    Twins(Point, Point),
    /// The fifth move is not among those shown.
    #[error("{0} is not one of the offered fifth moves")]
    NotOffered(Point),
}
