//! The `info` line: what a search has found so far.

use std::fmt;

use lianzhu_rules::Move;
use nom::Parser;
use nom::branch::alt;
use nom::combinator::opt;
use nom::multi::many0;
use nom::sequence::preceded;

use super::{Dialect, field};
use crate::words::{Parsed, a_move, keyword, parsed, word, word_enum};

/// A position's worth to the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// An estimate.
    Cp(i32),
    /// A proven win in this many of its own moves, or a loss if negative. UGI counts plies on the
    /// wire; the [`Client`](crate::Client) turns those into moves.
    Mate(i32),
}

impl Score {
    /// A mate in this many plies, negative for a loss, counted in the mover's own moves.
    pub fn mate_in_plies(plies: i32) -> Score {
        Score::Mate(plies / 2 + plies % 2)
    }

    /// The expected result from 0 to 1: `1 / (1 + exp(-cp / 200))`.
    pub fn win_rate(self) -> f64 {
        match self {
            Score::Cp(cp) => 1.0 / (1.0 + (-f64::from(cp) / 200.0).exp()),
            Score::Mate(moves) => f64::from(moves > 0),
        }
    }

    fn parse(input: &str) -> Parsed<'_, Score> {
        let cp = preceded(keyword("cp"), parsed).map(Score::Cp);
        alt((cp, preceded(keyword("mate"), parsed).map(Score::Mate))).parse(input)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Score::Cp(cp) => write!(f, "cp {cp}"),
            Score::Mate(moves) => write!(f, "mate {moves}"),
        }
    }
}

word_enum! {
    /// A proven result, worst first.
    #[derive(PartialOrd, Ord)]
    Verdict {
        /// It loses against best play.
        Loss = "loss",
        /// Best play draws.
        Draw = "draw",
        /// It can force a win.
        Win = "win",
    }
}

/// The fields of one `info` line. Another engine may leave out any of them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Info {
    /// Plies looked ahead.
    pub depth: Option<u32>,
    /// The line's rank, counting from 1.
    pub multipv: Option<u32>,
    /// The line's worth.
    pub score: Option<Score>,
    /// Positions visited.
    pub nodes: Option<u64>,
    /// Positions visited each second.
    pub nps: Option<u64>,
    /// Milliseconds used.
    pub time: Option<u64>,
    /// Simulations run.
    pub iters: Option<u64>,
    /// Simulations that began with this line's move.
    pub visits: Option<u64>,
    /// Nodes that alpha-beta left early.
    pub cutoffs: Option<u64>,
    /// The expected result, per thousand.
    pub winrate: Option<u32>,
    /// The line's proven result.
    pub proven: Option<Verdict>,
    /// The expected moves, up to the first word that is not one. Not checked against the board.
    pub pv: Vec<Move>,
}

impl Info {
    /// The expected result from 0 to 1, from the best evidence that the line holds.
    pub fn win_rate(&self) -> Option<f64> {
        let proven = self.proven.map(|verdict| f64::from(verdict as u8) / 2.0);
        let stated = self.winrate.map(|rate| f64::from(rate.min(1000)) / 1000.0);
        proven.or(stated).or(self.score.map(Score::win_rate))
    }

    /// What follows the word `info`. Unknown fields and unreadable values are passed over.
    pub(crate) fn parse(mut input: &str) -> Parsed<'_, Info> {
        let mut info = Info::default();
        while let (rest, Some(key)) = opt(word).parse(input)? {
            input = rest;
            match key.to_ascii_lowercase().as_str() {
                "depth" => (input, info.depth) = opt(parsed).parse(input)?,
                "multipv" => (input, info.multipv) = opt(parsed).parse(input)?,
                "score" => (input, info.score) = opt(Score::parse).parse(input)?,
                "nodes" => (input, info.nodes) = opt(parsed).parse(input)?,
                "nps" => (input, info.nps) = opt(parsed).parse(input)?,
                "time" => (input, info.time) = opt(parsed).parse(input)?,
                "iters" => (input, info.iters) = opt(parsed).parse(input)?,
                "visits" => (input, info.visits) = opt(parsed).parse(input)?,
                "cutoffs" => (input, info.cutoffs) = opt(parsed).parse(input)?,
                "winrate" => (input, info.winrate) = opt(parsed).parse(input)?,
                "proven" => (input, info.proven) = opt(parsed).parse(input)?,
                "pv" => (input, info.pv) = many0(a_move).parse(input)?,
                "string" => input = "",
                _ => {}
            }
        }
        Ok((input, info))
    }

    /// The fields, each after a space.
    pub fn fields(&self, dialect: Dialect) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            field(f, "depth", self.depth)?;
            field(f, "multipv", self.multipv)?;
            field(f, "score", self.score)?;
            field(f, "nodes", self.nodes)?;
            field(f, "nps", self.nps)?;
            field(f, "time", self.time)?;
            field(f, "iters", self.iters)?;
            field(f, "visits", self.visits)?;
            field(f, "cutoffs", self.cutoffs)?;
            field(f, "winrate", self.winrate)?;
            field(f, "proven", self.proven)?;
            if self.pv.is_empty() { Ok(()) } else { write!(f, " pv{}", dialect.moves(&self.pv)) }
        })
    }
}
