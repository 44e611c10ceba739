//! What an engine says to a Gomocup manager.

use std::fmt;
use std::str::FromStr;

use nom::Parser;
use nom::bytes::complete::{take, take_till, take_while1};
use nom::character::complete::{char, multispace0};
use nom::combinator::{map_opt, opt, rest};
use nom::multi::{many0, many1};
use nom::sequence::{delimited, terminated};

use super::{Xy, comma};
use crate::words::{Parsed, SyntaxError, whole, word};

/// One line from an engine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// `OK`.
    Ok,
    /// A move.
    Move(Xy),
    /// `SUGGEST`: a move that the engine makes only once the manager has answered `PLAY`.
    Suggest(Xy),
    /// The answer to `ABOUT`: keys and values.
    About(Vec<(String, String)>),
    /// `MESSAGE`, for the user.
    Message(String),
    /// `DEBUG`, for the engine's author.
    Debug(String),
    /// `ERROR`: the command was understood, and refused.
    Error(String),
    /// `UNKNOWN`: the command was not understood.
    Unknown(String),
    /// `FORBID`: Black's fouls.
    Forbid(Vec<Xy>),
}

fn pair(input: &str) -> Parsed<'_, (String, String)> {
    let key = take_while1(|c: char| c.is_alphanumeric() || c == '_');
    let value = delimited((multispace0, char('"')), take_till(|c| c == '"'), char('"'));
    (delimited(multispace0, key, (multispace0, char('='))), terminated(value, opt(comma)))
        .map(|(key, value): (&str, &str)| (key.to_ascii_lowercase(), value.to_owned()))
        .parse(input)
}

fn forbidden(input: &str) -> Parsed<'_, Vec<Xy>> {
    let digits = || map_opt(take(2usize), |text: &str| text.parse().ok());
    let point = (digits(), digits()).map(|(x, y)| Xy(x, y));
    delimited(multispace0, many0(point), char('.')).parse(input)
}

impl FromStr for Reply {
    type Err = SyntaxError;

    fn from_str(line: &str) -> Result<Reply, SyntaxError> {
        let (input, first) = word(line).unwrap_or_default();
        let text = || input.trim().to_owned();
        match first.to_ascii_lowercase().as_str() {
            "ok" => Ok(Reply::Ok),
            "message" => Ok(Reply::Message(text())),
            "debug" => Ok(Reply::Debug(text())),
            "error" => Ok(Reply::Error(text())),
            "unknown" => Ok(Reply::Unknown(text())),
            "suggest" => whole(input, Xy::parse).map(Reply::Suggest),
            "forbid" => whole(input, forbidden).map(Reply::Forbid),
            _ => whole(line, Xy::parse.map(Reply::Move))
                .or_else(|_| whole(line, terminated(many1(pair), rest).map(Reply::About))),
        }
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Reply::Ok => f.write_str("OK"),
            Reply::Move(point) => write!(f, "{point}"),
            Reply::Suggest(point) => write!(f, "SUGGEST {point}"),
            Reply::About(pairs) => {
                let pairs = pairs.iter().map(|(key, value)| format!("{key}=\"{value}\""));
                f.write_str(&pairs.collect::<Vec<_>>().join(", "))
            }
            Reply::Message(text) => write!(f, "MESSAGE {text}"),
            Reply::Debug(text) => write!(f, "DEBUG {text}"),
            Reply::Error(text) => write!(f, "ERROR {text}"),
            Reply::Unknown(text) => write!(f, "UNKNOWN {text}"),
            Reply::Forbid(points) => {
                f.write_str("FORBID ")?;
                points.iter().try_for_each(|Xy(x, y)| write!(f, "{x:02}{y:02}"))?;
                f.write_str(".")
            }
        }
    }
}
