//! The `tree` lines: the search tree, one node a line.

use std::fmt;

use lianzhu_rules::{Score, TraceDetail, TraceNode};
use nom::Parser;
use nom::branch::alt;
use nom::combinator::{opt, rest};
use nom::multi::many0;
use nom::sequence::preceded;

use super::{Dialect, field};
use crate::words::{Parsed, a_move, keyword, parsed};

/// A node's worth to the side to move at the root, with wins and losses in plies from there.
pub(super) fn read_value(input: &str) -> Parsed<'_, Score> {
    alt((
        preceded(keyword("cp"), parsed).map(Score::Estimate),
        preceded(keyword("win"), parsed).map(Score::Win),
        preceded(keyword("loss"), parsed).map(Score::Loss),
        keyword("draw").map(|_| Score::Draw),
    ))
    .parse(input)
}

pub(super) fn value_words(value: Score) -> String {
    match value {
        Score::Estimate(cp) => format!("cp {cp}"),
        Score::Win(plies) => format!("win {plies}"),
        Score::Loss(plies) => format!("loss {plies}"),
        Score::Draw => "draw".to_owned(),
    }
}

/// What follows `tree node N`. Fields that a later version adds at the end are passed over.
pub(super) fn read_node(input: &str) -> Parsed<'_, TraceNode> {
    let from = (preceded(keyword("parent"), parsed), preceded(keyword("move"), a_move));
    (opt(from), alt((minimax, alpha_beta, mcts)), rest)
        .map(|(from, detail, _)| TraceNode { from, detail })
        .parse(input)
}

pub(super) fn write_node(
    f: &mut fmt::Formatter<'_>,
    node: &TraceNode,
    dialect: Dialect,
) -> fmt::Result {
    if let Some((parent, played)) = node.from {
        write!(f, " parent {parent} move{}", dialect.moves(&[played]))?;
    }
    match &node.detail {
        TraceDetail::Minimax { value } => {
            f.write_str(" minimax")?;
            field(f, "value", value.map(value_words))
        }
        TraceDetail::AlphaBeta { value, alpha, beta, pruned, from_table } => {
            f.write_str(" alphabeta")?;
            field(f, "value", value.map(|(value, _)| value_words(value)))?;
            field(f, "bound", value.map(|(_, bound)| bound))?;
            field(f, "alpha", alpha.map(value_words))?;
            field(f, "beta", beta.map(value_words))?;
            field(f, "table", from_table.then_some(true))?;
            if pruned.is_empty() { Ok(()) } else { write!(f, " pruned{}", dialect.moves(pruned)) }
        }
        TraceDetail::Mcts { visits, win_rate, exploration, proven } => {
            write!(f, " mcts visits {visits} mean {win_rate:.4} bonus {exploration:.4}")?;
            field(f, "proven", *proven)
        }
    }
}

fn minimax(input: &str) -> Parsed<'_, TraceDetail> {
    preceded(keyword("minimax"), opt(preceded(keyword("value"), read_value)))
        .map(|value| TraceDetail::Minimax { value })
        .parse(input)
}

fn alpha_beta(input: &str) -> Parsed<'_, TraceDetail> {
    let named = |name| preceded(keyword(name), read_value);
    let (input, _) = keyword("alphabeta")(input)?;
    let (input, value) = opt((named("value"), preceded(keyword("bound"), parsed))).parse(input)?;
    let (input, (alpha, beta)) = (opt(named("alpha")), opt(named("beta"))).parse(input)?;
    let (input, table) = opt(preceded(keyword("table"), parsed)).parse(input)?;
    let (input, pruned) = opt(preceded(keyword("pruned"), many0(a_move))).parse(input)?;
    let pruned = pruned.unwrap_or_default();
    Ok((
        input,
        TraceDetail::AlphaBeta { value, alpha, beta, pruned, from_table: table == Some(true) },
    ))
}

fn mcts(input: &str) -> Parsed<'_, TraceDetail> {
    let (input, visits) = preceded((keyword("mcts"), keyword("visits")), parsed).parse(input)?;
    let (input, win_rate) = preceded(keyword("mean"), parsed).parse(input)?;
    let (input, exploration) = preceded(keyword("bonus"), parsed).parse(input)?;
    let (input, proven) = opt(preceded(keyword("proven"), parsed)).parse(input)?;
    Ok((input, TraceDetail::Mcts { visits, win_rate, exploration, proven }))
}
