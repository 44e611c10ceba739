//! A match's totals.

use std::ops::Add;
use std::time::Duration;

use lianzhu_records::journal::Shard;
use lianzhu_rules::{BySide, Player, Rules, Side};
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

    /// One game of an engine's, which `winner` won.
    fn of(engine: usize, winner: Option<usize>) -> Tally {
        Tally {
            wins: (winner == Some(engine)).into(),
            losses: winner.is_some_and(|winner| winner != engine).into(),
            draws: winner.is_none().into(),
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
    /// With each colour.
    pub by_side: BySide<Tally>,
    /// Against each engine of the match, in their order.
    pub by_opponent: Vec<Tally>,
    /// Its forfeits of each kind, in the order of [`ForfeitKind`](crate::referee::ForfeitKind).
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
        self.by_side[Side::Black] + self.by_side[Side::White]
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
        self.engines.iter().fold(Tally::default(), |sum, engine| sum + engine.by_side[Side::Black])
    }

    pub(super) fn is_decided(&self) -> bool {
        self.sprt.is_some_and(|sprt| sprt.accepted.is_some())
    }

    /// Counts a game. `partner` is the winner of its pair's other game, if that is counted already.
    pub(super) fn count(&mut self, played: &PlayedGame, partner: Option<Option<usize>>) {
        self.games += 1;
        let PlayedGame { fixture, referee, .. } = played;
        for player in Player::BOTH {
            let engine = fixture.players[player];
            let standing = &mut self.engines[engine];
            let tally = Tally::of(engine, played.winner());
            let as_side = &mut standing.by_side[referee.turns().side_of(player)];
            for total in [as_side, &mut standing.by_opponent[fixture.players[!player]]] {
                *total = *total + tally;
            }
            if let Some(pair) = partner.map(|winner| tally + Tally::of(engine, winner)) {
                standing.pairs.0[(2 * pair.wins + pair.draws) as usize] += 1;
            }
            for time in referee.times(player) {
                standing.moves += 1;
                standing.time += time;
                standing.longest_move = standing.longest_move.max(time);
            }
        }
        if let Some((loser, kind)) = played.forfeit() {
            self.engines[fixture.players[loser]].forfeits[kind as usize] += 1;
        }
        if let (Some(sprt), Some(_)) = (&mut self.sprt, partner) {
            sprt.llr = sprt.test.llr(&self.engines[0].pairs);
        }
    }
}
