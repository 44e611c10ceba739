//! Positions to start games from.

mod balanced;
mod random;

pub use balanced::{Balancer, Recipe};
pub use random::{random_opening, short_length};
