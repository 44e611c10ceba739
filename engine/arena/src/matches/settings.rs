//! Everything that decides a match's games, and how its folder remembers that.

use std::time::Duration;

use lianzhu_client::Spec;
use lianzhu_records::journal::{Kind, Manifest, Shard};
use lianzhu_rules::{Game, Rules};

use super::MatchError;
use super::schedule::{Schedule, round_robin};
use crate::openings::{random_opening, short_length};
use crate::statistics::Sprt;
use crate::{labels, seed};

/// The format of a match's folder.
pub const MATCH_KIND: Kind = Kind { name: "lianzhu-match", version: 1 };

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

/// A match. A folder can be resumed only with the same settings.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    /// The game.
    pub rules: Rules,
    /// Two or more engines. Each meets every other.
    pub engines: Vec<Spec>,
    /// The games between each two engines.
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
        }
    }

    /// The engines' names, which all differ.
    pub fn names(&self) -> Vec<String> {
        labels::labels(&self.engines)
    }

    /// Why these settings make no match, if they do not.
    pub fn check(&self) -> Result<(), MatchError> {
        let unplayable = |game: &Game| game.is_over() || game.rules() != self.rules;
        let problem = match &self.openings {
            _ if self.engines.len() < 2 => "a match needs at least two engines",
            _ if self.engines.len() > Self::MOST_ENGINES => "a match takes at most 100 engines",
            _ if self.games > Self::MOST_GAMES => "a match takes at most 1000000000 games",
            _ if self.sprt.is_some() && self.engines.len() > 2 => "SPRT compares just two engines",
            Openings::List(games) if games.is_empty() || games.iter().any(unplayable) => {
                "the openings must be unfinished positions of the match's game"
            }
            _ => return Ok(()),
        };
        Err(MatchError::Settings(problem))
    }

    pub(super) fn schedule(&self) -> Schedule {
        Schedule { meetings: round_robin(self.engines.len()), games_each: self.games }
    }

    /// The position that every game of a round starts from.
    pub(super) fn opening(&self, round: u64) -> Game {
        match &self.openings {
            Openings::Random => {
                let seed = seed::derive(&[self.seed, round]);
                random_opening(self.rules, short_length(self.rules), seed)
            }
            Openings::None => Game::new(self.rules),
            Openings::List(games) => games[(round % games.len() as u64) as usize].clone(),
        }
    }

    pub(super) fn manifest(&self) -> Manifest {
        let mut manifest = Manifest { shard: self.shard, ..Manifest::new(MATCH_KIND) }
            .with("game", self.rules)
            .with("games", self.games)
            .with("openings", self.openings.fingerprint())
            .with("seed", self.seed);
        for (number, spec) in (1..).zip(&self.engines) {
            manifest = manifest.with(&format!("engine {number}"), spec);
        }
        let optional = [
            ("sprt", self.sprt.map(|sprt| sprt.to_string())),
            ("margin", self.margin.map(|margin| margin.as_millis().to_string())),
            ("timeout", self.timeout.map(|timeout| timeout.as_secs_f64().to_string())),
        ];
        let set = optional.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?)));
        manifest.settings.extend(set);
        manifest
    }

    /// Enough of a folder's settings to read and count its games, though not to play more.
    pub(super) fn for_reading(manifest: &Manifest) -> Option<Settings> {
        let engines = (1..).map_while(|number| manifest.get(&format!("engine {number}")));
        let engines = engines.map(|spec| spec.parse().ok()).collect::<Option<_>>()?;
        let (rules, games) = (manifest.get("game")?, manifest.get("games")?);
        let settings = Settings {
            seed: manifest.get("seed")?.parse().ok()?,
            shard: manifest.shard,
            sprt: manifest.get("sprt").map(str::parse).transpose().ok()?,
            ..Settings::new(rules.parse().ok()?, engines, games.parse().ok()?)
        };
        settings.check().ok().map(|()| settings)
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
