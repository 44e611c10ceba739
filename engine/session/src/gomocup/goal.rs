//! What a manager wants of a search: the best move, or one of Yixin-Board's other kinds.

use lianzhu_protocol::Go;
use lianzhu_protocol::gomocup::Xy;
use lianzhu_rules::Score;
use lianzhu_search::Report;

/// More lines than any position has moves.
pub const EVERY_MOVE: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    /// The best move, after a search of so many lines if the manager says.
    Best(Option<u32>),
    /// The move that brings the mover's score nearest to a bias.
    Balance(i64),
    /// Such a move, and then the reply that keeps the score nearest to it.
    FirstOfTwo(i64),
    /// That reply, with the bias as its own side sees it, and the first move.
    SecondOfTwo(i64, Xy),
}

impl Goal {
    /// The keys of the search, given the limits for a whole answer.
    pub fn go(self, limits: Go) -> Go {
        match self {
            // Only under a clock is a forced move played at once, so a game always has one.
            Goal::Best(None) if limits.movetime.is_some() => {
                let clock = limits.p1time.or(Some(i64::MAX));
                Go { p1time: clock, p2time: clock, ..limits }
            }
            Goal::Best(lines) => Go { multipv: lines, ..limits },
            Goal::Balance(_) => Go { multipv: Some(EVERY_MOVE), ..limits },
            Goal::FirstOfTwo(_) | Goal::SecondOfTwo(..) => Go {
                multipv: Some(EVERY_MOVE),
                movetime: limits.movetime.map(|time| time / 2),
                nodes: limits.nodes.map(|nodes| nodes / 2),
                ..limits
            },
        }
    }

    /// The report with the move to play first. Of a search for balance, no other line is of use.
    pub fn choose(self, mut report: Report) -> Report {
        if let Goal::Balance(bias) | Goal::FirstOfTwo(bias) | Goal::SecondOfTwo(bias, _) = self {
            report.lines.sort_by_key(|line| distance(line.score, bias));
            report.lines.truncate(1);
        }
        report
    }
}

/// A decided game is further from any bias than an open one, and a long one less so than a short.
fn distance(score: Score, bias: i64) -> u64 {
    match score {
        Score::Estimate(estimate) => bias.abs_diff(estimate.into()),
        Score::Draw => bias.unsigned_abs(),
        Score::Win(plies) | Score::Loss(plies) => u64::MAX - u64::from(plies),
    }
}
