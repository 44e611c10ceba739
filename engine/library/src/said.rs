//! What the records say of one position, put together.

use std::collections::BTreeMap;

use lianzhu_records::MOVE_LABEL;
use lianzhu_rules::{Analysis, Mark, Notes, Point, Size};
use rusqlite::Connection;

use crate::index::{Note, Rank};
use crate::key::Key;
use crate::{RecordId, Result};

/// Thousands of games may comment on one position. Only the first notes by rank are read.
const MOST_NOTES: usize = 20;

/// The notes on a position, in the asker's orientation: by rank, and the latest record first.
pub(crate) struct Said {
    size: Size,
    notes: Vec<(Note, Notes)>,
}

impl Said {
    pub fn of(connection: &Connection, size: Size, key: Key) -> Result<Said> {
        let mut statement = connection.prepare_cached(
            "SELECT rank, record, symmetry, comment, properties FROM notes WHERE position = ?
             ORDER BY rank, record DESC",
        )?;
        let rows = statement.query_map([key.number], |row| {
            let ranks = [Rank::Own, Rank::Analysis, Rank::Other];
            let note = Note {
                position: key.number,
                rank: ranks.get(row.get::<_, usize>(0)?).copied().unwrap_or(Rank::Bare),
                record: RecordId(row.get(1)?),
                orientation: row.get(2)?,
                comment: row.get(3)?,
                properties: row.get(4)?,
            };
            let notes = note.notes(size, key);
            Ok((note, notes))
        })?;
        Ok(Said { size, notes: rows.take(MOST_NOTES).collect::<rusqlite::Result<_>>()? })
    }

    /// How the position lay in the first record that holds it, if one does.
    pub fn orientation(&self) -> Option<u8> {
        self.notes.first().map(|(note, _)| note.orientation)
    }

    /// The latest record of a rank.
    pub fn record(&self, rank: Rank) -> Option<RecordId> {
        self.notes.iter().find(|(note, _)| note.rank == rank).map(|(note, _)| note.record)
    }

    pub fn own(&self) -> Notes {
        let own = self.notes.first().filter(|(note, _)| note.rank == Rank::Own);
        own.map(|(_, notes)| notes.clone()).unwrap_or_default()
    }

    /// Each comment once.
    pub fn comment(&self) -> String {
        let mut comments: Vec<&str> = Vec::new();
        for notes in self.all() {
            if !notes.comment.is_empty() && !comments.contains(&&*notes.comment) {
                comments.push(&notes.comment);
            }
        }
        comments.join("\n\n")
    }

    pub fn labels(&self) -> Vec<(Point, String)> {
        first_on_each_point(self.all().flat_map(|notes| notes.labels(self.size)))
    }

    pub fn marks(&self) -> Vec<(Point, Mark)> {
        first_on_each_point(self.all().flat_map(|notes| notes.marks(self.size)))
    }

    /// The label of any move that leads here.
    pub fn move_label(&self) -> Option<String> {
        self.all().find_map(|notes| notes.get(MOVE_LABEL)).map(str::to_owned)
    }

    /// The best.
    pub fn analysis(&self) -> Option<Analysis> {
        let all = self.all().filter_map(|notes| notes.analysis(self.size));
        all.reduce(|best, other| if other.is_better_than(&best) { other } else { best })
    }

    fn all(&self) -> impl Iterator<Item = &Notes> {
        self.notes.iter().map(|(_, notes)| notes)
    }
}

fn first_on_each_point<T>(all: impl Iterator<Item = (Point, T)>) -> Vec<(Point, T)> {
    let mut first = BTreeMap::new();
    for (point, item) in all {
        first.entry(point).or_insert(item);
    }
    first.into_iter().collect()
}
