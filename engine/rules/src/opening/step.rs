//! What a player may do next.

use std::fmt;

use crate::{Point, Size};

/// Where a stone may go. The squares lie about the centre, and are named by their side.
///
/// ```
/// # use lianzhu_rules::{Area, Size};
/// let size = Size::new(15, 15);
/// assert_eq!(size.points().filter(|&point| Area::Inside(5).contains(size, point)).count(), 25);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Area {
    /// The whole board.
    Anywhere,
    /// Within a square.
    Inside(u8),
    /// Beyond a square.
    Outside(u8),
}

impl Area {
    /// Whether a point of the board lies in it.
    pub fn contains(self, size: Size, point: Point) -> bool {
        let distance = point.distance(size.centre());
        match self {
            Area::Anywhere => true,
            Area::Inside(side) => distance <= side / 2,
            Area::Outside(side) => distance > side / 2,
        }
    }
}

impl fmt::Display for Area {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Area::Anywhere => f.write_str("anywhere"),
            Area::Inside(1) => f.write_str("on the centre"),
            Area::Inside(side) => write!(f, "inside the central {side}x{side} square"),
            Area::Outside(side) => write!(f, "outside the central {side}x{side} square"),
        }
    }
}

/// What a player may do next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// Place a stone of the colour that is to move.
    Stone(Area),
    /// Swap, or keep.
    Swap,
    /// Swap, keep, or place two more stones.
    SwapOrMore,
    /// Swap, keep, or offer so many fifth moves.
    SwapOrOffer(u8),
    /// Declare a number of fifth moves, from 1 to this.
    Declare(u8),
    /// Offer so many fifth moves.
    Offer(u8),
    /// Keep one of the offered fifth moves.
    Choose,
    /// Nothing: the game has ended.
    Over,
}

impl Step {
    /// The kinds of word that it allows, as the protocol names them.
    pub fn kinds(self) -> &'static [&'static str] {
        match self {
            Step::Stone(_) => &["stone"],
            Step::Swap => &["swap", "keep"],
            Step::SwapOrMore => &["swap", "keep", "more"],
            Step::SwapOrOffer(_) => &["swap", "keep", "offer"],
            Step::Declare(_) => &["declare"],
            Step::Offer(_) => &["offer"],
            Step::Choose => &["choose"],
            Step::Over => &[],
        }
    }
}

/// What is due, to follow "needs".
impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Step::Stone(Area::Anywhere) => f.write_str("a stone"),
            Step::Stone(area) => write!(f, "a stone {area}"),
            Step::Swap => f.write_str("swap or keep"),
            Step::SwapOrMore => f.write_str("swap, keep or more"),
            Step::SwapOrOffer(count) => write!(f, "swap, keep or an offer of {count} fifth moves"),
            Step::Declare(most) => write!(f, "declare:N, with N from 1 to {most}"),
            Step::Offer(1) => f.write_str("an offer of 1 fifth move"),
            Step::Offer(count) => write!(f, "an offer of {count} fifth moves"),
            Step::Choose => f.write_str("the choice of an offered fifth move"),
            Step::Over => f.write_str("nothing, since the game is over"),
        }
    }
}
