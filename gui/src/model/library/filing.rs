//! Keeps every game that is played in the library, as it goes.
//!
//! A game that was begun here, or opened from the library, is filed whole, with its variations and
//! comments. Of practice in any other record, the line that was played is filed as a game.

use lianzhu_library::RecordId;
use lianzhu_rules::{GameTree, NodeId};
use serde::{Deserialize, Serialize};

use super::orders::Change;
use crate::model::play::Play;
use crate::model::shared::Shared;

/// A record of the library, which is known by its key until the library has given it a number.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub key: u32,
    pub id: Option<RecordId>,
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
                shared.outbox.change(Change::Save(filed.entry, tree.clone()));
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

/// Notes the number that a record was given, or that it could not be saved.
pub(super) fn saved(key: u32, id: Option<RecordId>, play: &mut Play, shared: &mut Shared) {
    if let Some(filed) = shared.document.filed.as_mut().filter(|it| it.entry.key == key) {
        filed.is_kept = id.is_some();
        filed.entry.id = id.or(filed.entry.id);
    }
    if let Some(entry) = play.sheet.practice.as_mut().filter(|it| it.key == key) {
        entry.id = id.or(entry.id);
    }
}
