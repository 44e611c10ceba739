//! A finished game, and the forms in which it is stored.

use std::iter::repeat_n;
use std::time::Duration;

use lianzhu_records::result_value;
use lianzhu_rules::{Action, ByPlayer, Game, GameTree, NodeId, Player, Rules, Side, Turns};
use serde::{Deserialize, Serialize};

use super::Fixture;
use crate::referee::{End, ForfeitKind, Referee};

/// A finished game of a match.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayedGame {
    /// Its number and players.
    pub fixture: Fixture,
    /// Its moves, their times and its end.
    pub referee: Referee,
    /// The particulars of a forfeit, such as an exit status.
    pub detail: Option<String>,
}

/// A journal entry. Later releases must read this, so fields are only ever added.
#[derive(Serialize, Deserialize)]
struct Stored {
    result: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    fen: Option<String>,
    /// With those of the opening, which have no times.
    moves: String,
    microseconds: Vec<u64>,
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
        let mut tree = GameTree::from_game(self.referee.game());
        let nodes = tree.path(tree.main_end());
        for (&node, time) in nodes.iter().rev().zip(self.referee.log().iter().rev()) {
            if let Some(ms @ 1..) = time.map(|time| time.as_millis()) {
                tree.notes_mut(node).set("MS", ms.to_string());
            }
        }
        if let Some(note) = self.forfeit_note() {
            tree.notes_mut(tree.main_end()).append_comment(&note);
        }
        let root = tree.notes_mut(NodeId::ROOT);
        root.set("GN", self.fixture.number.to_string());
        self.referee.sign(root, ByPlayer(self.fixture.players.0.map(|engine| &*names[engine])));
        tree
    }

    pub(super) fn to_payload(&self) -> String {
        let referee = &self.referee;
        let start = referee.game().start();
        let moves: Vec<String> = referee.game().moves().iter().map(ToString::to_string).collect();
        let stored = Stored {
            result: result_value(referee.outcome().expect("the game has ended")).to_owned(),
            fen: (start != Game::new(start.rules())).then(|| start.fen()),
            moves: moves.join(" "),
            microseconds: referee.log().iter().flatten().map(|t| t.as_micros() as u64).collect(),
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
        rules: Rules,
        payload: &str,
    ) -> Result<PlayedGame, Box<dyn std::error::Error>> {
        const UNSOUND: &str = "its moves do not lead to its result";
        let stored: Stored = serde_json::from_str(payload)?;
        let start = stored.fen.map_or(Ok(Game::new(rules)), |fen| Game::from_fen(rules, &fen))?;
        let black = if stored.swapped { Player::Second } else { Player::First };
        let mut referee = Referee::new(Turns::new(start, black), ByPlayer::default());

        let moves: Vec<&str> = stored.moves.split_whitespace().collect();
        let opening = moves.len().checked_sub(stored.microseconds.len()).ok_or(UNSOUND)?;
        let times = stored.microseconds.into_iter().map(Duration::from_micros).map(Some);
        for (word, spent) in moves.iter().zip(repeat_n(None, opening).chain(times)) {
            referee.submit(Action::Play(word.parse()?), spent)?;
        }

        let loser = if stored.result == "B+" { !black } else { black };
        match stored.forfeit {
            _ if referee.game().is_over() => {}
            Some(kind) => referee.declare(End::Forfeit(loser, kind)),
            None if stored.resigned => referee.declare(End::Resigned(loser)),
            None => {}
        }
        let sound = referee.outcome().map(result_value) == Some(&stored.result);
        Ok(sound
            .then_some(PlayedGame { fixture, referee, detail: stored.detail })
            .ok_or(UNSOUND)?)
    }
}
