//! The response to `query terms`: an evaluator's value, taken apart.

use std::fmt;

use lianzhu_rules::{Breakdown, Term};
use nom::Parser;
use nom::combinator::{map_opt, opt, rest};
use nom::multi::many0;
use nom::sequence::preceded;

use super::Dialect;
use super::steps::decimal;
use crate::words::{SyntaxError, a_move, keyword, parsed, whole, word};

/// What follows `response`. Fields that a later version adds at the end are passed over.
pub fn read_breakdown(response: &str) -> Result<Breakdown, SyntaxError> {
    let counts = preceded(keyword("counts"), (parsed, parsed)).map(|(own, other)| [own, other]);
    let term = (preceded(keyword("term"), word), decimal, opt(counts))
        .map(|(name, worth, counts)| Term { name: name.to_owned(), counts, worth });
    let points =
        |name| many0(preceded(keyword(name), (map_opt(a_move, |next| next.point()), parsed)));
    let value = preceded(keyword("value"), parsed);
    let fields = (word, value, many0(term), points("stone"), points("move"), rest);
    let breakdown = fields.map(|(evaluator, value, terms, stones, moves, _)| Breakdown {
        evaluator: evaluator.to_owned(),
        value,
        terms,
        stones,
        moves,
    });
    whole(response, breakdown)
}

impl Dialect {
    /// What follows `response`.
    pub fn breakdown(self, breakdown: &Breakdown) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            write!(f, "{} value {}", breakdown.evaluator, breakdown.value)?;
            for Term { name, counts, worth } in &breakdown.terms {
                write!(f, " term {name} {worth}")?;
                if let Some([own, other]) = counts {
                    write!(f, " counts {own} {other}")?;
                }
            }
            for (name, points) in [("stone", &breakdown.stones), ("move", &breakdown.moves)] {
                for &(point, worth) in points {
                    write!(f, " {name}{} {worth}", self.moves(&[point.into()]))?;
                }
            }
            Ok(())
        })
    }
}
