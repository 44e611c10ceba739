//! The open game as it is stored between runs.

use std::path::PathBuf;
use std::sync::Arc;

use lianzhu_records::Format;
use lianzhu_rules::GameTree;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::document::Document;
use super::scoresheet::Scoresheet;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Session {
    /// Becomes SGF only as it is written, which is off the window's thread.
    #[serde(serialize_with = "write_sgf", deserialize_with = "read_sgf")]
    pub sgf: Arc<Vec<GameTree>>,
    #[serde(flatten)]
    pub bookmark: Bookmark,
}

/// All of a session but its trees. It is small, and is stored alone while they do not change.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Bookmark {
    /// That of the trees which it belongs to.
    pub revision: u64,
    index: usize,
    /// The moves to the position being played, and to the one being studied.
    pub head: String,
    pub cursor: String,
    file: Option<PathBuf>,
    unsaved: bool,
    #[serde(rename = "standing")]
    pub sheet: Scoresheet,
}

fn write_sgf<S: Serializer>(games: &[GameTree], to: S) -> Result<S::Ok, S::Error> {
    let text = lianzhu_records::to_text(games, Format::Sgf);
    to.serialize_str(&text.map_err(serde::ser::Error::custom)?)
}

fn read_sgf<'a, D: Deserializer<'a>>(from: D) -> Result<Arc<Vec<GameTree>>, D::Error> {
    let read = lianzhu_records::read_text(&String::deserialize(from)?, None);
    Ok(Arc::new(read.map_err(serde::de::Error::custom)?.games))
}

impl Bookmark {
    pub fn of(document: &Document, sheet: &Scoresheet) -> Bookmark {
        Bookmark {
            revision: document.revision,
            index: document.index,
            head: document.address(document.head),
            cursor: document.address(document.cursor),
            // JSON cannot hold a name that is not Unicode; Save then asks for one.
            file: document.file.clone().filter(|path| path.to_str().is_some()),
            unsaved: document.unsaved,
            sheet: sheet.clone(),
        }
    }
}

impl Session {
    pub fn document(&self) -> Document {
        let mut document = Document {
            // A file that has no revision gets one, so that no bookmark is taken for its own.
            revision: self.bookmark.revision.max(1),
            index: self.bookmark.index.min(self.sgf.len() - 1),
            file: self.bookmark.file.clone(),
            unsaved: self.bookmark.unsaved,
            ..Document::new(Arc::clone(&self.sgf))
        };
        document.cursor = document.locate(&self.bookmark.cursor);
        document
    }
}
