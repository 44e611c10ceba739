//! The lines of the Gomocup (Piskvork) protocol, with Yixin-Board's extensions.

mod command;
mod reply;

use std::fmt;

use lianzhu_rules::{Move, Size, Variant};
use nom::Parser;
use nom::character::complete::{char, i64, multispace0};
use nom::sequence::{preceded, separated_pair};

pub use command::{Command, Owner};
pub use reply::Reply;

use crate::words::Parsed;

/// The `time_left` that means no limit.
pub const UNLIMITED: i64 = i32::MAX as i64;

/// A point as it is sent: from the top left, counting from 0, and not yet checked against a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Xy(pub i64, pub i64);

impl Xy {
    /// How the engines that can pass write it.
    pub const PASS: Xy = Xy(-1, -1);

    /// A move on a board of this size.
    pub fn of(played: Move, size: Size) -> Xy {
        played.point().map_or(Xy::PASS, |point| {
            let (x, y) = size.to_top_left(point);
            Xy(x.into(), y.into())
        })
    }

    /// The move, unless it is off the board.
    pub fn on(self, size: Size) -> Option<Move> {
        let point = size.from_top_left(self.0, self.1).map(Move::Place);
        point.or((self == Xy::PASS).then_some(Move::Pass))
    }

    fn parse(input: &str) -> Parsed<'_, Xy> {
        separated_pair(number, comma, number).map(|(x, y)| Xy(x, y)).parse(input)
    }
}

impl fmt::Display for Xy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.0, self.1)
    }
}

fn number(input: &str) -> Parsed<'_, i64> {
    preceded(multispace0, i64).parse(input)
}

fn comma(input: &str) -> Parsed<'_, char> {
    preceded(multispace0, char(',')).parse(input)
}

/// A variant's number in `INFO rule`.
pub fn rule_of(variant: Variant) -> u32 {
    match variant {
        Variant::Freestyle => 0,
        Variant::Standard => 1,
        Variant::Renju => 4,
        Variant::CaroOverline => 8,
        Variant::Caro => 9,
    }
}

/// The variant for a mask of 1 (exactly five), 4 (renju) and 8 (caro). There is none for a
/// continuous game (2), or for bits that have no meaning.
pub fn variant_of(rule: u32) -> Option<Variant> {
    // Renju says itself what an overline does, so "exactly five" adds nothing to it.
    let rule = if rule == 5 { 4 } else { rule };
    Variant::ALL.into_iter().find(|&variant| rule_of(variant) == rule)
}
