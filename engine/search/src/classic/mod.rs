//! The textbook algorithms. They play on the plain rules, and are written to be read.

pub(crate) mod alphabeta;
mod deepening;
pub(crate) mod heuristic;
pub(crate) mod minimax;
mod moves;
mod node;
mod position;
pub(crate) mod random;
mod recorder;
