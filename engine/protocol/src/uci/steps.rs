//! The `tree step` lines: what a search did, one step a line.

use std::fmt;

use lianzhu_rules::{ResultSource, SearchStep, StepKind, Weighed};
use nom::Parser;
use nom::branch::alt;
use nom::combinator::{opt, rest, verify};
use nom::multi::many0;
use nom::sequence::preceded;

use super::tree::{read_value, value_words};
use super::{Dialect, field};
use crate::words::{Parsed, a_move, keyword, parsed};

/// What follows `tree step`. Fields that a later version adds at the end are passed over.
pub(super) fn read_step(input: &str) -> Parsed<'_, SearchStep> {
    (parsed, alt((depth_first, simulation)), rest)
        .map(|(node, kind, _)| SearchStep { node, kind })
        .parse(input)
}

pub(super) fn write_step(
    f: &mut fmt::Formatter<'_>,
    step: &SearchStep,
    dialect: Dialect,
) -> fmt::Result {
    write!(f, "tree step {} ", step.node)?;
    match &step.kind {
        StepKind::Enter => f.write_str("enter"),
        StepKind::Return { value, bound, by } => {
            write!(f, "return {} bound {bound} by {by}", value_words(*value))
        }
        StepKind::Update { best, alpha, beta } => {
            write!(f, "update {}", value_words(*best))?;
            field(f, "alpha", alpha.map(value_words))?;
            field(f, "beta", beta.map(value_words))
        }
        StepKind::Cutoff { because } => write!(f, "cutoff because {because}"),
        StepKind::Iteration => f.write_str("iteration"),
        StepKind::Select { chosen, among } => {
            write!(f, "select{} among", dialect.moves(&[*chosen]))?;
            among.iter().try_for_each(|Weighed { next, mean, bonus }| {
                write!(f, "{} {mean:.4} {bonus:.4}", dialect.moves(&[*next]))
            })
        }
        StepKind::Expand { prior } => {
            f.write_str("expand")?;
            field(f, "prior", prior.map(|prior| format!("{prior:.4}")))
        }
        StepKind::Judge { result, by } => {
            write!(f, "judge {result:.4} by ")?;
            match by {
                ResultSource::Proof => f.write_str("proof"),
                ResultSource::Network => f.write_str("network"),
                ResultSource::Playout(moves) => write!(f, "playout{}", dialect.moves(moves)),
            }
        }
        StepKind::Backup { visits, mean, proven } => {
            write!(f, "backup visits {visits} mean {mean:.4}")?;
            field(f, "proven", *proven)
        }
    }
}

fn depth_first(input: &str) -> Parsed<'_, StepKind> {
    let value = |name| preceded(keyword(name), read_value);
    let returned =
        (value("return"), preceded(keyword("bound"), parsed), preceded(keyword("by"), parsed));
    alt((
        keyword("enter").map(|_| StepKind::Enter),
        returned.map(|(value, bound, by)| StepKind::Return { value, bound, by }),
        (value("update"), opt(value("alpha")), opt(value("beta")))
            .map(|(best, alpha, beta)| StepKind::Update { best, alpha, beta }),
        preceded((keyword("cutoff"), keyword("because")), parsed)
            .map(|because| StepKind::Cutoff { because }),
    ))
    .parse(input)
}

fn simulation(input: &str) -> Parsed<'_, StepKind> {
    let named = |name| preceded(keyword(name), decimal);
    let weighed =
        (a_move, decimal, decimal).map(|(next, mean, bonus)| Weighed { next, mean, bonus });
    let source = alt((
        keyword("proof").map(|_| ResultSource::Proof),
        keyword("network").map(|_| ResultSource::Network),
        preceded(keyword("playout"), many0(a_move)).map(ResultSource::Playout),
    ));
    let visits = preceded((keyword("backup"), keyword("visits")), parsed);
    alt((
        keyword("iteration").map(|_| StepKind::Iteration),
        (preceded(keyword("select"), a_move), preceded(keyword("among"), many0(weighed)))
            .map(|(chosen, among)| StepKind::Select { chosen, among }),
        preceded(keyword("expand"), opt(named("prior"))).map(|prior| StepKind::Expand { prior }),
        (named("judge"), preceded(keyword("by"), source))
            .map(|(result, by)| StepKind::Judge { result, by }),
        (visits, named("mean"), opt(preceded(keyword("proven"), parsed)))
            .map(|(visits, mean, proven)| StepKind::Backup { visits, mean, proven }),
    ))
    .parse(input)
}

pub(super) fn decimal(input: &str) -> Parsed<'_, f64> {
    verify(parsed, |number: &f64| number.is_finite()).parse(input)
}
