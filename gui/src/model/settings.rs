//! What the user has chosen, as it is stored. A missing field takes its default, so adding one needs
//! no new format version.

use std::collections::BTreeMap;
use std::path::PathBuf;

use lianzhu_rules::Rules;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub appearance: Appearance,
    pub window: WindowSize,
    pub game: GameSetup,
    pub contest: ContestSetup,
    /// The unfinished or last match, for as long as its set-up stands.
    pub contest_run: Option<ContestRun>,
    /// The option values of our own engine, by name.
    pub own_options: BTreeMap<String, String>,
    pub engines: BTreeMap<EngineId, EngineEntry>,
    /// The engine that gives hints and analyses.
    pub analyst: EngineId,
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct GameSetup {
    #[serde(with = "as_text")]
    pub rules: Rules,
    /// `None` is a person.
    pub players: [Option<Bot>; 2],
    pub starter: Starter,
    pub balanced_opening: bool,
    pub clock: Option<TimeControl>,
}

impl Default for GameSetup {
    fn default() -> GameSetup {
        GameSetup {
            rules: Rules::TICTACTOE,
            players: [None, Some(Bot::default())],
            starter: Starter::First,
            balanced_opening: false,
            clock: None,
        }
    }
}

/// Which of the two players takes Black.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Starter {
    First,
    Second,
    Alternate,
    Random,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TimeControl {
    pub seconds: u32,
    pub increment_seconds: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ContestSetup {
    /// `None` follows the game on the board.
    pub rules: Option<RulesName>,
    pub bots: [Bot; 2],
    pub games: u32,
}

impl Default for ContestSetup {
    fn default() -> ContestSetup {
        let bot = |level| Bot { level, move_time_ms: 50, ..Bot::default() };
        ContestSetup { rules: None, bots: [bot(6), bot(4)], games: 50 }
    }
}

/// What it takes to resume a match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ContestRun {
    pub rules: RulesName,
    /// Also names the match's folder.
    pub seed: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct RulesName(#[serde(with = "as_text")] pub Rules);

/// An engine, and how it is to play. A limit of 0 is unset.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Bot {
    pub engine: EngineId,
    /// `None` is the engine's own choice, at `level`.
    pub algorithm: Option<String>,
    pub level: u32,
    pub evaluator: Option<String>,
    pub move_time_ms: u32,
    pub depth: u32,
    pub iterations: u32,
    pub nodes: u32,
}

impl Default for Bot {
    fn default() -> Bot {
        Bot {
            engine: EngineId::OWN,
            algorithm: None,
            level: 5,
            evaluator: None,
            move_time_ms: 1000,
            depth: 0,
            iterations: 0,
            nodes: 0,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct EngineId(pub u32);

impl EngineId {
    /// The engine that came with the program, or the one that `--engine` names.
    pub const OWN: EngineId = EngineId(0);
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct EngineEntry {
    pub name: String,
    pub program: PathBuf,
    pub arguments: Vec<String>,
    #[serde(with = "as_text")]
    pub protocol: lianzhu_client::Protocol,
    /// The values that differ from the engine's defaults, by name.
    pub options: BTreeMap<String, String>,
}

/// Stores a value as the words that the protocol and the command line use for it.
mod as_text {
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
