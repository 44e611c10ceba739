//! What a player can do with a turn: a move, or one of the decisions of an opening rule.

use std::fmt;
use std::str::FromStr;

use crate::{Move, Point, PointError};

/// What a player does when it is their turn. Each is one word.
///
/// ```
/// # use lianzhu_rules::{Action, Move};
/// assert_eq!("Declare:3".parse(), Ok(Action::Declare(3)));
/// assert_eq!("pass".parse::<Action>().unwrap().played(), Some(Move::Pass));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// Makes the next move on the board, or keeps that one of the offered fifth moves.
    Play(Move),
    /// Exchanges the players' colours.
    Swap,
    /// Lets a chance to swap go by.
    Keep,
    /// Swap2's third choice: to place two more stones.
    More,
    /// Says how many fifth moves will be offered.
    Declare(u8),
    /// Shows the fifth moves.
    Offer(Offer),
}

impl Action {
    /// The move, unless this is a decision.
    pub fn played(self) -> Option<Move> {
        match self {
            Action::Play(next) => Some(next),
            _ => None,
        }
    }
}

impl From<Move> for Action {
    fn from(next: Move) -> Action {
        Action::Play(next)
    }
}

impl From<Point> for Action {
    fn from(point: Point) -> Action {
        Action::Play(point.into())
    }
}

/// The fifth moves that Black shows, in the order given.
///
/// ```
/// # use lianzhu_rules::{Action, Offer, Point};
/// let offer = Offer::new(&[Point::new(6, 8), Point::new(9, 8)]).unwrap();
/// assert_eq!(Action::Offer(offer).to_string(), "offer:g9,j9");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Offer {
    points: [Point; Offer::MAX],
    count: u8,
}

impl Offer {
    /// The most that any rule asks for.
    pub const MAX: usize = 12;

    /// `None` for no points, or too many.
    pub fn new(offered: &[Point]) -> Option<Offer> {
        let mut points = [*offered.first()?; Offer::MAX];
        points.get_mut(..offered.len())?.copy_from_slice(offered);
        Some(Offer { points, count: offered.len() as u8 })
    }

    /// The points.
    pub fn points(&self) -> &[Point] {
        &self.points[..self.count.into()]
    }
}

/// Text that names no action.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ActionError {
    /// It is no decision, and no move either.
    #[error(transparent)]
    Point(#[from] PointError),
    /// `declare` lacks its number.
    #[error("'{0}' needs the number of fifth moves, as in declare:2")]
    Declare(String),
    /// `offer` has no points, or more than any rule asks for.
    #[error("'{0}' needs 1 to 12 fifth moves, as in offer:g9,j9")]
    Offer(String),
}

impl FromStr for Action {
    type Err = ActionError;

    fn from_str(text: &str) -> Result<Action, ActionError> {
        let (name, value) = text.split_once(':').unwrap_or((text, ""));
        if name.eq_ignore_ascii_case("declare") {
            let count = value.parse().map_err(|_| ActionError::Declare(text.to_owned()))?;
            return Ok(Action::Declare(count));
        }
        if name.eq_ignore_ascii_case("offer") {
            let points = value.split_terminator(',').map(str::parse);
            let offer = Offer::new(&points.collect::<Result<Vec<Point>, _>>()?);
            return offer.map(Action::Offer).ok_or_else(|| ActionError::Offer(text.to_owned()));
        }
        Ok(match text.to_ascii_lowercase().as_str() {
            "swap" => Action::Swap,
            "keep" => Action::Keep,
            "more" => Action::More,
            _ => Action::Play(text.parse()?),
        })
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Action::Play(next) => next.fmt(f),
            Action::Swap => f.pad("swap"),
            Action::Keep => f.pad("keep"),
            Action::More => f.pad("more"),
            Action::Declare(count) => f.pad(&format!("declare:{count}")),
            Action::Offer(offer) => {
                let points: Vec<String> = offer.points().iter().map(Point::to_string).collect();
                f.pad(&format!("offer:{}", points.join(",")))
            }
        }
    }
}
