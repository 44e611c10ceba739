//! Saving a record that has been open for a while, without losing what the library has of it.

use lianzhu_rules::GameTree;
use rusqlite::Connection;
use serde::{Deserialize, Serialize};

use crate::store::{kind_of, load, replace_loaded};
use crate::{Kind, Library, LibraryError, RecordId, Result, heading};

/// Tells one state of a record from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Version([u8; 16]);

/// What became of an edited record.
#[derive(Debug, PartialEq)]
pub enum Revised {
    /// It is stored as it was given.
    Saved(RecordId, Version),
    /// Someone else had changed it to this tree. What both hold is stored.
    Merged(RecordId, Version, Box<GameTree>),
    /// It lacks moves of a finished game, which the library keeps as it was played.
    Refused,
}

impl Library {
    /// The state that a record is in. Ask before reading it.
    pub fn version(&self, id: RecordId) -> Result<Version> {
        version(&self.connection, id)
    }

    /// As [`Library::save`], for a tree that holds all that the record did in the `known` versions.
    /// If the record has changed so that the two cannot be merged, the tree becomes a new one.
    pub fn revise(
        &mut self,
        id: Option<RecordId>,
        known: &[Version],
        tree: &GameTree,
    ) -> Result<Revised> {
        let transaction = self.write()?;
        let store = |old: Option<(RecordId, &GameTree)>,
                     kind,
                     tree: &GameTree|
         -> Result<(RecordId, Version)> {
            let id = replace_loaded(&transaction, old, kind, tree)?;
            Ok((id, version(&transaction, id)?))
        };
        let saved = |(id, version)| Revised::Saved(id, version);
        let kind = id.map(|id| kind_of(&transaction, id)).transpose()?.flatten();
        let revised = match id.zip(kind) {
            None => saved(store(None, Kind::Game, tree)?),
            Some((id, kind)) => {
                let stored = load(&transaction, id)?;
                if known.contains(&version(&transaction, id)?) {
                    let is_finished = heading::outcome(&stored, kind).is_some();
                    if is_finished && !tree.holds_main_line_of(&stored) {
                        return Ok(Revised::Refused);
                    }
                    saved(store(Some((id, &stored)), kind, tree)?)
                } else {
                    let mut both = tree.clone();
                    if both.merge(&stored) {
                        let (id, version) = store(Some((id, &stored)), kind, &both)?;
                        Revised::Merged(id, version, stored.into())
                    } else {
                        saved(store(None, kind, tree)?)
                    }
                }
            }
        };
        transaction.commit()?;
        Ok(revised)
    }
}

fn version(connection: &Connection, id: RecordId) -> Result<Version> {
    let mut statement =
        connection.prepare_cached("SELECT fingerprint FROM records WHERE id = ?")?;
    let mut rows = statement.query([id.0])?;
    Ok(Version(rows.next()?.ok_or(LibraryError::NoRecord(id))?.get(0)?))
}
