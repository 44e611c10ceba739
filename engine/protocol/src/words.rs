//! The nom parsers of single words, from which every line's parser is built, and their errors.

use std::str::FromStr;

use lianzhu_rules::{Action, ActionError, Move, PointError, RulesError, UnknownOpeningRule};
use nom::bytes::complete::{take_till1, take_while};
use nom::combinator::{map_opt, verify};
use nom::error::{ErrorKind, ParseError};
use nom::sequence::preceded;
use nom::{IResult, Parser};

/// Why a line cannot be read. Each names the word at fault.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SyntaxError {
    /// The first word is no command.
    #[error("unknown command '{0}'")]
    UnknownCommand(String),
    /// `go` has no such key.
    #[error("unknown key '{0}'")]
    UnknownKey(String),
    /// A word has no place here.
    #[error("unexpected '{0}'")]
    Unexpected(String),
    /// The line ends too early.
    #[error("{key} needs {expected}")]
    Missing {
        /// The word that lacks its value.
        key: String,
        /// What should have followed.
        expected: &'static str,
    },
    /// A value is of the wrong kind, negative or too large.
    #[error("{key} needs {expected}, not '{found}'")]
    Invalid {
        /// The word that the value belongs to.
        key: String,
        /// What should have followed.
        expected: &'static str,
        /// What did.
        found: String,
    },
    /// A word names no point.
    #[error(transparent)]
    Point(#[from] PointError),
    /// A word names no game.
    #[error(transparent)]
    Game(#[from] RulesError),
    /// A word names no opening rule.
    #[error(transparent)]
    OpeningRule(#[from] UnknownOpeningRule),
    /// A word is neither a move nor a decision.
    #[error(transparent)]
    Action(#[from] ActionError),
}

impl ParseError<&str> for SyntaxError {
    fn from_error_kind(input: &str, _: ErrorKind) -> SyntaxError {
        SyntaxError::Unexpected(input.split_whitespace().next().unwrap_or_default().to_owned())
    }

    fn append(_: &str, _: ErrorKind, other: SyntaxError) -> SyntaxError {
        other
    }
}

pub(crate) type Parsed<'a, T> = IResult<&'a str, T, SyntaxError>;

/// An error that no other branch of the grammar may recover from.
pub(crate) fn fatal(error: impl Into<SyntaxError>) -> nom::Err<SyntaxError> {
    nom::Err::Failure(error.into())
}

/// Runs a parser that must use up the line.
pub(crate) fn whole<'a, T>(
    line: &'a str,
    mut parser: impl Parser<&'a str, Output = T, Error = SyntaxError>,
) -> Result<T, SyntaxError> {
    match parser.parse(line) {
        Ok((rest, value)) if rest.trim().is_empty() => Ok(value),
        Ok((rest, _)) => Err(SyntaxError::from_error_kind(rest, ErrorKind::Eof)),
        Err(nom::Err::Error(error) | nom::Err::Failure(error)) => Err(error),
        Err(nom::Err::Incomplete(_)) => Err(SyntaxError::Unexpected(line.to_owned())),
    }
}

/// Runs a parser, and moves on past what it has read.
pub(crate) fn advance<'a, T>(
    input: &mut &'a str,
    mut parser: impl Parser<&'a str, Output = T, Error = SyntaxError>,
) -> Option<T> {
    let (rest, value) = parser.parse(input).ok()?;
    *input = rest;
    Some(value)
}

pub(crate) fn word(input: &str) -> Parsed<'_, &str> {
    preceded(take_while(char::is_whitespace), take_till1(char::is_whitespace)).parse(input)
}

/// This word, in either letter case.
pub(crate) fn keyword<'a>(name: &'static str) -> impl Fn(&'a str) -> Parsed<'a, &'a str> {
    move |input| verify(word, |found: &str| found.eq_ignore_ascii_case(name)).parse(input)
}

/// The text up to one of some keywords, or to the end of the line. Inner spaces are kept.
pub(crate) fn text_until<'a>(ends: &'static [&str]) -> impl Fn(&'a str) -> Parsed<'a, &'a str> {
    move |input| {
        let mut rest = input;
        while let Ok((after, found)) = word(rest)
            && !ends.iter().any(|end| end.eq_ignore_ascii_case(found))
        {
            rest = after;
        }
        Ok((rest, input[..input.len() - rest.len()].trim_start()))
    }
}

/// A word that reads as a `T`.
pub(crate) fn parsed<T: FromStr>(input: &str) -> Parsed<'_, T> {
    map_opt(word, |text| text.parse().ok()).parse(input)
}

/// A point or `pass`, with or without the `P@` that Cute Chess puts before it.
pub(crate) fn read_move(text: &str) -> Result<Move, PointError> {
    let plain = text.strip_prefix("P@").or_else(|| text.strip_prefix("p@")).unwrap_or(text);
    plain.parse().map_err(|_| PointError(text.to_owned()))
}

/// A move as [`read_move`] takes it, or a decision.
pub(crate) fn read_action(text: &str) -> Result<Action, ActionError> {
    read_move(text).map(Action::Play).or_else(|_| text.parse())
}

pub(crate) fn a_move(input: &str) -> Parsed<'_, Move> {
    map_opt(word, |text| read_move(text).ok()).parse(input)
}

/// The value of `key`, or an error that says what was expected of it.
pub fn read_value<T: FromStr>(
    key: &str,
    expected: &'static str,
    text: &str,
) -> Result<T, SyntaxError> {
    if text.is_empty() {
        return Err(SyntaxError::Missing { key: key.to_owned(), expected });
    }
    let invalid = || SyntaxError::Invalid { key: key.to_owned(), expected, found: text.to_owned() };
    text.to_ascii_lowercase().parse().map_err(|_| invalid())
}
