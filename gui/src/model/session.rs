//! The current game as it is stored between runs.

use std::path::PathBuf;
use std::sync::Arc;

use lianzhu_records::Format;
use lianzhu_rules::GameTree;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::play::Standing;
use super::{Document, Model, Page};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Session {
    sgf: Games,
    #[serde(default)]
    index: usize,
    /// The moves to the position being played, and to the one being studied.
    head: String,
    cursor: String,
    #[serde(default)]
    file: Option<PathBuf>,
    #[serde(default)]
    unsaved: bool,
    #[serde(default)]
    standing: Standing,
}

/// Becomes SGF only as it is written, which is off the window's thread.
#[derive(Clone, Debug)]
struct Games(Arc<Vec<GameTree>>);

/// A change copies the games, since the last stored session shares them.
impl PartialEq for Games {
    fn eq(&self, other: &Games) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Serialize for Games {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let text = lianzhu_records::to_text(&self.0, Format::Sgf);
        to.serialize_str(&text.map_err(serde::ser::Error::custom)?)
    }
}

impl<'a> Deserialize<'a> for Games {
    fn deserialize<D: Deserializer<'a>>(from: D) -> Result<Games, D::Error> {
        let read = lianzhu_records::read_text(&String::deserialize(from)?, None);
        let games = read.map_err(serde::de::Error::custom)?.games;
        if games.is_empty() {
            return Err(serde::de::Error::custom("no game"));
        }
        Ok(Games(Arc::new(games)))
    }
}

impl Session {
    pub fn document(&self) -> Document {
        let mut document = Document {
            games: Arc::clone(&self.sgf.0),
            index: self.index.min(self.sgf.0.len() - 1),
            cursor: lianzhu_rules::NodeId::ROOT,
            file: self.file.clone(),
            unsaved: self.unsaved,
        };
        document.cursor = document.locate(&self.cursor);
        document
    }
}

impl Model {
    pub(super) fn session(&self) -> Session {
        let mut standing = self.play.standing.clone();
        standing.ledger.restart_turn();
        Session {
            sgf: Games(Arc::clone(&self.document.games)),
            index: self.document.index,
            head: self.document.address(self.play.head),
            cursor: self.document.address(self.document.cursor),
            // JSON cannot hold a name that is not Unicode; Save then asks for one.
            file: self.document.file.clone().filter(|path| path.to_str().is_some()),
            unsaved: self.document.unsaved,
            standing,
        }
    }

    pub(super) fn resume(&mut self, session: &Session) {
        self.open(session.document(), Page::Play);
        self.play.head = self.document.locate(&session.head);
        self.play.standing = session.standing.clone();
    }
}
