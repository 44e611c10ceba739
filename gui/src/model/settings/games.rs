//! What is played, and by whom: in a game, and in a match.

use lianzhu_protocol::Go;
use lianzhu_rules::{ByPlayer, OpeningRule, Rules};
use serde::{Deserialize, Serialize};

use super::{EngineId, as_text};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct GameSetup {
    #[serde(with = "as_text")]
    pub rules: Rules,
    #[serde(with = "as_text")]
    pub opening_rule: OpeningRule,
    #[serde(with = "PlayerPair")]
    pub players: ByPlayer<Participant>,
    pub starter: Starter,
    pub balanced_opening: bool,
    pub clock: Option<TimeControl>,
    /// Whether an engine thinks while a person does.
    pub ponder: bool,
}

impl Default for GameSetup {
    fn default() -> GameSetup {
        GameSetup {
            rules: Rules::TICTACTOE,
            opening_rule: OpeningRule::None,
            players: ByPlayer([Participant::Person, Participant::Engine(Bot::default())]),
            starter: Starter::First,
            balanced_opening: false,
            clock: None,
            ponder: false,
        }
    }
}

impl GameSetup {
    pub fn bots(&self) -> impl Iterator<Item = &Bot> {
        self.players.0.iter().filter_map(Participant::bot)
    }

    pub fn people(&self) -> usize {
        2 - self.bots().count()
    }
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "ByPlayer")]
struct PlayerPair<T>([T; 2]);

/// Who makes a player's moves. A person is stored as `null`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Participant {
    Person,
    Engine(Bot),
}

impl Participant {
    pub fn bot(&self) -> Option<&Bot> {
        match self {
            Participant::Person => None,
            Participant::Engine(bot) => Some(bot),
        }
    }
}

/// Which of the two players begins.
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
    #[serde(with = "as_text")]
    pub opening_rule: OpeningRule,
    pub bots: [Bot; 2],
    pub games: u32,
}

impl Default for ContestSetup {
    fn default() -> ContestSetup {
        let bot = |level| Bot { level, move_time_ms: 50, ..Bot::default() };
        ContestSetup {
            rules: None,
            opening_rule: OpeningRule::None,
            bots: [bot(6), bot(4)],
            games: 50,
        }
    }
}

/// What it takes to resume a match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ContestRun {
    pub rules: RulesName,
    #[serde(default, with = "as_text")]
    pub opening_rule: OpeningRule,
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
    /// Whether each new game sets `level` by the user's results.
    pub adapts: bool,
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
            adapts: false,
            evaluator: None,
            move_time_ms: 1000,
            depth: 0,
            iterations: 0,
            nodes: 0,
        }
    }
}

impl Bot {
    pub(in crate::model) fn go(&self) -> Go {
        let limit = |value: u32| (value > 0).then_some(value);
        Go {
            algo: self.algorithm.clone(),
            eval: self.algorithm.as_ref().and(self.evaluator.clone()),
            level: limit(self.level).filter(|_| self.algorithm.is_none()),
            movetime: limit(self.move_time_ms).map(u64::from),
            depth: limit(self.depth),
            iters: limit(self.iterations).map(u64::from),
            nodes: limit(self.nodes).map(u64::from),
            ..Go::default()
        }
    }
}
