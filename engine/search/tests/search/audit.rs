//! Searches random small positions in random ways, and holds every claim against exhaustive search.
//! The tests run a sample of it, and the benchmark `proofs` as much as is wanted.

use lianzhu_rules::{Game, Move, Rules, Score};
use lianzhu_search::{ALGORITHMS, Engine, Limits, Report, Request, Signals};
use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::oracle::{Oracle, endgame, is_true, merit, moves_of};

/// Every rule set. Renju and caro, whose rules have the most corners, come most often.
const GAMES: [&str; 16] = [
    "tictactoe",
    "4x4x3",
    "5x5x4",
    "9x6x4",
    "8x3x6",
    "gomoku:6x6",
    "standard:7x6",
    "standard:9x3",
    "renju:8x3",
    "renju:6x6",
    "renju:7x7",
    "renju:8x7",
    "caro:7x7",
    "caro:9x3",
    "caro-overline:7x6",
    "caro-overline:9x3",
];
const SEARCHES_OF_A_POSITION: u64 = 50;

/// What an audit has seen.
#[derive(Debug, Default)]
pub struct Tally {
    pub searches: u64,
    pub wins: u64,
    pub losses: u64,
    pub draws: u64,
    /// The searches that had to report a short win or loss.
    pub plain: u64,
    /// A description of each false claim, and of each plain result that went unreported.
    pub faults: Vec<String>,
}

/// Runs this many searches. The seed decides them all.
pub fn audit(searches: u64, seed: u64) -> Tally {
    let mut rng = Rng::seed_from_u64(seed);
    let mut tally = Tally::default();
    for (index, name) in GAMES.iter().enumerate() {
        // Its table is kept from one search to the next, as in a game.
        let mut engine = Engine::default();
        engine.set_memory(1 << 18);
        let goal = searches * (index as u64 + 1) / GAMES.len() as u64;
        while tally.searches < goal {
            let game = position(name.parse().unwrap(), &mut rng);
            let mut oracle = Oracle::default();
            for _ in 0..SEARCHES_OF_A_POSITION.min(goal - tally.searches) {
                let ample = rng.random_bool(0.5);
                let request = request(&game, ample, &mut rng);
                let mut search =
                    Search { game: &game, request, oracle: &mut oracle, tally: &mut tally };
                search.run(&mut engine, ample);
            }
        }
    }
    tally
}

/// A nearly full board. In renju, the last move is often a pass.
fn position(rules: Rules, rng: &mut Rng) -> Game {
    loop {
        let threats = rng.random_bool(0.5);
        let Some(mut game) = endgame(rules, rng.random(), rng.random_range(2..=8), threats) else {
            continue;
        };
        if game.can_pass() && rng.random_bool(0.4) {
            game.play(Move::Pass).unwrap();
        }
        return game;
    }
}

/// Any algorithm with any settings. Limits that are not `ample` may stop it at any point.
fn request(game: &Game, ample: bool, rng: &mut Rng) -> Request {
    let mut limits = Limits { depth: Some(4), iterations: Some(1500), ..Limits::default() };
    let algorithm = ALGORITHMS.choose(rng).unwrap();
    if !ample {
        let most = 1 << rng.random_range(1..11);
        limits.nodes = Some(rng.random_range(0..most));
        limits.depth = Some(rng.random_range(1..=16));
    } else if algorithm.name == "solve" || algorithm.name == "heuristic" {
        limits.nodes = Some(1_000_000);
    } else if algorithm.name != "minimax" {
        limits.depth = Some(rng.random_range(4..=10));
    }
    let mut search_moves = moves_of(game);
    let share = *[0.0, 0.0, 0.3, 0.7].choose(rng).unwrap();
    search_moves.retain(|_| rng.random_bool(share));
    Request {
        algorithm: algorithm.name,
        limits,
        seed: rng.random(),
        level: rng.random_bool(0.4).then(|| rng.random_range(1..=Request::MAX_LEVEL)),
        lines: *[1, 1, 2, 3, 99].choose(rng).unwrap(),
        near: rng.random_bool(0.4).then_some(1),
        search_moves,
        ordering: rng.random(),
        table: rng.random(),
        proofs: rng.random_bool(0.8),
        ..Request::default()
    }
}

struct Search<'a> {
    game: &'a Game,
    request: Request,
    oracle: &'a mut Oracle,
    tally: &'a mut Tally,
}

impl Search<'_> {
    fn run(&mut self, engine: &mut Engine, ample: bool) {
        let mut reports = Vec::new();
        let mut progress = |report: &Report| reports.push(report.clone());
        let last =
            engine.search(self.game, &self.request, &Signals::default(), &mut progress).unwrap();
        let truth = self.best_allowed();
        for report in reports.iter().chain([&last]) {
            let mut lines = report.lines.iter();
            let lines_hold = lines
                .all(|line| is_true(line.score, self.oracle.value_of(self.game, line.moves[0])));
            if !lines_hold || !is_true(report.lines[0].score, truth) {
                self.fault("a false claim", truth, report);
            }
        }

        if ample && matches!(truth, Score::Win(plies) | Score::Loss(plies) if self.must_see(plies))
        {
            self.tally.plain += 1;
            if last.lines[0].score.verdict() != truth.verdict() {
                self.fault("a plain result unreported", truth, &last);
            }
        }
        let loses_at_once = self.oracle.value_of(self.game, last.best_move()) == Score::Loss(2);
        if ample && self.must_block() && loses_at_once && truth != Score::Loss(2) {
            self.fault("a five not stopped", truth, &last);
        }

        self.tally.searches += 1;
        for line in &last.lines {
            match line.score {
                Score::Win(_) => self.tally.wins += 1,
                Score::Loss(_) => self.tally.losses += 1,
                Score::Draw => self.tally.draws += 1,
                Score::Estimate(_) => {}
            }
        }
    }

    fn best_allowed(&mut self) -> Score {
        let mut moves = moves_of(self.game);
        moves.retain(|next| {
            self.request.search_moves.is_empty() || self.request.search_moves.contains(next)
        });
        let values = moves.into_iter().map(|next| self.oracle.value_of(self.game, next));
        values.max_by_key(|&score| merit(score)).unwrap()
    }

    /// Whether this search, given ample limits, owes a proof of a win or loss in so many plies.
    fn must_see(&self, plies: u32) -> bool {
        let Request { level, near, proofs, .. } = self.request;
        let horizon = match (self.request.algorithm, level) {
            ("random", _) | ("auto" | "pvs", Some(1..=2)) => 0,
            ("auto" | "pvs", Some(3..=9)) => 1,
            ("minimax" | "alphabeta", _) if near.is_some() => 1,
            ("mcts" | "puct", _) if !proofs => 1,
            // On such unnatural boards the policy may give a winning move no chance at all.
            ("heuristic" | "puct", _) => 2,
            _ => 4,
        };
        plies <= horizon
    }

    fn must_block(&self) -> bool {
        let by_level = matches!(self.request.algorithm, "auto" | "pvs");
        self.must_see(2) || (by_level && self.must_see(1))
    }

    fn fault(&mut self, kind: &str, truth: Score, report: &Report) {
        let Search { game, request, .. } = self;
        let position = format!("{} fen {} after {:?}", game.rules(), game.fen(), game.moves());
        let lines = &report.lines;
        self.tally
            .faults
            .push(format!("{kind}: {position} is {truth:?}: {request:?} gave {lines:?}"));
    }
}
