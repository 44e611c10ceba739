//! The `pattern` evaluator's weights: their layout, their file, and the features that they weigh.
//!
//! For each side, an empty point has a class in each of four directions. Their order does not
//! matter, which leaves 3,876 *combinations*, each with four weights (see [`Term`]). A position's
//! value is a sum over its empty points, plus a *tempo* weight for the strongest threat of each
//! side. A move's score is that of its point, plus a *halo* weight for where it lies from each of
//! the last two stones.

mod weights;

pub use weights::Weights;

use lianzhu_rules::{Point, Rules, Side};

use crate::class::Class;

/// The classes that one line can have.
pub const CLASSES: usize = 16;
/// The ways to choose four classes, with repeats and without order.
pub const COMBINATIONS: usize = 3876;
/// Value weights to one unit of a score's estimate.
pub const VALUE_UNITS: i32 = 8;
/// Move-score weights to a factor of e in a move's probability.
pub const SCORE_UNITS: i32 = 8;
/// How far a halo reaches from its stone.
pub(crate) const HALO_REACH: usize = 4;

/// Where the tempo weights start among a side's weights.
pub const TEMPO_START: usize = 4 * COMBINATIONS;
/// Where the halo weights start. They are never negative.
pub const HALO_START: usize = TEMPO_START + 64;
/// The offsets in a halo, up to symmetry.
const HALO_OFFSETS: usize = (HALO_REACH + 1) * (HALO_REACH + 2) / 2;
/// The number of halo weights.
pub const HALO_WEIGHTS: usize = 2 * HALO_OFFSETS;
/// The number of weights for one side.
pub const WEIGHTS_PER_SIDE: usize = HALO_START + HALO_WEIGHTS;

/// The four weights of a side's combination at an empty point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Term {
    /// Added to the value when this side is to move.
    Moving,
    /// Added to the value, which is always the mover's, when the other side is to move.
    Waiting,
    /// Added to this side's score for a move there.
    Attack,
    /// Added to the other side's score for a move there.
    Defend,
}

impl Term {
    /// All four, in the order of their weights.
    pub const ALL: [Term; 4] = [Term::Moving, Term::Waiting, Term::Attack, Term::Defend];
}

/// The sides with weights of their own: 2 where the rules tell them apart, else 1.
pub fn sides(rules: Rules) -> usize {
    1 + usize::from(rules.has_fouls(Side::Black))
}

/// The place of a combination's weight among a side's weights.
pub const fn term_index(term: Term, combination: usize) -> usize {
    term as usize * COMBINATIONS + combination
}

/// The classes of every combination, ascending, in the order of their numbers.
pub fn combinations() -> impl Iterator<Item = [usize; 4]> {
    (0..CLASSES).flat_map(|d| {
        (0..=d).flat_map(move |c| (0..=c).flat_map(move |b| (0..=b).map(move |a| [a, b, c, d])))
    })
}

/// The combination of a point with no stone or edge in sight. Its weights are all 0, which lets
/// one table serve every board size.
pub fn quiet_combination() -> usize {
    combination([Class::OpenOne; 4])
}

/// The place of a point's classes in [`combinations`].
#[inline]
pub(crate) fn combination(classes: [Class; 4]) -> usize {
    let mut classes = classes.map(|class| class as usize);
    for (low, high) in [(0, 1), (2, 3), (0, 2), (1, 3), (1, 2)] {
        let least = classes[low].min(classes[high]);
        classes[high] = classes[low].max(classes[high]);
        classes[low] = least;
    }
    let [a, b, c, d] = classes;
    a + b * (b + 1) / 2 + c * (c + 1) * (c + 2) / 6 + d * (d + 1) * (d + 2) * (d + 3) / 24
}

pub(crate) fn tempo_index(own_level: usize, other_level: usize) -> usize {
    TEMPO_START + 8 * own_level + other_level
}

/// A point's halo weights for the last two stones, counting from the first halo weight.
#[inline]
pub(crate) fn halos(recent: [Option<Point>; 2], point: Point) -> [Option<usize>; 2] {
    let halo = |age: usize| {
        let stone = recent[age]?;
        halo_index(age, stone.col.abs_diff(point.col).into(), stone.row.abs_diff(point.row).into())
    };
    [halo(0), halo(1)]
}

/// `age` is 0 for the last stone and 1 for the one before it.
#[inline]
pub(crate) fn halo_index(age: usize, columns: usize, rows: usize) -> Option<usize> {
    let (far, near) = (columns.max(rows), columns.min(rows));
    (far <= HALO_REACH).then(|| age * HALO_OFFSETS + far * (far + 1) / 2 + near)
}
