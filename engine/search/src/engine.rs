//! The way in to every search, and the memory that lasts from one to the next.

use std::sync::Arc;

use lianzhu_rules::proof::Proof;
use lianzhu_rules::{Breakdown, Game, Move, Outcome, Rules, Score, Side, Turns};
use rand::SeedableRng;

use crate::budget::{Budget, Counts};
use crate::job::{Job, Rng, root_moves};
use crate::memory::Memory;
use crate::network::{Kernel, Network};
use crate::opening::book::Book;
use crate::pattern::Weights;
use crate::{
    Algorithm, CheckpointError, Defences, Evaluator, Limits, Line, Refusal, Report, Request,
    Signals, checkpoint, claims, opening, pvs, solve,
};

/// Searches positions. Making one is instant: memory is taken when a search first needs it.
pub struct Engine {
    pub(crate) memory: Memory,
    threads: usize,
}

impl Default for Engine {
    fn default() -> Engine {
        Engine { memory: Memory::new(Engine::DEFAULT_MEMORY), threads: 1 }
    }
}

impl Engine {
    /// The cap on search memory until another is set, in bytes.
    pub const DEFAULT_MEMORY: usize = 64 << 20;
    /// What the process needs besides its search memory, in bytes: code, pattern tables and weights.
    pub const OVERHEAD: usize = 20 << 20;
    /// What each thread adds to that, in bytes: its stack, board and histories.
    pub const THREAD_OVERHEAD: usize = 2 << 20;
    /// The most threads that a search uses.
    pub const MAX_THREADS: usize = 256;

    /// Caps all search memory, tables and trees together, in bytes. Any value works, however small.
    pub fn set_memory(&mut self, bytes: usize) {
        self.memory.set_limit(bytes);
    }

    /// Sets the number of threads for the algorithms that can use more than one.
    pub fn set_threads(&mut self, threads: usize) {
        self.threads = threads.clamp(1, Engine::MAX_THREADS);
    }

    /// Forgets everything learned in earlier searches.
    pub fn new_game(&mut self) {
        self.memory.forget();
    }

    /// Replaces the built-in weights of the `pattern` evaluator, for every game.
    pub fn set_weights(&mut self, weights: Weights) {
        self.memory.set_weights(weights);
    }

    /// Replaces the built-in networks, or goes back to them. `auto` and `pvs` use a loaded network
    /// unless they are given another evaluator, and refuse a game that it was not trained for.
    pub fn set_network(&mut self, network: Option<Arc<Network>>) {
        self.memory.set_network(network);
    }

    /// Chooses how networks compute. It changes only the speed.
    pub fn set_kernel(&mut self, kernel: Kernel) {
        self.memory.kernel = Some(kernel);
    }

    /// Each side's static score, Black's first. `pattern` and `network` judge the two sides
    /// together, so their scores are one value and its negative.
    pub fn scores(&mut self, game: &Game, evaluator: Evaluator) -> Result<[i32; 2], Refusal> {
        if evaluator.counts() {
            return Ok(evaluator.count(game.rules(), game.board().stones()));
        }
        let (board, mut evaluation) = self.memory.board(game, evaluator)?;
        let value = evaluation.value(&board);
        Ok(Side::BOTH.map(|side| if side == game.to_move() { value } else { -value }))
    }

    /// What an evaluator sees in a position, term by term.
    pub fn breakdown(&mut self, game: &Game, evaluator: Evaluator) -> Result<Breakdown, Refusal> {
        crate::terms::breakdown(game, evaluator, &mut self.memory)
    }

    /// The points that leave the other side no win by fours.
    pub fn defences(&mut self, game: &Game) -> Result<Defences, Refusal> {
        pvs::defences(game, &mut self.memory)
    }

    /// The shortest win by fours of the side to move, with the replies; empty if it has none.
    pub fn winning_fours(&mut self, game: &Game) -> Result<Vec<Move>, Refusal> {
        pvs::winning_fours(game, &mut self.memory)
    }

    /// Loads the patterns and the network that a first search of this game would otherwise load on
    /// its own time.
    pub fn prepare(&mut self, rules: Rules) {
        self.memory.prepare(rules);
    }

    /// The same for the book, which only an opening rule needs.
    pub fn prepare_book(&mut self) {
        Book::built_in();
    }

    /// Takes the transposition table's whole memory from the system. Without this, searches take it
    /// page by page, which slows the first of them. Call it once the limit on memory is known.
    pub fn prepare_table(&mut self) {
        self.memory.prepare_table();
    }

    /// Searches on the calling thread until a limit or `signals` ends it. `progress` hears of each
    /// finished step but the last, which is returned.
    pub fn search(
        &mut self,
        game: &Game,
        request: &Request,
        signals: &Signals,
        progress: &mut dyn FnMut(&Report),
    ) -> Result<Report, Refusal> {
        if game.is_over() {
            return Err(Refusal::GameOver);
        }
        let algorithm = algorithm_of(request)?;
        let empties = game.rules().size().area() - game.stone_count();
        let budget = Budget::new(&request.limits, algorithm.counts, empties, signals);
        let moves = root_moves(game, &request.search_moves).map_err(Refusal::SearchMove)?;
        // Asked to play nothing but a foul: the game ends there, and no algorithm need know of it.
        if moves[0].point().is_some_and(|point| game.board().is_forbidden(point, game.to_move())) {
            return Ok(Report::new(1, vec![Line::new(Score::Loss(1), moves)], &budget));
        }
        if let Some(stones) = request.balance {
            let balance = |job: &mut Job| opening::balance(job, stones);
            return self.analyse(game, moves, request, signals, progress, balance);
        }
        let mut checked_progress = |report: &Report| {
            let mut report = report.clone();
            claims::check(game, &moves, &mut report);
            progress(&report);
        };
        let mut job = Job {
            game,
            request,
            moves: moves.clone(),
            budget,
            memory: &mut self.memory,
            threads: self.threads,
            progress: &mut checked_progress,
        };
        let mut report = (algorithm.search)(&mut job)?;
        job.block_even_if_lost(&mut report);
        claims::check(game, &moves, &mut report);
        Ok(report)
    }

    /// As [`Engine::search`], for the next word of a game that may have an opening rule.
    pub fn take_turn(
        &mut self,
        turns: &Turns,
        request: &Request,
        signals: &Signals,
        progress: &mut dyn FnMut(&Report),
    ) -> Result<Report, Refusal> {
        let game = turns.game();
        if !turns.in_opening() {
            return self.search(game, request, signals, progress);
        }
        let moves = opening::allowed_moves(turns, &request.search_moves)?;
        if turns.decision_may_follow() && request.algorithm != "random" {
            let decide = |job: &mut Job| opening::decide(job, turns);
            return self.analyse(game, moves, request, signals, progress, decide);
        }
        // The algorithm knows nothing of the rule's later stages, and so can prove nothing.
        let unproven = |mut report: Report| {
            for line in &mut report.lines {
                line.score = Score::Estimate(opening::value_of(line.score));
                line.moves.truncate(1);
            }
            report
        };
        let request = Request { search_moves: moves, ..request.clone() };
        let mut progress = |report: &Report| progress(&unproven(report.clone()));
        let mut report = unproven(self.search(game, &request, signals, &mut progress)?);
        let chance = turns.random_action(&mut Rng::seed_from_u64(request.seed));
        report.decision = chance.filter(|action| action.played().is_none());
        Ok(report)
    }

    /// The proof of a result that `solve` has just found.
    pub fn prove(
        &mut self,
        game: &Game,
        result: Outcome,
        signals: &Signals,
    ) -> Result<Proof, Refusal> {
        let limits = Limits { infinite: true, ..Limits::default() };
        solve::prove(
            &mut Job {
                game,
                request: &Request::default(),
                moves: Vec::new(),
                budget: Budget::new(&limits, Counts::Depth, 0, signals),
                memory: &mut self.memory,
                threads: 1,
                progress: &mut |_| {},
            },
            result,
        )
    }

    /// What searches of this game have found at some cost. From now on, searches count as one, so
    /// that the table keeps what is costly rather than what is new.
    pub fn checkpoint(&mut self, rules: Rules) -> Result<Vec<u8>, Refusal> {
        Ok(checkpoint::save(self.memory.lasting_table(rules)?, rules))
    }

    /// Takes in a [checkpoint](Engine::checkpoint), with the same effect on later searches.
    pub fn restore(&mut self, rules: Rules, bytes: &[u8]) -> Result<(), CheckpointError> {
        checkpoint::restore(self.memory.lasting_table(rules)?, rules, bytes)
    }

    /// Runs work that is made of many short runs of `pvs`, whichever algorithm was asked for.
    fn analyse(
        &mut self,
        game: &Game,
        moves: Vec<Move>,
        request: &Request,
        signals: &Signals,
        progress: &mut dyn FnMut(&Report),
        work: impl FnOnce(&mut Job) -> Result<Report, Refusal>,
    ) -> Result<Report, Refusal> {
        let mut request = request.clone();
        if !matches!(algorithm_of(&request)?.name, "auto" | "pvs") {
            let nodes = request.limits.nodes.or(Some(opening::MODEST_NODES));
            request.limits = Limits { depth: None, nodes, ..request.limits };
            request.evaluator = None;
            request.level = None;
        }
        let empties = game.rules().size().area() - game.stone_count();
        let budget = Budget::new(&request.limits, Counts::Depth, empties, signals);
        let memory = &mut self.memory;
        let threads = self.threads;
        work(&mut Job { game, request: &request, moves, budget, memory, threads, progress })
    }
}

fn algorithm_of(request: &Request) -> Result<&'static Algorithm, Refusal> {
    Algorithm::named(request.algorithm).ok_or(Refusal::Algorithm(request.algorithm))
}

impl Evaluator {
    /// [`Engine::scores`] with the built-in weights.
    pub fn scores(self, game: &Game) -> [i32; 2] {
        Engine::default().scores(game, self).expect("the built-in weights serve every game")
    }
}
