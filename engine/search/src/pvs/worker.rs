//! One thread's state in the tournament search.

use lianzhu_rules::Bound;

use super::continuations::Continuations;
use super::corrections::Corrections;
use super::failures::Failures;
use super::history::History;
use super::path::Path;
use super::tuning;
use crate::board::{Board, Cell, MoveScores};
use crate::budget::Budget;
use crate::evaluation::Evaluation;
use crate::hashing::mix;
use crate::table::{Entry, Table};
use crate::value::{self, Value};

/// No line is followed further. The board reserves frames for this and a win by fours on top.
pub const MAX_PLY: usize = 160;

/// What makes a search weaker than it could be, for the levels.
#[derive(Clone, Copy)]
pub struct Handicap {
    /// The most fours in a row that it sees beyond its horizon.
    pub fours: u32,
    /// How far it may misjudge a position, either way.
    pub blur: Value,
}

impl Handicap {
    pub const NONE: Handicap = Handicap { fours: 40, blur: 0 };
}

/// What the table knows of a position.
#[derive(Clone, Copy)]
pub struct Known {
    pub best: Cell,
    pub value: Value,
    pub depth: i32,
    pub bound: Bound,
}

impl Known {
    /// Whether the true value is at least `value`.
    pub fn is_floor(self) -> bool {
        self.bound != Bound::Upper
    }

    /// Whether the true value is at most `value`.
    pub fn is_ceiling(self) -> bool {
        self.bound != Bound::Lower
    }

    /// A static value, or this one if it is a bound that excludes it.
    #[inline]
    pub fn bounded(self, estimate: Value) -> Value {
        let excludes = if self.value > estimate { self.is_floor() } else { self.is_ceiling() };
        if excludes && self.value.abs() < value::ALL_BUT_WON { self.value } else { estimate }
    }

    pub fn is_proof(self) -> bool {
        (self.value >= value::PROVEN && self.is_floor())
            || (self.value <= -value::PROVEN && self.is_ceiling())
    }
}

pub struct Worker<'a> {
    pub board: Board,
    pub budget: Budget<'a>,
    pub table: &'a Table,
    pub failures: Failures,
    pub history: Box<History>,
    pub continuations: Continuations,
    pub corrections: Box<Corrections>,
    pub path: Path,
    pub evaluation: Evaluation,
    pub handicap: Handicap,
    /// Decides the errors that the handicap causes.
    pub seed: u64,
}

impl<'a> Worker<'a> {
    /// A worker at full strength.
    pub fn new(board: Board, evaluation: Evaluation, budget: Budget<'a>, table: &'a Table) -> Self {
        Worker {
            continuations: Continuations::new(&board),
            board,
            budget,
            table,
            failures: Failures::new(),
            history: History::new(),
            corrections: Corrections::new(),
            path: Path::new(),
            evaluation,
            handicap: Handicap::NONE,
            seed: 0,
        }
    }

    /// A worker for another thread, which shares this one's table and caches.
    pub fn helper(&self, budget: Budget<'a>) -> Self {
        let (board, evaluation) = (self.board.clone(), self.evaluation.clone());
        Worker {
            failures: self.failures.clone(),
            corrections: self.corrections.clone(),
            ..Worker::new(board, evaluation, budget, self.table)
        }
    }

    /// Plays a move and counts the node. Once the budget is spent every search unwinds, and
    /// nothing that it returns is used.
    #[inline]
    pub fn play(&mut self, cell: Cell) {
        self.budget.visit();
        let hash = self.board.hash_after(cell);
        self.table.prefetch(hash);
        self.failures.prefetch(hash);
        self.evaluation.play(&mut self.board, cell);
    }

    /// As [`Worker::play`], where nothing is evaluated until the move is taken back.
    #[inline]
    pub fn play_unvalued(&mut self, cell: Cell) {
        self.budget.visit();
        self.board.play_unvalued(cell);
    }

    #[inline]
    pub fn evaluate(&mut self) -> Value {
        let value = self.evaluation.value(&self.board);
        self.adjusted(value)
    }

    /// The evaluator's value, with its correction and with the handicap's error.
    #[inline]
    pub fn adjusted(&self, value: Value) -> Value {
        let blur = self.handicap.blur;
        let error = if blur == 0 {
            0
        } else {
            (mix(self.board.hash() ^ self.seed) % (2 * blur as u64)) as Value - blur
        };
        value + self.corrections.get(&self.board) + error
    }

    /// Lets a network's policy order the moves that the pattern tables think plausible.
    #[inline]
    pub fn refine(&mut self, moves: &mut MoveScores) {
        if let Evaluation::Network(accumulator) = &mut self.evaluation {
            moves.refine(tuning::policy_gap() as u8, |moves| {
                accumulator.score_moves(&self.board, moves)
            });
        }
    }

    #[inline]
    pub fn recall(&self) -> Option<Known> {
        self.table.get(self.board.hash()).map(|entry| Known {
            best: Cell(entry.best),
            value: value::from_table(entry.value, self.board.ply()),
            depth: i32::from(entry.depth),
            bound: entry.bound,
        })
    }

    #[inline]
    pub fn remember(&self, known: Known) {
        let value = value::to_table(known.value, self.board.ply());
        let depth = known.depth.clamp(0, Entry::MAX_DEPTH.into()) as u16;
        self.table
            .put(self.board.hash(), Entry { best: known.best.0, value, depth, bound: known.bound });
    }
}
