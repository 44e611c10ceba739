//! A match's totals.

use std::iter::Sum;
use std::ops::Add;
use std::time::Duration;

use lianzhu_client::Decider;
use lianzhu_records::journal::Shard;
use lianzhu_rules::{BySide, OpeningRule, Player, Role, Rules, Side};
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

    /// One for each win, and a half for each draw.
    pub fn points(self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    /// The share of the points, from 0 to 1; `None` before the first game.
    pub fn score(self) -> Option<f64> {
        (self.games() > 0).then(|| self.points() / self.games() as f64)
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

impl Sum for Tally {
    fn sum<I: Iterator<Item = Tally>>(tallies: I) -> Tally {
        tallies.fold(Tally::default(), Add::add)
    }
}

/// One engine's results.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Standing {
    /// Its name.
    pub name: String,
    /// With each colour.
    pub by_side: BySide<Tally>,
    /// In the games that it opened, or under no opening rule started with Black.
    pub as_opener: Tally,
    /// In the others.
    pub as_responder: Tally,
    /// Who made its decisions under an opening rule: itself, unless another did in some game.
    pub decider: Decider,
    /// Against each engine of the match, in their order.
    pub by_opponent: Vec<Tally>,
    /// Its forfeits of each kind, in the order of [`ForfeitKind`](crate::referee::ForfeitKind).
    pub forfeits: [u64; 4],
    /// Its complete pairs of games.
    pub pairs: Pairs,
    /// The same against each engine.
    pub pairs_by_opponent: Vec<Pairs>,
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
    /// How its games open.
    pub opening_rule: OpeningRule,
    /// Whether only the first engine meets every other.
    pub gauntlet: bool,
    /// The match's seed.
    pub seed: u64,
    /// The share of the match that these are.
    pub shard: Shard,
    /// The games counted.
    pub games: u64,
    /// Those of them that were ended early.
    pub adjudicated: u64,
    /// Those that two engines had played before, move for move.
    pub repeated: u64,
    /// The games that this share has in all.
    pub planned: u64,
    /// The engines, in the order given.
    pub engines: Vec<Standing>,
    /// The sequential test, if there is one.
    pub sprt: Option<SprtState>,
}

impl Results {
    pub(super) fn new(settings: &Settings) -> Results {
        let standing = |name| Standing {
            name,
            by_opponent: vec![Tally::default(); settings.engines.len()],
            pairs_by_opponent: vec![Pairs::default(); settings.engines.len()],
            ..Standing::default()
        };
        Results {
            rules: settings.rules,
            opening_rule: settings.opening_rule,
            gauntlet: settings.gauntlet,
            seed: settings.seed,
            shard: settings.shard,
            games: 0,
            adjudicated: 0,
            repeated: 0,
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
        self.engines.iter().map(|engine| engine.by_side[Side::Black]).sum()
    }

    /// All the games, from the opener's point of view.
    pub fn for_opener(&self) -> Tally {
        self.engines.iter().map(|engine| engine.as_opener).sum()
    }

    pub(super) fn is_decided(&self) -> bool {
        self.sprt.is_some_and(|sprt| sprt.accepted.is_some())
    }

    /// Counts a game. `partner` is the winner of its pair's other game, if that is counted already.
    pub(super) fn count(&mut self, played: &PlayedGame, partner: Option<Option<usize>>) {
        self.games += 1;
        self.adjudicated += u64::from(played.adjudicated.is_some());
        let PlayedGame { fixture, referee, .. } = played;
        for player in Player::BOTH {
            let engine = fixture.players[player];
            let opponent = fixture.players[!player];
            let standing = &mut self.engines[engine];
            let tally = Tally::of(engine, played.winner());
            let as_side = &mut standing.by_side[referee.turns().side_of(player)];
            let in_role = match referee.turns().role_of(player) {
                Role::Opener => &mut standing.as_opener,
                Role::Responder => &mut standing.as_responder,
            };
            for total in [as_side, in_role, &mut standing.by_opponent[opponent]] {
                *total = *total + tally;
            }
            if let Some(pair) = partner.map(|winner| tally + Tally::of(engine, winner)) {
                let kind = (2 * pair.wins + pair.draws) as usize;
                standing.pairs.0[kind] += 1;
                standing.pairs_by_opponent[opponent].0[kind] += 1;
            }
            if played.deciders[player] != Decider::Own {
                standing.decider = played.deciders[player];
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
