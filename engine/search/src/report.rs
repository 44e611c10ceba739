//! What a search has found.

use std::time::Duration;

use lianzhu_rules::Move;

use crate::Trace;
use crate::budget::Budget;

/// A position's worth to the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// An estimate. See [`Score::win_rate`] for its scale.
    Estimate(i32),
    /// A proven win, within this many plies.
    Win(u32),
    /// A proven loss, within this many plies.
    Loss(u32),
    /// A proven draw.
    Draw,
}

/// A proven result for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// It loses against best play.
    Loss,
    /// Best play draws.
    Draw,
    /// It can force a win.
    Win,
}

impl Score {
    /// An estimate of this size multiplies the odds of winning by e.
    pub const SCALE: f64 = 200.0;

    /// The expected result from 0 to 1: `1 / (1 + exp(-estimate / 200))`.
    pub fn win_rate(self) -> f64 {
        match self {
            Score::Estimate(estimate) => 1.0 / (1.0 + (-f64::from(estimate) / Score::SCALE).exp()),
            Score::Win(_) => 1.0,
            Score::Loss(_) => 0.0,
            Score::Draw => 0.5,
        }
    }

    /// The estimate with this expected result: the inverse of [`Score::win_rate`].
    pub fn from_win_rate(rate: f64) -> Score {
        let rate = rate.clamp(0.001, 0.999);
        Score::Estimate((Score::SCALE * (rate / (1.0 - rate)).ln()).round() as i32)
    }

    /// What is proven, if anything is.
    pub fn verdict(self) -> Option<Verdict> {
        match self {
            Score::Estimate(_) => None,
            Score::Win(_) => Some(Verdict::Win),
            Score::Loss(_) => Some(Verdict::Loss),
            Score::Draw => Some(Verdict::Draw),
        }
    }
}

/// One first move, with the play expected after it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// Its worth to the side that plays it.
    pub score: Score,
    /// Never empty. After a proven win or loss it runs to the end of the game.
    pub moves: Vec<Move>,
    /// The simulations that began with this move.
    pub visits: Option<u64>,
}

impl Line {
    pub(crate) fn new(score: Score, moves: Vec<Move>) -> Line {
        Line { score, moves, visits: None }
    }
}

/// The state of a search, on the way or at its end.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    /// Plies looked ahead.
    pub depth: u32,
    /// The best moves, best first. Never empty.
    pub lines: Vec<Line>,
    /// Positions visited, the root included.
    pub nodes: u64,
    /// Time used.
    pub elapsed: Duration,
    /// Simulations run, for an algorithm that runs them.
    pub iterations: Option<u64>,
    /// Nodes that `alphabeta` left early.
    pub cutoffs: Option<u64>,
    /// The tree, in the last report of a search that was asked to record it.
    pub trace: Option<Trace>,
}

impl Report {
    pub(crate) fn new(depth: u32, lines: Vec<Line>, budget: &Budget) -> Report {
        let (nodes, elapsed) = (budget.nodes(), budget.elapsed());
        Report { depth, lines, nodes, elapsed, iterations: None, cutoffs: None, trace: None }
    }

    /// Whether every line's result is certain.
    pub fn is_proven(&self) -> bool {
        self.lines.iter().all(|line| line.score.verdict().is_some())
    }

    /// The move to play.
    pub fn best_move(&self) -> Move {
        self.lines[0].moves[0]
    }
}
