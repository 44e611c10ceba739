//! What a caller asks of one search, and why that may be refused.

use std::time::Duration;

use lianzhu_rules::{IllegalMove, Move};

use crate::{Evaluator, WeightsError};

/// The match clock of the side to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    /// The time left. The search keeps back a margin of its own.
    pub remaining: Duration,
    /// The time gained with each move.
    pub increment: Duration,
    /// The moves until the clock is topped up, if it ever is.
    pub moves_to_go: Option<u32>,
}

/// When a search ends: at the first limit reached. A limit that the algorithm does not count is
/// ignored, and with none left the search gets one second.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    /// Plies to look ahead.
    pub depth: Option<u32>,
    /// Positions to visit.
    pub nodes: Option<u64>,
    /// Simulations to run.
    pub iterations: Option<u64>,
    /// Time to answer within. All but a small margin is used, unless nothing is left to find.
    pub move_time: Option<Duration>,
    /// A clock to spend sensibly. Only on a clock is a forced move played at once.
    pub clock: Option<Clock>,
    /// Ignores all other limits. The search still returns once it has nothing left to find.
    pub infinite: bool,
}

/// An algorithm and its settings.
#[derive(Clone, Debug)]
pub struct Request {
    /// The name of an [`Algorithm`](crate::Algorithm).
    pub algorithm: &'static str,
    /// What scores the positions where a depth-limited search stops; `None` for the algorithm's own.
    pub evaluator: Option<Evaluator>,
    /// When to end.
    pub limits: Limits,
    /// Decides every random choice.
    pub seed: u64,
    /// Playing strength for `auto` and `pvs`, from 1 to [`Request::MAX_LEVEL`]; `None` for full strength.
    pub level: Option<u8>,
    /// How many of the best moves to report.
    pub lines: usize,
    /// Keeps `minimax` and `alphabeta` to points within this distance of a stone.
    pub near: Option<u8>,
    /// The only first moves to consider; empty for all.
    pub search_moves: Vec<Move>,
    /// `alphabeta` tries promising moves first.
    pub ordering: bool,
    /// `alphabeta` remembers positions in a transposition table.
    pub table: bool,
    /// The exploration constant of `mcts`.
    pub exploration: f32,
    /// `mcts` and `puct` back up proven results.
    pub proofs: bool,
    /// Records the search tree of `minimax`, `alphabeta`, `mcts` or `puct`, up to this many nodes
    /// and as far as the engine's memory allows.
    pub trace: Option<usize>,
    /// Records up to this many steps with that tree. A search to a given depth then makes one pass,
    /// whatever its other limits.
    pub steps: Option<usize>,
    /// Asks for the one or two stones that leave the game most even, in place of the best move.
    pub balance: Option<u8>,
}

impl Request {
    /// The level that is full strength.
    pub const MAX_LEVEL: u8 = 10;
}

impl Default for Request {
    fn default() -> Request {
        Request {
            algorithm: "auto",
            evaluator: None,
            limits: Limits::default(),
            seed: 0,
            level: None,
            lines: 1,
            near: None,
            search_moves: Vec::new(),
            ordering: false,
            table: false,
            exploration: 1.41,
            proofs: true,
            trace: None,
            steps: None,
            balance: None,
        }
    }
}

/// Why a search cannot start.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// No algorithm has the name.
    #[error("unknown algorithm '{0}'")]
    Algorithm(&'static str),
    /// There is no move to make.
    #[error("the game is over")]
    GameOver,
    /// A move that the search was kept to cannot be played.
    #[error("searchmoves: {0}")]
    SearchMove(IllegalMove),
    /// An offer was kept to too few points.
    #[error("searchmoves: the offer needs {due} points that are not twins, and has {distinct}")]
    TooFewOffers {
        /// The number to offer.
        due: u8,
        /// The number allowed, twins counting as one.
        distinct: usize,
    },
    /// The machine would not give the memory.
    #[error("Hash: cannot allocate {0} MiB")]
    Memory(usize),
    /// A question about wins by fours was given up.
    #[error("there are too many series of fours to try: no answer after {0} nodes")]
    TooManyFours(u64),
    /// A proof would pass through more than so many positions.
    #[error("the proof would need more than {0} positions")]
    ProofTooLarge(usize),
    /// The search for a proof's moves ended early.
    #[error("the search was stopped before the proof was complete")]
    ProofStopped,
    /// The loaded network is for another game.
    #[error("EvalFile: {0}")]
    Network(WeightsError),
}
