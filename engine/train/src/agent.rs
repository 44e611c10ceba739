//! How one self-play game is played.

use std::sync::Arc;

use lianzhu_rules::{Game, Move, Rules, Score};
use lianzhu_search::network::Network;
use lianzhu_search::pattern::Weights;
use lianzhu_search::{Algorithm, Engine, Evaluator, Limits, Refusal, Report, Request, Signals};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::openings::{Openings, SMALL_AREA};
use crate::record::{Ply, Record};

/// An opening is kept if a quick search scores it within this of 0.
const BALANCE: i32 = 180;
/// A tournament opening must also be within this after a full search.
const CLOSE_BALANCE: i32 = 120;
/// How often a lesser move is played, so that the data shows what a search meets: mistakes too.
const EXPERIMENTS: f64 = 0.07;
/// A game stops when a win is this many plies away.
const PLAIN_WIN: u32 = 5;
/// Or when this many plies in a row have left it level late in the game.
const LEVEL_TURNS: usize = 16;

/// A search and its weights.
#[derive(Clone, Debug)]
pub struct Agent {
    /// `pvs` or `puct`.
    pub algorithm: &'static Algorithm,
    /// The size of each search.
    pub nodes: u64,
    /// Order the moves of `pvs`, and evaluate where there is no network.
    pub patterns: Weights,
    /// Evaluates, and guides `puct`.
    pub network: Option<Arc<Network>>,
}

impl Agent {
    pub(crate) fn checksum(&self) -> u64 {
        self.patterns.checksum() ^ self.network.as_ref().map_or(0, |network| network.checksum())
    }
}

/// An agent at work on one thread.
pub(crate) struct Actor<'a> {
    agent: &'a Agent,
    rules: Rules,
    engine: Engine,
    rng: Xoshiro256PlusPlus,
}

impl<'a> Actor<'a> {
    pub fn new(agent: &'a Agent, rules: Rules) -> Actor<'a> {
        let mut engine = Engine::default();
        engine.set_memory(
            (agent.nodes as usize).saturating_mul(1024).clamp(1 << 18, Engine::DEFAULT_MEMORY) / 4,
        );
        engine.set_weights(agent.patterns.clone());
        engine.set_network(agent.network.clone());
        Actor { agent, rules, engine, rng: Xoshiro256PlusPlus::seed_from_u64(0) }
    }

    pub fn begin(&mut self, seed: u64) {
        self.rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        self.engine.new_game();
    }

    pub fn play(&mut self, openings: Openings) -> Result<Record, Refusal> {
        let mut game = self.opening(openings)?;
        let mut record = Record { opening: game.moves().to_vec(), plies: Vec::new() };
        while !game.is_over() {
            let mut ply = self.ply(&game)?;
            if ply.score.verdict().is_none() && self.rng.random_bool(EXPERIMENTS) {
                let mut others = self.search(&game, self.agent.nodes / 2, 6)?.lines;
                others.retain(|line| !matches!(line.score, Score::Loss(_)));
                ply.played = others.choose(&mut self.rng).map_or(ply.best, |line| line.moves[0]);
            }
            record.plies.push(ply);
            game.play(ply.played).expect("the search chose a legal move");
            let level = record
                .plies
                .iter()
                .rev()
                .take_while(|ply| matches!(ply.score, Score::Estimate(-40..=40)))
                .count();
            if matches!(ply.score, Score::Win(..=PLAIN_WIN))
                || (level >= LEVEL_TURNS && game.stone_count() > 80)
            {
                break;
            }
        }
        Ok(record)
    }

    /// Searches each position of someone else's game.
    pub fn study(&mut self, moves: &[Move]) -> Result<Record, Refusal> {
        let (mut game, mut record) = (Game::new(self.rules), Record::default());
        for &played in moves {
            record.plies.push(Ply { played, ..self.ply(&game)? });
            game.play(played).map_err(Refusal::SearchMove)?;
        }
        Ok(record)
    }

    fn ply(&mut self, game: &Game) -> Result<Ply, Refusal> {
        let report = self.search(game, self.agent.nodes, 1)?;
        Ok(Ply {
            best: report.best_move(),
            score: report.lines[0].score,
            played: report.best_move(),
        })
    }

    fn opening(&mut self, openings: Openings) -> Result<Game, Refusal> {
        let small = self.rules.size().area() <= SMALL_AREA;
        // Keeping a one-sided opening now and then also ends the search in a game that has no other.
        let one_sided = if openings == Openings::Tournament { 0.005 } else { 0.03 };
        loop {
            let game = openings.propose(self.rules, &mut self.rng);
            if !game.is_over()
                && (small
                    || self.rng.random_bool(one_sided)
                    || self.is_balanced(&game, openings)?)
            {
                return Ok(game);
            }
        }
    }

    fn is_balanced(&mut self, game: &Game, openings: Openings) -> Result<bool, Refusal> {
        let nodes = self.agent.nodes;
        let mut is_within = |nodes, margin| -> Result<bool, Refusal> {
            let score = self.search(game, nodes, 1)?.lines[0].score;
            Ok(matches!(score, Score::Estimate(estimate) if estimate.abs() <= margin))
        };
        Ok(is_within(nodes / 8, BALANCE)?
            && (openings == Openings::Random || is_within(nodes, CLOSE_BALANCE)?))
    }

    fn search(&mut self, game: &Game, nodes: u64, lines: usize) -> Result<Report, Refusal> {
        let request = Request {
            algorithm: self.agent.algorithm.name,
            evaluator: Some(if self.agent.network.is_some() {
                Evaluator::Network
            } else {
                Evaluator::Pattern
            }),
            limits: Limits { nodes: Some(nodes), iterations: Some(nodes), ..Limits::default() },
            lines,
            seed: self.rng.random(),
            ..Request::default()
        };
        self.engine.search(game, &request, &Signals::default(), &mut |_| {})
    }
}
