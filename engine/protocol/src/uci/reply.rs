//! What an engine says to a client.

use std::fmt;
use std::str::FromStr;

use lianzhu_rules::{Action, Move, SearchStep, TraceNode};
use nom::Parser;
use nom::branch::alt;
use nom::combinator::{opt, rest};
use nom::sequence::preceded;

use super::steps::{read_step, write_step};
use super::tree::{read_node, write_node};
use super::{Dialect, EngineOption, Info};
use crate::words::{Parsed, SyntaxError, a_move, fatal, keyword, parsed, read_action, whole, word};

/// One line from an engine.
#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    /// `id`.
    Id {
        /// `name`, `author` or `protocol`, in lower case.
        key: String,
        /// The rest of the line.
        value: String,
    },
    /// `option`.
    Option(EngineOption),
    /// `uciok` or `ugiok`.
    HelloOk,
    /// `readyok`.
    ReadyOk,
    /// `info` with fields.
    Info(Info),
    /// `info string`.
    Message(String),
    /// `info string error:`.
    Error(String),
    /// `tree size`, which comes before the nodes.
    TreeSize {
        /// The number of `tree node` lines that follow.
        nodes: usize,
        /// Whether they are all the nodes of the search.
        complete: bool,
    },
    /// `tree node`, with its number, which counts from 0 at the root.
    TreeNode(usize, TraceNode),
    /// `tree steps`, which comes after the nodes.
    TreeSteps {
        /// The number of `tree step` lines that follow.
        steps: usize,
        /// Whether they run to the end of the search.
        complete: bool,
    },
    /// `tree step`.
    TreeStep(SearchStep),
    /// `bestmove`; `None` for `bestmove none`.
    BestMove(Option<Action>),
    /// `response`.
    Response(String),
}

impl Reply {
    /// The line, in a dialect's words.
    pub fn worded(&self, dialect: Dialect) -> impl fmt::Display {
        fmt::from_fn(move |f| match self {
            Reply::Id { key, value } => write!(f, "id {key} {value}"),
            Reply::Option(option) => write!(f, "{option}"),
            Reply::HelloOk => write!(f, "{}ok", dialect.name()),
            Reply::ReadyOk => f.write_str("readyok"),
            Reply::Info(info) => write!(f, "info{}", info.fields(dialect)),
            Reply::Message(text) => write!(f, "info string {text}"),
            Reply::Error(cause) => write!(f, "info string error: {cause}"),
            Reply::TreeSize { nodes, complete } => {
                write!(f, "tree size {nodes} complete {complete}")
            }
            Reply::TreeNode(id, node) => {
                write!(f, "tree node {id}")?;
                write_node(f, node, dialect)
            }
            Reply::TreeSteps { steps, complete } => {
                write!(f, "tree steps {steps} complete {complete}")
            }
            Reply::TreeStep(step) => write_step(f, step, dialect),
            Reply::BestMove(Some(best)) => write!(f, "bestmove{}", dialect.actions(&[*best])),
            Reply::BestMove(None) => f.write_str("bestmove none"),
            Reply::Response(text) => write!(f, "response {text}"),
        })
    }

    /// Reads a line. Only a `bestmove` that names no action gives [`SyntaxError::Action`].
    pub fn read(line: &str, dialect: Dialect) -> Result<Reply, SyntaxError> {
        whole(line, |input| Reply::parse(input, dialect))
    }

    /// The expected reply in a line `bestmove P ponder Q`, which [`Reply::read`] passes over.
    pub fn ponder_in(line: &str) -> Option<Move> {
        Some(preceded((keyword("bestmove"), word, keyword("ponder")), a_move).parse(line).ok()?.1)
    }

    fn parse(input: &str, dialect: Dialect) -> Parsed<'_, Reply> {
        let (input, first) = word(input)?;
        match first.to_ascii_lowercase().as_str() {
            "id" => (word, text)
                .map(|(key, value)| Reply::Id { key: key.to_ascii_lowercase(), value })
                .parse(input),
            "option" => EngineOption::parse.map(Reply::Option).parse(input),
            "uciok" | "ugiok" => Ok(("", Reply::HelloOk)),
            "readyok" => Ok(("", Reply::ReadyOk)),
            "info" => alt((
                preceded((keyword("string"), keyword("error:")), text).map(Reply::Error),
                preceded(keyword("string"), text).map(Reply::Message),
                (|input| Info::parse(input, dialect)).map(Reply::Info),
            ))
            .parse(input),
            "tree" => alt((
                (keyword("node"), parsed, read_node).map(|(_, id, node)| Reply::TreeNode(id, node)),
                (keyword("size"), parsed, keyword("complete"), parsed, rest)
                    .map(|(_, nodes, _, complete, _)| Reply::TreeSize { nodes, complete }),
                preceded(keyword("step"), read_step).map(Reply::TreeStep),
                (keyword("steps"), parsed, keyword("complete"), parsed, rest)
                    .map(|(_, steps, _, complete, _)| Reply::TreeSteps { steps, complete }),
            ))
            .parse(input),
            "bestmove" => best_move(input),
            "response" => text.map(Reply::Response).parse(input),
            _ => Err(fatal(SyntaxError::Unexpected(first.to_owned()))),
        }
    }
}

fn text(input: &str) -> Parsed<'_, String> {
    rest.map(|text: &str| text.trim().to_owned()).parse(input)
}

/// Words after the move, such as `ponder`, are passed over.
fn best_move(input: &str) -> Parsed<'_, Reply> {
    let best = match opt(word).parse(input)?.1.unwrap_or_default() {
        none if none.eq_ignore_ascii_case("none") => None,
        text => Some(read_action(text).map_err(fatal)?),
    };
    Ok(("", Reply::BestMove(best)))
}

impl FromStr for Reply {
    type Err = SyntaxError;

    fn from_str(line: &str) -> Result<Reply, SyntaxError> {
        Reply::read(line, Dialect::Uci)
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.worded(Dialect::Uci).fmt(f)
    }
}
