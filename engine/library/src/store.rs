//! Saving, reading and deleting one record.

use std::collections::{BTreeMap, BTreeSet};

use lianzhu_records::{Input, InputFormat, KIND, ReadOptions};
use lianzhu_rules::{Game, GameTree, NodeId, Symmetry};
use rusqlite::{Connection, OptionalExtension};

use crate::batch::Batch;
use crate::body::Body;
use crate::heading::{self, Heading};
use crate::index::{self, Note, Visit};
use crate::key::Hashes;
use crate::{Kind, Library, LibraryError, RecordId, Result, tally};

impl Library {
    /// Stores a game, or replaces a record, whole. Only the part of the index that changes is
    /// written, so it can be called after every move. If the record has been deleted meanwhile, it
    /// is stored as a new game. A record that is changed no longer belongs to its import.
    pub fn save(&mut self, id: Option<RecordId>, tree: &GameTree) -> Result<RecordId> {
        let transaction = self.write()?;
        let kind = id.map(|id| kind_of(&transaction, id)).transpose()?.flatten();
        let id =
            replace(&transaction, id.filter(|_| kind.is_some()), kind.unwrap_or_default(), tree)?;
        transaction.commit()?;
        Ok(id)
    }

    /// A record, with all its variations and notes.
    pub fn tree(&self, id: RecordId) -> Result<GameTree> {
        load(&self.connection, id)
    }

    /// A record turned to lie as a position does, and its first node with that position. If it has
    /// none, the record is as it was stored, and the node is the end of its main line.
    pub fn tree_at(&self, id: RecordId, position: &Game) -> Result<(GameTree, NodeId)> {
        let tree = self.tree(id)?;
        let wanted = Hashes::of(position).key().number;
        let Some((node, _)) = index::keys(&tree).find(|(_, key)| key.number == wanted) else {
            let end = tree.main_end();
            return Ok((tree, end));
        };
        let size = tree.rules().size();
        let found = tree.game_at(node);
        let fits = |symmetry: &Symmetry| {
            let mut stones = found.board().stones();
            stones.all(|(at, side)| position.board().get(symmetry.apply(size, at)) == Some(side))
        };
        let turned = Symmetry::all(size).find(fits).map(|symmetry| tree.reoriented(symmetry));
        Ok((turned.unwrap_or(tree), node))
    }

    /// Deletes a record, and all that it says of positions.
    pub fn delete(&mut self, id: RecordId) -> Result<()> {
        let transaction = self.write()?;
        delete(&transaction, id)?;
        Ok(transaction.commit()?)
    }
}

pub(crate) fn kind_of(connection: &Connection, id: RecordId) -> Result<Option<Kind>> {
    let mut statement = connection.prepare_cached("SELECT kind FROM records WHERE id = ?")?;
    let name: Option<String> = statement.query_row([id.0], |row| row.get(0)).optional()?;
    Ok(name.map(|name| name.parse().unwrap_or_default()))
}

pub(crate) fn load(connection: &Connection, id: RecordId) -> Result<GameTree> {
    let mut statement = connection.prepare_cached(
        "SELECT rules, format, encoding, body FROM records JOIN bodies ON record = id WHERE id = ?",
    )?;
    let mut rows = statement.query([id.0])?;
    let row = rows.next()?.ok_or(LibraryError::NoRecord(id))?;
    let format = row.get::<_, String>(1)?.parse().ok();
    if format == Some(InputFormat::Db) {
        return Err(LibraryError::NotATree(id));
    }
    let encoding = match format {
        Some(InputFormat::Sgf) => Some(lianzhu_records::Encoding::UTF_8),
        _ => row.get::<_, Option<String>>(2)?.and_then(|name| name.parse().ok()),
    };
    let options = ReadOptions { rules: row.get::<_, String>(0)?.parse().ok(), encoding };
    let bytes: Vec<u8> = row.get(3)?;
    let mut tree =
        Input::from_reader(None, &*bytes, format)?.collect(options)?.games.swap_remove(0);
    if Kind::of(&tree) != Kind::Game {
        tree.notes_mut(NodeId::ROOT).remove(KIND);
    }
    Ok(tree)
}

/// Stores a tree as the user's own work, in place of a record that is there or as a new one.
pub(crate) fn replace(
    connection: &Connection,
    id: Option<RecordId>,
    kind: Kind,
    tree: &GameTree,
) -> Result<RecordId> {
    let old_tree = id.map(|id| load(connection, id)).transpose()?;
    replace_loaded(connection, id.zip(old_tree.as_ref()), kind, tree)
}

/// As [`replace`], for a caller that has loaded the old record.
pub(crate) fn replace_loaded(
    connection: &Connection,
    old: Option<(RecordId, &GameTree)>,
    kind: Kind,
    tree: &GameTree,
) -> Result<RecordId> {
    let (id, old_tree) = old.unzip();
    if let Some(id) = id.filter(|_| old_tree == Some(tree)) {
        return Ok(id);
    }
    let mut heading = Heading::of(tree, kind);
    let mut study_name = String::new();
    if let Some(id) = id {
        let mut keep_original = connection.prepare_cached(
            "INSERT OR REPLACE INTO originals
             SELECT fingerprint, id FROM records WHERE id = ? AND import IS NOT NULL",
        )?;
        keep_original.execute([id.0])?;
        if kind == Kind::Study {
            let sql = "SELECT name FROM records WHERE id = ?";
            study_name = connection.query_row(sql, [id.0], |row| row.get(0))?;
        }
    }
    if heading.name.is_empty() {
        heading.name = &study_name;
    }
    let id = Body::of_tree(tree, kind)?.store(connection, id, None, &heading)?;
    let old = old_tree.map(|old| Rows::of(old, kind, id)).unwrap_or_default();
    old.change_to(Rows::of(tree, kind, id), connection, id)?;
    Ok(id)
}

pub(crate) fn delete(connection: &Connection, id: RecordId) -> Result<()> {
    match kind_of(connection, id)?.ok_or(LibraryError::NoRecord(id))? {
        // These have so many rows that it is quicker to look through them all.
        Kind::Study | Kind::Database => {
            connection.execute("DELETE FROM notes WHERE record = ?", [id.0])?;
        }
        kind => {
            let rows = Rows::of(&load(connection, id)?, kind, id);
            rows.change_to(Rows::default(), connection, id)?;
        }
    }
    connection.execute("DELETE FROM repeats WHERE record = ?", [id.0])?;
    connection.execute("DELETE FROM originals WHERE record = ?", [id.0])?;
    connection.execute("DELETE FROM bodies WHERE record = ?", [id.0])?;
    connection.execute("DELETE FROM records WHERE id = ?", [id.0])?;
    Ok(())
}

/// One record's rows in the index.
#[derive(Default)]
struct Rows {
    visits: BTreeSet<Visit>,
    /// By position.
    notes: BTreeMap<i64, Vec<Note>>,
}

impl Rows {
    fn of(tree: &GameTree, kind: Kind, id: RecordId) -> Rows {
        let visits = index::visits(tree, kind, id, heading::outcome(tree, kind));
        let mut rows = Rows { visits: visits.into_iter().collect(), ..Rows::default() };
        for note in index::notes(tree, kind, id) {
            rows.notes.entry(note.position).or_default().push(note);
        }
        rows
    }

    fn change_to(self, mut new: Rows, connection: &Connection, id: RecordId) -> Result<()> {
        let tallied = tally::tallied(connection)?;
        let mut delete_visit =
            connection.prepare_cached("DELETE FROM visits WHERE position = ? AND record = ?")?;
        for visit in self.visits.difference(&new.visits) {
            delete_visit.execute((visit.position, id.0))?;
            if tallied.contains(&visit.position) {
                tally::adjust(connection, &[*visit], -1)?;
            }
        }
        let mut delete_notes = connection.prepare_cached(
            "DELETE FROM notes WHERE position = ? AND rank IN (0, 1, 2, 3) AND record = ?",
        )?;
        for (position, notes) in &self.notes {
            if new.notes.get(position) == Some(notes) {
                new.notes.remove(position);
            } else {
                delete_notes.execute((position, id.0))?;
            }
        }
        let mut batch = Batch::default();
        batch.add_visits(&new.visits.difference(&self.visits).copied().collect::<Vec<_>>());
        new.notes.into_values().flatten().for_each(|note| batch.add_note(note));
        batch.write(connection, |_| Ok(()))
    }
}
