//! What a search has found.

use std::time::Duration;

use lianzhu_rules::{Action, Move, Score, Trace};

use crate::budget::Budget;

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
    /// The word to say in an opening, if it is no stone.
    pub decision: Option<Action>,
    /// Whether each proven win is the quickest, and each loss the slowest. Only `solve` says so.
    pub has_exact_lengths: bool,
    /// First moves with the most that each is proven to be worth. A loss or draw is claimed for the
    /// position only as far as these bear it out.
    pub(crate) ceilings: Vec<(Move, Score)>,
}

impl Report {
    pub(crate) fn new(depth: u32, lines: Vec<Line>, budget: &Budget) -> Report {
        Report {
            depth,
            lines,
            nodes: budget.nodes(),
            elapsed: budget.elapsed(),
            iterations: None,
            cutoffs: None,
            trace: None,
            decision: None,
            ceilings: Vec::new(),
            has_exact_lengths: false,
        }
    }

    /// Whether every line's result is certain.
    pub fn is_proven(&self) -> bool {
        self.lines.iter().all(|line| line.score.verdict().is_some())
    }

    /// The word to say.
    pub fn action(&self) -> Action {
        self.decision.unwrap_or(self.best_move().into())
    }

    /// The move to play.
    pub fn best_move(&self) -> Move {
        self.lines[0].moves[0]
    }
}
