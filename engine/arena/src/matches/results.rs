//! A match's totals.

use std::ops::Add;
use std::time::Duration;

use lianzhu_records::journal::Shard;
use lianzhu_rules::{Outcome, Rules, Side};
use serde::Serialize;

use super::{PlayedGame, Settings};
use crate::statistics::{Elo, Hypothesis, Pairs, Sprt};

/// Games from one engine's point of view.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tally {
    /// Games won.
    pub wins: u64,
    /// Games lost, forfeits included.
    pub losses: u64,
    /// Games drawn.
    pub draws: u64,
}

impl Tally {
    /// All of them.
    pub fn games(self) -> u64 {
        self.wins + self.losses + self.draws
    }

    /// The share of the points, from 0 to 1; `None` before the first game.
    pub fn score(self) -> Option<f64> {
        let points = self.wins as f64 + self.draws as f64 / 2.0;
        (self.games() > 0).then(|| points / self.games() as f64)
    }

    fn of(outcome: Outcome, side: Side) -> Tally {
        Tally {
            wins: (outcome == Outcome::Win(side)).into(),
            losses: (outcome == Outcome::Win(!side)).into(),
            draws: (outcome == Outcome::Draw).into(),
        }
    }
}

impl Add for Tally {
    type Output = Tally;

    fn add(self, other: Tally) -> Tally {
        Tally {
            wins: self.wins + other.wins,
            losses: self.losses + other.losses,
            draws: self.draws + other.draws,
        }
    }
}

/// One engine's results.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Standing {
    /// Its name.
    pub name: String,
    /// As Black, then as White.
    pub by_side: [Tally; 2],
    /// Against each engine of the match, in their order.
    pub by_opponent: Vec<Tally>,
    /// Its forfeits of each kind, in the order of [`ForfeitKind::ALL`](super::ForfeitKind::ALL).
    pub forfeits: [u64; 4],
    /// Its complete pairs of games.
    pub pairs: Pairs,
    /// The moves that it made.
    pub moves: u64,
    /// The time that they took, as the referee measured it.
    pub time: Duration,
    /// Its slowest move.
    pub longest_move: Duration,
}

impl Standing {
    /// With either colour.
    pub fn total(&self) -> Tally {
        self.by_side[0] + self.by_side[1]
    }

    /// Its lead over its opponents; `None` before the first game.
    pub fn elo(&self) -> Option<Elo> {
        self.total().score().map(|score| Elo::new(score, &self.pairs))
    }

    /// The mean time of its moves; `None` before the first.
    pub fn time_per_move(&self) -> Option<Duration> {
        (self.moves > 0).then(|| self.time.div_f64(self.moves as f64))
    }
}

/// How far a sequential test has come.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SprtState {
    /// The test.
    pub test: Sprt,
    /// The log-likelihood ratio.
    pub llr: f64,
    /// What it has accepted, if it has ended.
    pub accepted: Option<Hypothesis>,
}

/// A match's totals so far. Their size does not grow with the number of games.
#[derive(Clone, Debug, PartialEq)]
pub struct Results {
    /// The game.
    pub rules: Rules,
    /// The match's seed.
    pub seed: u64,
    /// The share of the match that these are.
    pub shard: Shard,
    /// The games counted.
    pub games: u64,
    /// The games that this share has in all.
    pub planned: u64,
    /// The engines, in the order given.
    pub engines: Vec<Standing>,
    /// The sequential test, if there is one.
    pub sprt: Option<SprtState>,
}

impl Results {
    pub(super) fn new(settings: &Settings) -> Results {
        let by_opponent = vec![Tally::default(); settings.engines.len()];
        let standing =
            |name| Standing { name, by_opponent: by_opponent.clone(), ..Standing::default() };
        Results {
            rules: settings.rules,
            seed: settings.seed,
            shard: settings.shard,
            games: 0,
            planned: settings.schedule().count(settings.shard),
            engines: settings.names().into_iter().map(standing).collect(),
            sprt: settings.sprt.map(|test| SprtState { test, llr: 0.0, accepted: None }),
        }
    }

    /// Whether nothing is left to play.
    pub fn is_complete(&self) -> bool {
        self.games == self.planned || self.is_decided()
    }

    /// All the games, from Black's point of view.
    pub fn for_black(&self) -> Tally {
        self.engines.iter().fold(Tally::default(), |sum, engine| sum + engine.by_side[0])
    }

    pub(super) fn is_decided(&self) -> bool {
        self.sprt.is_some_and(|sprt| sprt.accepted.is_some())
    }

    /// Counts a game. `partner` is the outcome of its pair's other game, if that is counted already.
    pub(super) fn count(&mut self, played: &PlayedGame, partner: Option<Outcome>) {
        self.games += 1;
        let players = played.fixture.players;
        for side in Side::BOTH {
            let (engine, tally) =
                (&mut self.engines[players[side.index()]], Tally::of(played.outcome(), side));
            let opponent = players[(!side).index()];
            engine.by_side[side.index()] = engine.by_side[side.index()] + tally;
            engine.by_opponent[opponent] = engine.by_opponent[opponent] + tally;
            if let Some(both) = partner.map(|outcome| tally + Tally::of(outcome, !side)) {
                engine.pairs.0[(2 * both.wins + both.draws) as usize] += 1;
            }
        }
        for (side, time) in played.timed_moves() {
            let engine = &mut self.engines[players[side.index()]];
            engine.moves += 1;
            engine.time += time;
            engine.longest_move = engine.longest_move.max(time);
        }
        if let Some(forfeit) = &played.forfeit {
            self.engines[players[forfeit.side.index()]].forfeits[forfeit.kind as usize] += 1;
        }
        if let (Some(sprt), Some(_)) = (&mut self.sprt, partner) {
            sprt.llr = sprt.test.llr(&self.engines[0].pairs);
        }
    }
}
