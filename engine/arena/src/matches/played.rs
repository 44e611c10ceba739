//! A finished game, and the forms in which it is stored.

use std::fmt;
use std::time::Duration;

use lianzhu_records::result_value;
use lianzhu_rules::{Game, GameTree, NodeId, Outcome, Rules, Side};
use serde::{Deserialize, Serialize};

use super::Fixture;

/// How an engine lost a game other than on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ForfeitKind {
    /// Its process ended.
    Crash,
    /// It gave no move, even when told to stop.
    Silence,
    /// Its move came too late.
    Time,
    /// Its answer was not a legal move.
    Illegal,
}

impl ForfeitKind {
    /// Every kind, in the order of [`Standing::forfeits`](super::Standing::forfeits).
    pub const ALL: [ForfeitKind; 4] =
        [ForfeitKind::Crash, ForfeitKind::Silence, ForfeitKind::Time, ForfeitKind::Illegal];
}

impl fmt::Display for ForfeitKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["crash", "silence", "time", "illegal move"][*self as usize])
    }
}

/// A game lost by an engine's failure.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Forfeit {
    /// Who lost.
    pub side: Side,
    /// How.
    pub kind: ForfeitKind,
    /// The particulars, such as an exit status.
    pub detail: String,
}

/// A finished game of a match.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayedGame {
    /// Its number and players.
    pub fixture: Fixture,
    /// The opening and the moves after it. It is over unless it was forfeited.
    pub game: Game,
    /// The time taken by each move after the opening.
    pub times: Vec<Duration>,
    /// The failure that ended it, if one did.
    pub forfeit: Option<Forfeit>,
}

/// A journal entry. Later releases must read this, so fields are only ever added.
#[derive(Serialize, Deserialize)]
struct Stored {
    result: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    fen: Option<String>,
    moves: String,
    microseconds: Vec<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    forfeit: Option<ForfeitKind>,
    #[serde(skip_serializing_if = "Option::is_none")]
    detail: Option<String>,
}

impl PlayedGame {
    /// Who won.
    pub fn outcome(&self) -> Outcome {
        let by_forfeit = self.forfeit.as_ref().map(|forfeit| Outcome::Win(!forfeit.side));
        by_forfeit.or(self.game.outcome()).unwrap_or(Outcome::Draw)
    }

    /// The engines' moves, last first: who made each, and in what time.
    pub(super) fn timed_moves(&self) -> impl Iterator<Item = (Side, Duration)> + '_ {
        let sides = [!self.game.to_move(), self.game.to_move()].into_iter().cycle();
        sides.zip(self.times.iter().rev().copied())
    }

    /// The game as a record, given the names of all the match's engines.
    pub fn to_tree(&self, names: &[String]) -> GameTree {
        let mut tree = GameTree::from_game(&self.game);
        let nodes = tree.path(tree.main_end());
        for (&node, time) in nodes.iter().rev().zip(self.times.iter().rev()) {
            if time.as_millis() > 0 {
                tree.notes_mut(node).set("MS", time.as_millis().to_string());
            }
        }
        let mut result = result_value(self.outcome()).to_owned();
        if let Some(Forfeit { side, kind, detail }) = &self.forfeit {
            result.push(if *kind == ForfeitKind::Time { 'T' } else { 'F' });
            let comment = format!("{side:?} forfeits by {kind}: {detail}");
            tree.notes_mut(tree.main_end()).append_comment(&comment);
        }
        let root = tree.notes_mut(NodeId::ROOT);
        root.set("GN", self.fixture.number.to_string());
        root.set("PB", &names[self.fixture.players[0]]);
        root.set("PW", &names[self.fixture.players[1]]);
        root.set("RE", result);
        tree
    }

    pub(super) fn to_payload(&self) -> String {
        let start = self.game.start();
        let moves: Vec<String> = self.game.moves().iter().map(ToString::to_string).collect();
        let stored = Stored {
            result: result_value(self.outcome()).to_owned(),
            fen: (start != Game::new(start.rules())).then(|| start.fen()),
            moves: moves.join(" "),
            microseconds: self.times.iter().map(|time| time.as_micros() as u64).collect(),
            forfeit: self.forfeit.as_ref().map(|forfeit| forfeit.kind),
            detail: self.forfeit.as_ref().map(|forfeit| forfeit.detail.clone()),
        };
        serde_json::to_string(&stored).expect("strings and numbers make JSON")
    }

    /// Replays a stored game, so that a damaged one is never counted.
    pub(super) fn from_payload(
        fixture: Fixture,
        rules: Rules,
        payload: &str,
    ) -> Result<PlayedGame, Box<dyn std::error::Error>> {
        let stored: Stored = serde_json::from_str(payload)?;
        let mut game =
            stored.fen.map_or(Ok(Game::new(rules)), |fen| Game::from_fen(rules, &fen))?;
        for word in stored.moves.split_whitespace() {
            game.play(word.parse()?)?;
        }
        let forfeit = stored.forfeit.map(|kind| Forfeit {
            side: if stored.result == "B+" { Side::White } else { Side::Black },
            kind,
            detail: stored.detail.unwrap_or_default(),
        });
        let times = stored.microseconds.into_iter().map(Duration::from_micros).collect();
        let played = PlayedGame { fixture, game, times, forfeit };
        let sound = played.game.is_over() != played.forfeit.is_some()
            && played.times.len() <= played.game.moves().len()
            && result_value(played.outcome()) == stored.result;
        if sound { Ok(played) } else { Err("its moves do not lead to its result".into()) }
    }
}
