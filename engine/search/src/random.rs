//! `random`: any point that is not a foul.

use lianzhu_rules::Move;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

pub(crate) fn choose(moves: &[Move], seed: u64) -> Move {
    moves[Xoshiro256PlusPlus::seed_from_u64(seed).random_range(0..moves.len())]
}
