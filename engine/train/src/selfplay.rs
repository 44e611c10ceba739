//! Plays the engine against itself from random openings, into a journal.
//!
//! A game depends only on the settings and its own number, so a folder holds the same games however
//! the work was split or interrupted.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;

use lianzhu_records::journal::{Journal, JournalError, Kind, Manifest, Shard};
use lianzhu_rules::{Game, Move, Rules};
use lianzhu_search::pattern::Weights;
use lianzhu_search::{Algorithm, Engine, Limits, Refusal, Report, Request, Score, Signals};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::{Record, Turn};

/// What a folder of self-play games says that it is.
pub const SELFPLAY: Kind = Kind { name: "selfplay", version: 1 };

/// An opening is kept if its score is within this of 0, and now and then if it is not.
const BALANCE: i32 = 180;
/// How often a lesser move is played, so that the data shows what a search meets: mistakes too.
const EXPERIMENTS: f64 = 0.07;
/// A game stops when a win is this many plies away.
const PLAIN_WIN: u32 = 5;
/// Or when this many turns in a row have left it level late in the game.
const LEVEL_TURNS: usize = 16;

/// The settings of a run.
#[derive(Clone, Debug)]
pub struct SelfPlay {
    /// The game.
    pub rules: Rules,
    /// How many games all shards play together.
    pub games: u64,
    /// The size of each search.
    pub nodes: u64,
    /// Decides every game.
    pub seed: u64,
    /// This machine's share.
    pub shard: Shard,
    /// The `pattern` weights that play.
    pub weights: Weights,
}

/// Why a run stopped short.
#[derive(Debug, thiserror::Error)]
pub enum SelfPlayError {
    /// The folder cannot be used.
    #[error(transparent)]
    Journal(#[from] JournalError),
    /// A search could not start.
    #[error(transparent)]
    Search(#[from] Refusal),
}

impl SelfPlay {
    /// Plays the games that the folder does not yet hold. `progress` hears how many of this shard's
    /// games are done and how many it has, first before any is played.
    pub fn run(
        &self,
        folder: &Path,
        threads: usize,
        mut progress: impl FnMut(u64, u64),
    ) -> Result<(), SelfPlayError> {
        let mut manifest =
            (Manifest::new(SELFPLAY).with("game", self.rules).with("games", self.games))
                .with("nodes", self.nodes)
                .with("seed", self.seed)
                .with("weights", format!("{:016x}", self.weights.checksum()));
        manifest.shard = self.shard;
        let mut journal = Journal::open(folder, &manifest)?;
        let waiting: Vec<u64> =
            self.shard.units(self.games).filter(|&number| !journal.contains(number)).collect();
        let total = journal.count() + waiting.len() as u64;
        progress(journal.count(), total);

        let next = AtomicUsize::new(0);
        std::thread::scope(|scope| {
            let (sender, finished) = mpsc::sync_channel(threads);
            for sender in std::iter::repeat_n(sender, threads.max(1)) {
                let (waiting, next) = (&waiting, &next);
                scope.spawn(move || {
                    let mut engine = Engine::default();
                    engine.set_memory(
                        ((self.nodes as usize).saturating_mul(128))
                            .clamp(1 << 18, Engine::DEFAULT_MEMORY),
                    );
                    engine.set_weights(self.weights.clone());
                    while let Some(&number) = waiting.get(next.fetch_add(1, Relaxed))
                        && sender.send((number, self.play(&mut engine, number))).is_ok()
                    {
                    }
                });
            }
            for (number, record) in finished {
                journal.append(number, &record?.to_string())?;
                progress(journal.count(), total);
            }
            Ok(journal.sync()?)
        })
    }

    fn play(&self, engine: &mut Engine, number: u64) -> Result<Record, Refusal> {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(self.seed.rotate_left(32) ^ number);
        engine.new_game();
        let mut game = self.opening(engine, &mut rng)?;
        let mut record = Record { opening: game.moves().to_vec(), turns: Vec::new() };
        while !game.is_over() {
            let report = search(engine, &game, self.nodes, 1, &mut rng)?;
            let (best, score) = (report.best_move(), report.lines[0].score);
            let mut played = best;
            if score.verdict().is_none() && rng.random_bool(EXPERIMENTS) {
                let mut others = search(engine, &game, self.nodes / 2, 6, &mut rng)?.lines;
                others.retain(|line| !matches!(line.score, Score::Loss(_)));
                played = others.choose(&mut rng).map_or(best, |line| line.moves[0]);
            }
            record.turns.push(Turn { best, score, played });
            game.play(played)?;
            let level = record
                .turns
                .iter()
                .rev()
                .take_while(|turn| matches!(turn.score, Score::Estimate(-40..=40)))
                .count();
            if matches!(score, Score::Win(..=PLAIN_WIN))
                || (level >= LEVEL_TURNS && game.stone_count() > 80)
            {
                break;
            }
        }
        Ok(record)
    }

    /// A few stones in a patch anywhere on the board, edges included.
    fn opening(&self, engine: &mut Engine, rng: &mut Xoshiro256PlusPlus) -> Result<Game, Refusal> {
        let size = self.rules.size();
        loop {
            let mut game = Game::new(self.rules);
            let (centre, radius) =
                (size.point(rng.random_range(0..size.area())), rng.random_range(2..=5));
            for _ in 0..rng.random_range(1..=(size.area() / 8).clamp(1, 9)) {
                let mut points = game.safe_points();
                points.retain(|point| point.distance(centre) <= radius);
                if let Some(&point) = points.choose(rng) {
                    game.play(Move::Place(point))?;
                }
            }
            if game.is_over() {
                continue;
            }
            let score = search(engine, &game, self.nodes / 8, 1, rng)?.lines[0].score;
            if matches!(score, Score::Estimate(estimate) if estimate.abs() <= BALANCE)
                || rng.random_bool(0.03)
            {
                return Ok(game);
            }
        }
    }
}

fn search(
    engine: &mut Engine,
    game: &Game,
    nodes: u64,
    lines: usize,
    rng: &mut Xoshiro256PlusPlus,
) -> Result<Report, Refusal> {
    let algorithm = Algorithm::named("pvs").expect("pvs is in the registry");
    let limits = Limits { nodes: Some(nodes), ..Limits::default() };
    let request = Request { algorithm, limits, lines, seed: rng.random(), ..Request::default() };
    engine.search(game, &request, &Signals::default(), &mut |_| {})
}
