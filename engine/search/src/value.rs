//! Values inside a search: estimates near 0, and wins and losses far from it, by distance.

use lianzhu_rules::{Bound, Score};

/// A position's worth to the side to move, in the units of [`Score::Estimate`].
pub type Value = i32;

/// Above every value.
pub const INFINITY: Value = 31_000;
const WIN: Value = 30_000;
/// Values this far from 0 are proven wins and losses.
pub const PROVEN: Value = 28_000;
/// A win that is all but certain, though not every defence has been refuted.
pub const ALL_BUT_WON: Value = 9_000;
/// No evaluator goes further from 0.
pub const MAX_ESTIMATE: Value = 6_000;

/// The value of winning at this distance from the root. Sooner is better.
#[inline]
pub const fn win_at(ply: usize) -> Value {
    WIN - ply as Value
}

/// The value of losing at this distance from the root. Later is better.
#[inline]
pub const fn loss_at(ply: usize) -> Value {
    -win_at(ply)
}

/// The distance of a proven win or loss from the root.
#[inline]
pub const fn distance(value: Value) -> usize {
    (WIN - value.abs()) as usize
}

/// How the value that a search found with this window relates to the true one.
#[inline]
pub fn bound(value: Value, alpha: Value, beta: Value) -> Bound {
    match value {
        _ if value >= beta => Bound::Lower,
        _ if value <= alpha => Bound::Upper,
        _ => Bound::Exact,
    }
}

/// A table outlives the root, so it counts distances from the position itself.
#[inline]
pub fn to_table(value: Value, ply: usize) -> i16 {
    (if value.abs() >= PROVEN { value + value.signum() * ply as Value } else { value }) as i16
}

#[inline]
pub fn from_table(stored: i16, ply: usize) -> Value {
    let value = Value::from(stored);
    if value.abs() >= PROVEN { value - value.signum() * ply as Value } else { value }
}

pub fn to_score(value: Value) -> Score {
    match value {
        PROVEN.. => Score::Win(distance(value) as u32),
        _ if value <= -PROVEN => Score::Loss(distance(value) as u32),
        _ => Score::Estimate(value),
    }
}

/// The score to give when a win or loss was found but may not be claimed.
pub fn to_estimate(value: Value) -> Score {
    Score::Estimate(value.clamp(-ALL_BUT_WON, ALL_BUT_WON))
}
