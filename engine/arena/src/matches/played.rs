//! A finished game, and the forms in which it is stored.

use std::iter::repeat_n;
use std::time::Duration;

use lianzhu_client::Decider;
use lianzhu_records::result_value;
use lianzhu_rules::{ByPlayer, Game, GameTree, NodeId, OpeningRule, Player, Side, Turns};
use serde::{Deserialize, Serialize};

use super::{Adjudicated, Fixture, Settings, Thinking};
use crate::referee::{End, ForfeitKind, Referee};

/// A finished game of a match.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayedGame {
    /// Its number and players.
    pub fixture: Fixture,
    /// Its moves, their times and its end.
    pub referee: Referee,
    /// For each move and decision since the position that it started from.
    pub thinking: Vec<Thinking>,
    /// Who made each player's decisions under an opening rule.
    pub deciders: ByPlayer<Decider>,
    /// Why it was ended early, if it was.
    pub adjudicated: Option<Adjudicated>,
    /// The particulars of a forfeit, such as an exit status.
    pub detail: Option<String>,
}

/// A journal entry. Later releases must read this, so fields are only ever added.
#[derive(Serialize, Deserialize)]
struct Stored {
    result: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    fen: Option<String>,
    /// With the decisions, and with the moves of a given opening, which no other list has.
    moves: String,
    microseconds: Vec<Option<u64>>,
    #[serde(default)]
    searches: Vec<Thinking>,
    #[serde(skip_serializing_if = "Option::is_none")]
    deciders: Option<[Decider; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    adjudicated: Option<Adjudicated>,
    #[serde(skip_serializing_if = "Option::is_none")]
    forfeit: Option<ForfeitKind>,
    #[serde(skip_serializing_if = "Option::is_none")]
    detail: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    resigned: bool,
    /// Whether the second player ended with Black.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    swapped: bool,
}

impl PlayedGame {
    pub(super) fn new(fixture: Fixture, referee: Referee) -> PlayedGame {
        PlayedGame {
            fixture,
            referee,
            thinking: Vec::new(),
            deciders: ByPlayer::default(),
            adjudicated: None,
            detail: None,
        }
    }

    /// The engine that won, by its place in the list.
    pub fn winner(&self) -> Option<usize> {
        self.referee.winner().map(|player| self.fixture.players[player])
    }

    /// Who lost by failing to move, and how.
    pub fn forfeit(&self) -> Option<(Player, ForfeitKind)> {
        let End::Forfeit(loser, kind) = self.referee.end()? else { return None };
        Some((loser, kind))
    }

    /// The forfeit in words: `White forfeits by crash: the engine exited with status 3`.
    pub fn forfeit_note(&self) -> Option<String> {
        let (loser, kind) = self.forfeit()?;
        let side = self.referee.turns().side_of(loser);
        Some(format!("{side:?} forfeits by {kind}: {}", self.detail.as_deref().unwrap_or("")))
    }

    /// The game as a record, given the names of all the match's engines.
    pub fn to_tree(&self, names: &[String]) -> GameTree {
        let turns = self.referee.turns();
        let mut tree = GameTree::from_turns(turns);
        let nodes = tree.path(tree.main_end());
        let words = turns.history().iter().rev().zip(self.thinking.iter().rev());
        let stones = words.filter(|((_, action), _)| action.played().is_some());
        for (&node, (_, thinking)) in nodes.iter().rev().zip(stones) {
            thinking.write(tree.notes_mut(node));
        }
        let adjudication = self.adjudicated.map(|reason| format!("Adjudicated: {reason}"));
        if let Some(note) = self.forfeit_note().or(adjudication) {
            tree.notes_mut(tree.main_end()).append_comment(&note);
        }
        let root = tree.notes_mut(NodeId::ROOT);
        root.set("GN", self.fixture.number.to_string());
        self.referee.sign(root, ByPlayer(self.fixture.players.0.map(|engine| &*names[engine])));
        tree
    }

    /// Its moves and decisions, from the position in the journal's `fen`.
    pub(super) fn words(&self) -> String {
        let turns = self.referee.turns();
        let words: Vec<String> = match turns.opening_rule() {
            OpeningRule::None => turns.game().moves().iter().map(ToString::to_string).collect(),
            _ => turns.history().iter().map(|(_, action)| action.to_string()).collect(),
        };
        words.join(" ")
    }

    pub(super) fn to_payload(&self) -> String {
        let referee = &self.referee;
        let start = referee.game().start();
        let microseconds = |thinking: &Thinking| Some(thinking.time?.as_micros() as u64);
        let stored = Stored {
            result: result_value(referee.outcome().expect("the game has ended")).to_owned(),
            fen: (start != Game::new(start.rules())).then(|| start.fen()),
            moves: self.words(),
            microseconds: self.thinking.iter().map(microseconds).collect(),
            searches: self.thinking.clone(),
            deciders: (self.deciders != ByPlayer::default()).then_some(self.deciders.0),
            adjudicated: self.adjudicated,
            forfeit: self.forfeit().map(|(_, kind)| kind),
            detail: self.detail.clone(),
            resigned: matches!(referee.end(), Some(End::Resigned(_))),
            swapped: referee.turns().player_of(Side::Black) == Player::Second,
        };
        serde_json::to_string(&stored).expect("strings and numbers make JSON")
    }

    /// Replays a stored game, so that a damaged one is never counted.
    pub(super) fn from_payload(
        fixture: Fixture,
        settings: &Settings,
        payload: &str,
    ) -> Result<PlayedGame, Box<dyn std::error::Error>> {
        const UNSOUND: &str = "its moves do not lead to its result";
        let stored: Stored = serde_json::from_str(payload)?;
        let rules = settings.rules;
        let black = if stored.swapped { Player::Second } else { Player::First };
        let start = match (settings.opening_rule, &stored.fen) {
            (OpeningRule::None, None) => Turns::new(Game::new(rules), black),
            (OpeningRule::None, Some(fen)) => Turns::new(Game::from_fen(rules, fen)?, black),
            (rule, _) => Turns::under(rules, rule, Player::First)?,
        };
        let mut referee = Referee::new(start, ByPlayer::default());

        let mut thinking = stored.searches;
        thinking.resize(stored.microseconds.len(), Thinking::default());
        for (thinking, microseconds) in thinking.iter_mut().zip(stored.microseconds) {
            thinking.time = microseconds.map(Duration::from_micros);
        }
        let words: Vec<&str> = stored.moves.split_whitespace().collect();
        let given = words.len().checked_sub(thinking.len()).ok_or(UNSOUND)?;
        let times = repeat_n(None, given).chain(thinking.iter().map(|thinking| thinking.time));
        for (word, spent) in words.iter().zip(times) {
            referee.submit(word.parse()?, spent)?;
        }

        let loser = if stored.result == "B+" { !black } else { black };
        match stored.forfeit {
            _ if referee.game().is_over() => {}
            Some(kind) => referee.declare(End::Forfeit(loser, kind)),
            None if stored.resigned => referee.declare(End::Resigned(loser)),
            None if stored.adjudicated.is_some() => referee.declare(End::Drawn),
            None => {}
        }
        if referee.outcome().map(result_value) != Some(&stored.result) {
            return Err(UNSOUND.into());
        }
        let deciders = ByPlayer(stored.deciders.unwrap_or_default());
        let Stored { adjudicated, detail, .. } = stored;
        Ok(PlayedGame { fixture, referee, thinking, deciders, adjudicated, detail })
    }
}
