//! Everything that decides a match's games.

use std::time::Duration;

use lianzhu_client::Spec;
use lianzhu_records::journal::Shard;
use lianzhu_rules::{Game, OpeningRule, Player, Rules, Turns};

use super::schedule::{Schedule, gauntlet, round_robin};
use super::{Adjudication, MatchError};
use crate::openings::{random_opening, short_length};
use crate::statistics::Sprt;
use crate::{labels, seed};

/// Where games start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Openings {
    /// After a few random stones, drawn from the seed.
    Random,
    /// On the empty board.
    None,
    /// From these positions in turn, starting over when they run out.
    List(Vec<Game>),
}

/// A match. A folder can be resumed only with the same settings, or with more games.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    /// The game.
    pub rules: Rules,
    /// Under any but `None`, games start from the empty board.
    pub opening_rule: OpeningRule,
    /// Two or more engines.
    pub engines: Vec<Spec>,
    /// Whether only the first engine meets every other.
    pub gauntlet: bool,
    /// The games between each two engines that meet.
    pub games: u64,
    /// Where they start.
    pub openings: Openings,
    /// Decides the random openings and the engines' own seeds.
    pub seed: u64,
    /// The share of the games to play here.
    pub shard: Shard,
    /// A test that ends a match of two engines early.
    pub sprt: Option<Sprt>,
    /// How far an engine may overrun its time. By default a second for `movetime`, and a tenth of
    /// one for a clock.
    pub margin: Option<Duration>,
    /// The longest wait for a move that has no time limit. By default a minute.
    pub timeout: Option<Duration>,
    /// When games end early.
    pub adjudication: Adjudication,
    /// The rounds, from 0, in whose middle the match was extended. A folder supplies its own.
    pub split_rounds: Vec<u64>,
}

impl Settings {
    /// The most games between two engines.
    pub const MOST_GAMES: u64 = 1_000_000_000;
    const MOST_ENGINES: usize = 100;

    /// A whole match from random openings, with seed 0.
    pub fn new(rules: Rules, engines: Vec<Spec>, games: u64) -> Settings {
        Settings {
            rules,
            engines,
            games,
            openings: Openings::Random,
            seed: 0,
            shard: Shard::WHOLE,
            sprt: None,
            margin: None,
            timeout: None,
            opening_rule: OpeningRule::None,
            gauntlet: false,
            adjudication: Adjudication::default(),
            split_rounds: Vec::new(),
        }
    }

    /// The engines' names, which all differ.
    pub fn names(&self) -> Vec<String> {
        labels::labels(&self.engines)
    }

    /// Why these settings make no match, if they do not.
    pub fn check(&self) -> Result<(), MatchError> {
        self.opening_rule.fits(self.rules)?;
        let unplayable = |game: &Game| game.is_over() || game.rules() != self.rules;
        let problem = match &self.openings {
            _ if self.engines.len() < 2 => "a match needs at least two engines",
            _ if self.engines.len() > Self::MOST_ENGINES => "a match takes at most 100 engines",
            _ if self.games > Self::MOST_GAMES => "a match takes at most 1000000000 games",
            _ if self.sprt.is_some() && self.engines.len() > 2 => "SPRT compares just two engines",
            Openings::List(_) if self.opening_rule != OpeningRule::None => {
                "under an opening rule, games start from the empty board and take no openings"
            }
            Openings::List(games) if games.is_empty() || games.iter().any(unplayable) => {
                "the openings must be unfinished positions of the match's game"
            }
            _ => return Ok(()),
        };
        Err(MatchError::Settings(problem))
    }

    pub(super) fn schedule(&self) -> Schedule {
        let meet = if self.gauntlet { gauntlet } else { round_robin };
        Schedule {
            meetings: meet(self.engines.len()),
            games_each: self.games,
            split_rounds: self.split_rounds.clone(),
        }
    }

    /// How every game of a round starts.
    pub(super) fn start(&self, round: u64) -> Turns {
        let game = match &self.openings {
            _ if self.opening_rule != OpeningRule::None => {
                let turns = Turns::under(self.rules, self.opening_rule, Player::First);
                return turns.expect("the settings were checked");
            }
            Openings::Random => {
                let seed = seed::derive(&[self.seed, round]);
                random_opening(self.rules, short_length(self.rules), seed)
            }
            Openings::None => Game::new(self.rules),
            Openings::List(games) => games[(round % games.len() as u64) as usize].clone(),
        };
        Turns::new(game, Player::First)
    }
}

impl Openings {
    /// A list is known by its positions, so its file may lie anywhere on each machine.
    pub(crate) fn fingerprint(&self) -> String {
        match self {
            Openings::Random => "random".to_owned(),
            Openings::None => "none".to_owned(),
            Openings::List(games) => {
                let bytes = games.iter().flat_map(|game| game.fen().into_bytes());
                let sum = bytes.fold(0, |sum, byte| seed::derive(&[sum, byte.into()]));
                format!("{} positions, checksum {sum:016x}", games.len())
            }
        }
    }
}
