//! The `info` line: what a search has found so far.

use std::fmt;

use lianzhu_rules::{Move, Score, Verdict};
use nom::Parser;
use nom::branch::alt;
use nom::multi::many0;
use nom::sequence::preceded;

use super::{Dialect, field};
use crate::words::{Parsed, a_move, advance, keyword, parsed, word};

/// `cp N` or `mate N`. UGI counts a mate in plies, and the other dialects in the winner's moves.
fn read_score(input: &str, dialect: Dialect) -> Parsed<'_, Score> {
    let mate = |count: i32| match (dialect, count.unsigned_abs()) {
        (Dialect::Ugi, plies) if count > 0 => Score::Win(plies),
        (Dialect::Ugi, plies) => Score::Loss(plies),
        (_, moves) if count > 0 => Score::Win(2 * moves - 1),
        (_, moves) => Score::Loss(moves.saturating_mul(2)),
    };
    let cp = preceded(keyword("cp"), parsed).map(Score::Estimate);
    alt((cp, preceded(keyword("mate"), parsed).map(mate))).parse(input)
}

fn score_words(score: Score, dialect: Dialect) -> String {
    match (score, dialect) {
        (Score::Estimate(cp), _) => format!("cp {cp}"),
        (Score::Win(plies), Dialect::Ugi) => format!("mate {plies}"),
        (Score::Loss(plies), Dialect::Ugi) => format!("mate {}", -i64::from(plies)),
        _ => score.mate().map_or("cp 0".to_owned(), |moves| format!("mate {moves}")),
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
    pub fn parse(mut input: &str, dialect: Dialect) -> Parsed<'_, Info> {
        let mut info = Info::default();
        let rest = &mut input;
        while let Some(key) = advance(rest, word) {
            match key.to_ascii_lowercase().as_str() {
                "depth" => info.depth = advance(rest, parsed),
                "multipv" => info.multipv = advance(rest, parsed),
                "score" => info.score = advance(rest, |input| read_score(input, dialect)),
                "nodes" => info.nodes = advance(rest, parsed),
                "nps" => info.nps = advance(rest, parsed),
                "time" => info.time = advance(rest, parsed),
                "iters" => info.iters = advance(rest, parsed),
                "visits" => info.visits = advance(rest, parsed),
                "cutoffs" => info.cutoffs = advance(rest, parsed),
                "winrate" => info.winrate = advance(rest, parsed),
                "proven" => info.proven = advance(rest, parsed),
                "pv" => info.pv = advance(rest, many0(a_move)).unwrap_or_default(),
                "string" => break,
                _ => {}
            }
        }
        Ok(("", info))
    }

    /// The fields, each after a space.
    pub fn fields(&self, dialect: Dialect) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            field(f, "depth", self.depth)?;
            field(f, "multipv", self.multipv)?;
            field(f, "score", self.score.map(|score| score_words(score, dialect)))?;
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
