//! What the user has chosen, as it is stored. A missing field takes its default, so adding one needs
//! no new format version.

mod games;

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};

use lianzhu_client::{Protocol, Spec};
use lianzhu_protocol::Go;
use serde::{Deserialize, Serialize};

pub use self::games::*;
use super::learn::Selection;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub appearance: Appearance,
    pub window: WindowSize,
    pub game: GameSetup,
    pub contest: ContestSetup,
    /// The unfinished or last match, for as long as its set-up stands.
    pub contest_run: Option<ContestRun>,
    /// Our own engine, which the command line chooses.
    #[serde(skip)]
    pub own: EngineEntry,
    /// The engine that came with the program, whatever the command line chooses.
    #[serde(skip)]
    pub deputy: PathBuf,
    /// The option values of our own engine, by name.
    pub own_options: BTreeMap<String, String>,
    pub engines: BTreeMap<EngineId, EngineEntry>,
    /// The engine that gives hints and analyses.
    pub analyst: EngineId,
    pub analysis: AnalysisSettings,
    pub puzzles: Selection,
    pub coach: bool,
}

impl Settings {
    /// An engine that has been removed falls back on our own.
    pub fn entry(&self, engine: EngineId) -> EngineEntry {
        if engine == EngineId::DEPUTY {
            return EngineEntry { program: self.deputy.clone(), ..EngineEntry::default() };
        }
        let own = || EngineEntry { options: self.own_options.clone(), ..self.own.clone() };
        self.engines.get(&engine).cloned().unwrap_or_else(own)
    }

    pub fn engine_ids(&self) -> impl Iterator<Item = EngineId> {
        let added = self.engines.keys().copied().filter(|&id| id != EngineId::OWN);
        std::iter::once(EngineId::OWN).chain(added)
    }

    pub(super) fn spec(&self, engine: EngineId) -> Spec {
        let entry = self.entry(engine);
        Spec {
            cmd: Some(entry.program.to_string_lossy().into_owned()),
            args: entry.arguments,
            proto: entry.protocol,
            options: entry.options.into_iter().collect(),
            ..Spec::default()
        }
    }

    /// The player that this SPEC was made from, if its engine is still there.
    pub fn bot_of(&self, spec: &Spec) -> Option<Bot> {
        let runs = |&engine: &EngineId| Spec { go: spec.go.clone(), ..self.spec(engine) } == *spec;
        Some(Bot {
            engine: self.engine_ids().find(runs)?,
            algorithm: spec.go.algo.clone(),
            level: spec.go.level.unwrap_or_default(),
            ..Bot::default()
        })
    }

    /// The step to its number depends on the engine, so that two windows which each add one do not
    /// give them the same.
    pub(super) fn add_engine(&mut self, entry: EngineEntry) -> EngineId {
        let hasher = BuildHasherDefault::<DefaultHasher>::new();
        let step = hasher.hash_one((&entry.name, &entry.program, &entry.arguments)) as u16;
        let last = self.engine_ids().last().unwrap_or_default();
        let engine = EngineId(last.0.saturating_add(1 + u32::from(step)));
        self.engines.insert(engine, entry);
        engine
    }

    /// Our own engine takes over whatever it did, but not a match that it was playing.
    pub(super) fn remove_engine(&mut self, engine: EngineId) -> Option<EngineEntry> {
        let removed = self.engines.remove(&engine)?;
        self.contest_run.take_if(|_| self.contest.bots.iter().any(|bot| bot.engine == engine));
        let players = self.game.players.0.iter_mut().filter_map(|player| match player {
            Participant::Person => None,
            Participant::Engine(bot) => Some(bot),
        });
        let uses = players.chain(&mut self.contest.bots).map(|bot| &mut bot.engine);
        for used in uses.chain([&mut self.analyst]).filter(|used| **used == engine) {
            *used = EngineId::OWN;
        }
        Some(removed)
    }

    pub(super) fn set_option(&mut self, engine: EngineId, name: String, value: Option<String>) {
        let added = self.engines.get_mut(&engine).map(|entry| &mut entry.options);
        let options = added.unwrap_or(&mut self.own_options);
        match value {
            Some(value) => options.insert(name, value),
            None => options.remove(&name),
        };
    }
}

/// How the position on the board is analysed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct AnalysisSettings {
    pub endless: bool,
    pub seconds: u32,
    pub lines: u32,
}

impl Default for AnalysisSettings {
    fn default() -> AnalysisSettings {
        AnalysisSettings { endless: false, seconds: 10, lines: 4 }
    }
}

impl AnalysisSettings {
    pub const MOST_LINES: u32 = 16;

    pub fn lines(self) -> u32 {
        self.lines.clamp(1, Self::MOST_LINES)
    }

    pub(super) fn go(self) -> Go {
        let movetime = (!self.endless).then_some(u64::from(self.seconds.max(1)) * 1000);
        Go { movetime, infinite: self.endless, multipv: Some(self.lines()), ..Go::default() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Appearance {
    pub theme: Theme,
    pub coordinates: bool,
    pub move_numbers: bool,
}

impl Default for Appearance {
    fn default() -> Appearance {
        Appearance { theme: Theme::System, coordinates: true, move_numbers: false }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Theme {
    System,
    Light,
    Dark,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct WindowSize {
    pub width: u16,
    pub height: u16,
    pub maximised: bool,
}

impl Default for WindowSize {
    fn default() -> WindowSize {
        WindowSize { width: 1000, height: 740, maximised: false }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct EngineId(pub u32);

impl EngineId {
    /// The engine that came with the program, or the one that `--engine` names.
    pub const OWN: EngineId = EngineId(0);
    /// The engine that came with the program, as it stands in for another in an opening.
    pub const DEPUTY: EngineId = EngineId(u32::MAX);
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct EngineEntry {
    pub name: String,
    pub program: PathBuf,
    pub arguments: Vec<String>,
    #[serde(with = "as_text")]
    pub protocol: Protocol,
    /// The values that differ from the engine's defaults, by name.
    pub options: BTreeMap<String, String>,
}

/// Piskvork's rule, which authors of Gomocup engines follow: their names start with `pbrain-`.
pub fn likely_protocol(program: &Path) -> Protocol {
    let name = program.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    if name.starts_with("pbrain-") { Protocol::Gomocup } else { Protocol::Uci }
}

/// Stores a value as the words that the protocol and the command line use for it.
pub(super) mod as_text {
    use std::fmt::Display;
    use std::str::FromStr;

    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub fn serialize<S: Serializer>(value: &impl Display, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(value)
    }

    pub fn deserialize<'a, D: Deserializer<'a>, T: FromStr<Err: Display>>(
        from: D,
    ) -> Result<T, D::Error> {
        String::deserialize(from)?.parse().map_err(D::Error::custom)
    }
}
