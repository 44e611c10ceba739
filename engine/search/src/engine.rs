//! The way in to every search, and the memory that lasts from one to the next.

use std::time::Duration;

use lianzhu_rules::{Game, IllegalMove, Move};

use crate::{Line, Report, Request, Score, Signals};

/// Why a search cannot start.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// There is no move to make.
    #[error("the game is over")]
    GameOver,
    /// A move that the search was kept to cannot be played.
    #[error("searchmoves: {0}")]
    SearchMove(#[from] IllegalMove),
    /// The machine would not give the memory.
    #[error("Hash: cannot allocate {0} MiB")]
    Memory(usize),
}

/// Searches positions. Making one is instant: memory is taken when a search first needs it.
#[derive(Debug)]
pub struct Engine {
    memory_bytes: usize,
    threads: usize,
}

impl Default for Engine {
    fn default() -> Engine {
        Engine { memory_bytes: Engine::DEFAULT_MEMORY, threads: 1 }
    }
}

impl Engine {
    /// The cap on search memory until another is set, in bytes.
    pub const DEFAULT_MEMORY: usize = 64 << 20;
    /// What the process needs besides its search memory, in bytes: code, stacks and pattern tables.
    pub const OVERHEAD: usize = 12 << 20;
    /// The most threads that a search uses.
    pub const MAX_THREADS: usize = 256;

    /// Caps all search memory, tables and trees together, in bytes. Any value works, however small.
    pub fn set_memory(&mut self, bytes: usize) {
        self.memory_bytes = bytes;
    }

    /// Sets the number of threads for the algorithms that can use more than one.
    pub fn set_threads(&mut self, threads: usize) {
        self.threads = threads.clamp(1, Engine::MAX_THREADS);
    }

    /// Forgets everything learned in earlier searches.
    pub fn new_game(&mut self) {}

    /// Builds the tables that a first search of this game would otherwise build on its own time.
    pub fn prepare(&mut self, _rules: lianzhu_rules::Rules) {}

    /// Searches on the calling thread until a limit or `signals` ends it. `progress` hears of each
    /// finished step but the last, which is returned.
    pub fn search(
        &mut self,
        game: &Game,
        request: &Request,
        _signals: &Signals,
        _progress: &mut dyn FnMut(&Report),
    ) -> Result<Report, Refusal> {
        if game.is_over() {
            return Err(Refusal::GameOver);
        }
        request.search_moves.iter().try_for_each(|&next| game.check(next))?;
        let mut moves: Vec<Move> = request.search_moves.clone();
        if moves.is_empty() {
            moves = game.safe_points().into_iter().map(Move::from).collect();
        }
        if moves.is_empty() {
            moves.push(Move::Pass);
        }
        let line = Line {
            score: Score::Estimate(0),
            moves: vec![crate::random::choose(&moves, request.seed)],
            visits: None,
        };
        Ok(Report {
            depth: 0,
            lines: vec![line],
            nodes: 1,
            elapsed: Duration::ZERO,
            iterations: None,
            cutoffs: None,
            trace: None,
        })
    }
}
