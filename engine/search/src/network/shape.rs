//! The shapes that a network can have, and their names.

use std::fmt;
use std::str::FromStr;

use lianzhu_rules::{Point, Size};

use super::{CHANNELS, DEEP_HIDDEN, HIDDEN, RANGE_OUTPUTS, SECOND};

/// The most banks of [`CHANNELS`] that a network has.
pub const MAX_BANKS: usize = 4;
/// No pool has a larger number than this.
pub const MAX_POOLS: usize = 1024;
/// No point is in more pools than this.
pub const MAX_POOLS_OF_POINT: usize = 9;

/// What a name may have between its channels and its pools, in order.
const ADDITIONS: [&str; 4] = ["stones", "diagonals", "knights", "deep"];

/// How wide and deep a network is, and how its points meet. It is written as `64`, `32+stones` or
/// `32+stones+deep+lines`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The channels, in banks of [`CHANNELS`].
    banks: usize,
    sees_stones: bool,
    sees_diagonals: bool,
    sees_knights: bool,
    is_deep: bool,
    pooling: Option<Pooling>,
}

/// Which points share a pool.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Pooling {
    /// Each square of 2x2 points, overlapping.
    #[strum(serialize = "2x2")]
    Squares,
    /// Each point with its eight neighbours.
    #[strum(serialize = "3x3")]
    Neighbours,
    /// Squares of 5x5 points that tile the board.
    Regions,
    /// Each row, column and diagonal.
    Lines,
}

/// Text that names no shape.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "unknown shape '{0}': expected 32, 64, 96 or 128, perhaps with any of +stones, +diagonals, +knights and +deep in that order, and then +2x2, +3x3, +regions or +lines"
)]
pub struct ShapeError(String);

impl Shape {
    /// 32 channels and no pools: the shape of every file of version 1.
    pub const PLAIN: Shape = Shape {
        banks: 1,
        sees_stones: false,
        sees_diagonals: false,
        sees_knights: false,
        is_deep: false,
        pooling: None,
    };

    /// The channels, in banks of [`CHANNELS`].
    #[inline]
    pub fn banks(self) -> usize {
        self.banks
    }

    /// Whether stones have features, as empty points do.
    #[inline]
    pub fn sees_stones(self) -> bool {
        self.sees_stones
    }

    /// Whether diagonals have other words than rows and columns.
    #[inline]
    pub fn sees_diagonals(self) -> bool {
        self.sees_diagonals
    }

    /// Whether a point has a fifth word, for the stones a knight's move away.
    #[inline]
    pub fn sees_knights(self) -> bool {
        self.sees_knights
    }

    /// Whether it has a wider hidden layer and a second one, and gives a range beside the value.
    #[inline]
    pub fn is_deep(self) -> bool {
        self.is_deep
    }

    /// The units of the first hidden layer.
    #[inline]
    pub fn hidden(self) -> usize {
        if self.is_deep { DEEP_HIDDEN } else { HIDDEN }
    }

    /// The units of all hidden layers, each of which feeds the outputs.
    #[inline]
    pub fn units(self) -> usize {
        if self.is_deep { DEEP_HIDDEN + SECOND } else { HIDDEN }
    }

    /// The value, and perhaps the ends of its range.
    #[inline]
    pub fn outputs(self) -> usize {
        if self.is_deep { 1 + RANGE_OUTPUTS } else { 1 }
    }

    /// The pools, if it has any.
    #[inline]
    pub fn pooling(self) -> Option<Pooling> {
        self.pooling
    }
}

impl Pooling {
    /// The numbers of the pools that a point is in. Squares may hang over the board's edge.
    pub fn pools_of(self, point: Point) -> impl Iterator<Item = usize> {
        // Odd, so that the pools of a column do not compete for one set of the processor's cache.
        const STRIDE: usize = Size::MAX_SIDE as usize + 3;
        let (col, row) = (usize::from(point.col), usize::from(point.row));
        (0..self.pools_of_point()).map(move |nth| match self {
            Pooling::Squares => (row + nth / 2) * STRIDE + col + nth % 2,
            Pooling::Neighbours => (row + nth / 3) * STRIDE + col + nth % 3,
            Pooling::Regions => row / 5 * STRIDE + col / 5,
            Pooling::Lines => 2 * STRIDE * nth + [row, col, col + STRIDE - row, col + row][nth],
        })
    }

    /// How many pools each point is in.
    #[inline]
    pub fn pools_of_point(self) -> usize {
        match self {
            Pooling::Regions => 1,
            Pooling::Squares | Pooling::Lines => 4,
            Pooling::Neighbours => 9,
        }
    }

    /// Sums over pools are divided by 2 to this power, so that each pooling gives numbers of one size.
    #[inline]
    pub fn shift(self) -> u32 {
        2 + self.pools_of_point().ilog2()
    }
}

impl FromStr for Shape {
    type Err = ShapeError;

    fn from_str(text: &str) -> Result<Shape, ShapeError> {
        let unknown = || ShapeError(text.to_owned());
        let mut parts = text.split('+').peekable();
        let channels = parts.next().unwrap_or_default();
        let banks = (1..=MAX_BANKS).find(|banks| channels.parse() == Ok(banks * CHANNELS));
        let [sees_stones, sees_diagonals, sees_knights, is_deep] =
            ADDITIONS.map(|name| parts.next_if_eq(&name).is_some());
        let pooling = parts.next().map(str::parse).transpose().map_err(|_| unknown())?;
        match (banks, parts.next()) {
            (Some(banks), None) => {
                Ok(Shape { banks, sees_stones, sees_diagonals, sees_knights, is_deep, pooling })
            }
            _ => Err(unknown()),
        }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.banks * CHANNELS)?;
        let has = [self.sees_stones, self.sees_diagonals, self.sees_knights, self.is_deep];
        for (name, _) in ADDITIONS.into_iter().zip(has).filter(|&(_, has)| has) {
            write!(f, "+{name}")?;
        }
        self.pooling.iter().try_for_each(|pooling| write!(f, "+{pooling}"))
    }
}
