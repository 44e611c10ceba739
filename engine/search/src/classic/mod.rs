//! The textbook algorithms. They play on the plain rules, and are written to be read.

mod alphabeta;
mod deepening;
mod heuristic;
mod minimax;
mod random;
mod recorder;
mod walk;

pub(crate) use alphabeta::AlphaBeta;
pub(crate) use heuristic::Heuristic;
pub(crate) use minimax::Minimax;
pub(crate) use random::Random;
