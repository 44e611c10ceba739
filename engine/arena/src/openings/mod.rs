//! Positions to start games from.

mod random;

pub use random::{random_opening, short_length};
