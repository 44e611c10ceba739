//! Random openings that an engine finds even, so that the players decide the game.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use lianzhu_client::{Launch, Spec};
use lianzhu_protocol::Go;
use lianzhu_rules::{Game, Key, Point, Rules, Side};

use super::random::{scatter, short_length};
use crate::analysis::{AnalysisError, Analyst};
use crate::seed;

/// What openings to look for.
#[derive(Clone, Debug)]
pub struct Recipe {
    /// The game.
    pub rules: Rules,
    /// How many stones they have.
    pub stones: RangeInclusive<usize>,
    /// How far from one half the expected score may be.
    pub tolerance: f64,
    /// The engine that judges. Without a limit of its own it gets 50,000 nodes.
    pub judge: Spec,
    /// The same seed and node limit give the same openings.
    pub seed: u64,
}

impl Recipe {
    /// A few stones, with an expected score of 40% to 60% in our own engine's view.
    pub fn new(rules: Rules, seed: u64) -> Recipe {
        let stones = short_length(rules)..=short_length(rules) + 2;
        Recipe { rules, stones, tolerance: 0.1, judge: Spec::default(), seed }
    }
}

/// Finds one balanced opening after another, no two of them alike by symmetry.
pub struct Balancer {
    recipe: Recipe,
    analyst: Analyst,
    drawn: u64,
    seen: HashSet<Key>,
}

impl Balancer {
    /// Candidates drawn in vain before the search gives up.
    const PATIENCE: usize = 1000;

    /// Starts the judge.
    pub fn new(recipe: Recipe, launch: &Launch) -> Result<Balancer, AnalysisError> {
        let analyst = Analyst::start(&recipe.judge, launch)?;
        Ok(Balancer { recipe, analyst, drawn: 0, seen: HashSet::new() })
    }

    /// The next opening; `None` once the game seems to have no more.
    pub fn find(&mut self) -> Result<Option<Game>, AnalysisError> {
        for _ in 0..Self::PATIENCE {
            let game = self.draw();
            let forced =
                Side::BOTH.iter().any(|&side| !game.board().winning_points(side).is_empty());
            let whole = self.recipe.stones.contains(&game.stone_count());
            if whole && !forced && self.seen.insert(game.canonical().0) && self.is_even(&game)? {
                return Ok(Some(game));
            }
        }
        Ok(None)
    }

    /// Stones around any point: near an edge, the first player's lead is smaller.
    fn draw(&mut self) -> Game {
        let Recipe { rules, stones, seed, .. } = &self.recipe;
        self.drawn += 1;
        let pick = |purpose, among: usize| {
            seed::derive(&[*seed, self.drawn, purpose]) as usize % among.max(1)
        };
        let inset =
            |side: u8, purpose| (side / 4) + pick(purpose, (side - side / 4 * 2).into()) as u8;
        let middle = Point::new(inset(rules.size().width, 0), inset(rules.size().height, 1));
        let count = stones.start() + pick(2, stones.clone().count());
        scatter(*rules, count, middle, seed::derive(&[*seed, self.drawn]))
    }

    /// A glance rules out most candidates before the full search.
    fn is_even(&mut self, game: &Game) -> Result<bool, AnalysisError> {
        let Recipe { judge, tolerance, seed, .. } = &self.recipe;
        let mut full = judge.go.clone();
        full.seed = full.seed.or(Some(seed::for_engine(&[*seed])));
        if !full.has_limit() {
            full.nodes = Some(50_000);
            full.iters = Some(50_000);
        }
        let tenth = |limit: Option<u64>| limit.map(|limit| limit.div_ceil(10));
        let (nodes, iters, movetime) = (tenth(full.nodes), tenth(full.iters), tenth(full.movetime));
        let glance = Go { nodes, iters, movetime, ..full.clone() };
        for (go, slack) in [(glance, 1.5), (full, 1.0)] {
            if (self.analyst.outlook(game, &go)?.win_rate - 0.5).abs() > tolerance * slack {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
