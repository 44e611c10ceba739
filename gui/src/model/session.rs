//! The open game as it is stored between runs.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use lianzhu_records::Format;
use lianzhu_rules::GameTree;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::document::Document;
use super::draft::{Draft, StoredDraft};
use super::history::Games;
use super::library::{Filed, Study};
use super::reading::{Reading, RuleHint};
use super::scoresheet::Scoresheet;
use super::settings::GameSetup;
use super::source::Source;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Session {
    /// They become SGF only as they are written, which is off the window's thread.
    #[serde(flatten, serialize_with = "write_games", deserialize_with = "read_games")]
    pub games: Arc<Games>,
    #[serde(flatten)]
    pub bookmark: Bookmark,
}

#[derive(Serialize, Deserialize)]
struct StoredGames {
    sgf: String,
    #[serde(default)]
    assumed_rules: BTreeSet<usize>,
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
    source: Option<Source>,
    /// The first release stored no more of the source than this.
    #[serde(skip_serializing)]
    file: Option<PathBuf>,
    draft: Option<StoredDraft>,
    /// The settings hold only that of the window which began a game last.
    pub game_setup: Option<GameSetup>,
    unsaved: bool,
    /// If so, the trees that are stored are empty.
    is_left_in_file: bool,
    filed: Option<Filed>,
    study: Option<Study>,
    #[serde(rename = "standing")]
    pub sheet: Scoresheet,
}

fn write_games<S: Serializer>(games: &Games, to: S) -> Result<S::Ok, S::Error> {
    let sgf = lianzhu_records::to_text(&games.trees, Format::Sgf);
    let sgf = sgf.map_err(serde::ser::Error::custom)?;
    StoredGames { sgf, assumed_rules: games.assumed.clone() }.serialize(to)
}

fn read_games<'a, D: Deserializer<'a>>(from: D) -> Result<Arc<Games>, D::Error> {
    let StoredGames { sgf, assumed_rules: mut assumed } = StoredGames::deserialize(from)?;
    let trees = lianzhu_records::read_text(&sgf, None).map_err(serde::de::Error::custom)?.games;
    assumed.retain(|&index| index < trees.len());
    Ok(Arc::new(Games { trees, assumed }))
}

impl Bookmark {
    pub fn of(document: &Document, sheet: &Scoresheet, setup: &GameSetup) -> Bookmark {
        Bookmark {
            revision: document.revision,
            index: document.index,
            head: document.address(document.head),
            cursor: document.address(document.cursor),
            // JSON cannot hold a name that is not Unicode; Save then asks for one.
            source: document.source.clone().filter(|source| source.path.to_str().is_some()),
            file: None,
            draft: document.draft.as_ref().map(Draft::stored),
            game_setup: Some(setup.clone()),
            unsaved: document.unsaved,
            is_left_in_file: document.is_left_in_file,
            filed: document.filed,
            study: document.study.clone(),
            sheet: sheet.clone(),
        }
    }

    /// Whether it marks something that the user would be sorry to lose.
    pub fn holds_work(&self) -> bool {
        let is_filed = self.source.is_none() && self.filed.is_some_and(|filed| filed.is_kept);
        (self.unsaved && !is_filed) || self.draft.is_some()
    }
}

impl Session {
    pub fn of(document: &Document, bookmark: Bookmark) -> Session {
        if !document.is_left_in_file {
            return Session { games: Arc::clone(&document.games), bookmark };
        }
        let trees = vec![GameTree::new(document.rules())];
        Session {
            games: Arc::new(Games { trees, assumed: document.games.assumed.clone() }),
            bookmark,
        }
    }

    /// The file that its trees must be read from, if they were left there.
    pub(super) fn reading(&self) -> Option<Reading> {
        let source = self.bookmark.source.as_ref().filter(|_| self.bookmark.is_left_in_file)?;
        let rule = match self.games.assumed.is_empty() {
            true => RuleHint::Named(self.games.trees[0].rules()),
            false => RuleHint::Unknown,
        };
        Some(Reading {
            cursor: self.bookmark.cursor.clone(),
            ..Reading::new(source.path.clone(), rule)
        })
    }

    pub fn document(&self) -> Document {
        let bookmark = &self.bookmark;
        let named = |path| Source { path, is_sgf: true, ..Source::default() };
        let mut document = Document {
            // A file that has no revision gets one, so that no bookmark is taken for its own.
            revision: bookmark.revision.max(1),
            index: bookmark.index.min(self.games.trees.len() - 1),
            source: bookmark.source.clone().or(bookmark.file.clone().map(named)),
            unsaved: bookmark.unsaved,
            study: bookmark.study.clone(),
            // What the library may not have received is sent again.
            filed: bookmark
                .filed
                .map(|filed| if filed.is_kept { filed } else { Filed { revision: 0, ..filed } }),
            ..Document::new(Arc::clone(&self.games))
        };
        document.cursor = document.locate(&bookmark.cursor);
        document.draft = bookmark.draft.as_ref().map(|draft| draft.restored(document.rules()));
        document
    }
}
