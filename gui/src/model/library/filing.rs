//! Keeps every game that is played in the library, as it goes.
//!
//! A game that was begun here, or opened from the library, is filed whole, with its variations and
//! comments. Of practice in any other record, the line that was played is filed as a game.

use lianzhu_library::{Kind, RecordId, Revised, Summary, Version};
use lianzhu_rules::{GameTree, NodeId};
use serde::{Deserialize, Serialize};

use super::orders::Change;
use crate::model::document::Document;
use crate::model::effects::Notice;
use crate::model::play::Play;
use crate::model::shared::Shared;

/// A record of the library, which is known by its key until the library has given it a number.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub key: u32,
    pub id: Option<RecordId>,
    /// The latest state of the record of which nothing is missing here.
    pub version: Option<Version>,
}

/// The study that a document was opened from. It may have millions of nodes, which are too many to
/// store at every edit, so it is stored when the user asks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Study {
    pub entry: Entry,
    pub name: String,
    /// The document's revision, when it was last sent to the library.
    pub revision: u64,
}

/// The record that a document's first game is kept in.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Filed {
    pub entry: Entry,
    /// The document's, when it was last sent to the library.
    pub revision: u64,
    /// Whether the library took it the last time.
    pub is_kept: bool,
    /// An imported game is other people's, and is never lengthened by practice.
    pub is_imported: bool,
}

impl Filed {
    pub fn new(entry: Entry) -> Filed {
        Filed { entry, revision: 0, is_kept: entry.id.is_some(), is_imported: false }
    }
}

#[derive(Default)]
pub struct Filing {
    /// The practice as it was last sent.
    practice: Option<(u32, GameTree)>,
}

impl Filing {
    pub fn settle(&mut self, play: &Play, shared: &mut Shared) {
        let document = &mut shared.document;
        if let Some(filed) = document.filed.as_mut().filter(|it| it.revision != document.revision) {
            filed.revision = document.revision;
            let tree = &document.games.trees[0];
            if filed.entry.id.is_some() || tree.main_end() != NodeId::ROOT {
                shared.outbox.change(Change::Revise(filed.entry, tree.clone()));
            }
        }
        let Some(entry) = play.sheet.practice else { return };
        let practice = (entry.key, play.practice(shared));
        if self.practice.as_ref() != Some(&practice) {
            shared.outbox.change(Change::Save(entry, practice.1.clone()));
            self.practice = Some(practice);
        }
    }
}

/// The document for a record of the library, with the place where its edits go.
pub(super) fn opened(record: Summary, tree: GameTree, entry: Entry) -> Document {
    let mut document = Document::of(tree);
    match record.kind {
        Kind::Game => {
            document.filed = Some(Filed { is_imported: record.imported, ..Filed::new(entry) });
        }
        Kind::Study => document.study = Some(Study { entry, name: record.name, revision: 0 }),
        _ => {}
    }
    document
}

pub(super) fn update_study(Shared { document, outbox, .. }: &mut Shared) {
    if let Some(study) = &mut document.study {
        study.revision = document.revision;
        outbox.change(Change::Revise(study.entry, document.games.trees[0].clone()));
    }
}

/// Notes the number that a line of practice was given.
pub(super) fn saved(key: u32, id: RecordId, play: &mut Play) {
    if let Some(entry) = play.sheet.practice.as_mut().filter(|it| it.key == key) {
        entry.id = Some(id);
    }
}

/// Notes what became of the open record, which is nothing if the library could not be written.
pub(super) fn revised(key: u32, revised: Option<&Revised>, shared: &mut Shared) {
    let Shared { document, outbox, .. } = shared;
    let stored = match revised {
        Some(&(Revised::Saved(id, version) | Revised::Merged(id, version, _))) => {
            Some(Entry { key, id: Some(id), version: Some(version) })
        }
        _ => None,
    };
    if let Some(filed) = document.filed.as_mut().filter(|it| it.entry.key == key) {
        if filed.is_kept && revised == Some(&Revised::Refused) {
            outbox.notify(Notice::KeptAsPlayed);
        }
        filed.is_kept = stored.is_some();
        filed.entry = stored.unwrap_or(filed.entry);
    } else if let Some(study) = document.study.as_mut().filter(|it| it.entry.key == key)
        && let Some(stored) = stored
    {
        study.entry = stored;
        if study.revision == document.revision && document.games.trees.len() == 1 {
            document.mark_saved();
        }
        outbox.notify(Notice::StudyUpdated);
    } else {
        return;
    }
    if let Some(Revised::Merged(.., theirs)) = revised {
        document.merge(theirs);
    }
}
