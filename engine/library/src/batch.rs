//! Writing rows to the index. Keys are random, so rows are gathered and sorted first: a page is
//! then written once for all its new rows, rather than once for each.

use rusqlite::Connection;

use crate::index::{Note, Visit};
use crate::{Result, tally};

const MOST_BYTES: usize = 64 << 20;
/// The rows between two reports of progress.
const STRIDE: usize = 10_000;
/// The visits that one statement inserts.
const VISITS_AT_ONCE: usize = 50;

/// Rows that are yet to be written.
#[derive(Default)]
pub(crate) struct Batch {
    visits: Vec<Visit>,
    notes: Vec<Note>,
    bytes: usize,
}

impl Batch {
    pub fn add_visits(&mut self, visits: &[Visit]) {
        self.bytes += size_of_val(visits);
        self.visits.extend(visits);
    }

    pub fn add_note(&mut self, note: Note) {
        const ALLOCATIONS: usize = 48;
        self.bytes += size_of::<Note>() + ALLOCATIONS + note.comment.len() + note.properties.len();
        self.notes.push(note);
    }

    pub fn is_full(&self) -> bool {
        self.bytes >= MOST_BYTES
    }

    /// Writes the rows, and now and then reports the part that is done. An error stops it.
    pub fn write(
        mut self,
        connection: &Connection,
        mut report: impl FnMut(f64) -> Result<()>,
    ) -> Result<()> {
        let total = (self.visits.len() + self.notes.len()) as f64;
        let mut written = 0;
        let mut advance = |rows: usize| {
            written += rows;
            report(written as f64 / total)
        };
        self.visits.sort_unstable();
        for visits in self.visits.chunks(STRIDE) {
            insert_visits(connection, visits)?;
            advance(visits.len())?;
        }
        self.count_visits(connection)?;
        self.notes.sort_unstable();
        self.notes.dedup();
        for notes in self.notes.chunks(STRIDE) {
            insert_notes(connection, notes)?;
            advance(notes.len())?;
        }
        Ok(())
    }

    fn count_visits(&self, connection: &Connection) -> Result<()> {
        if self.visits.is_empty() {
            return Ok(());
        }
        let tallied = tally::tallied(connection)?;
        for visits in self.visits.chunk_by(|one, other| one.position == other.position) {
            let position = visits[0].position;
            // A position that a large batch visits only once is no common one.
            let may_be_common = visits.len() > 1 || self.visits.len() < STRIDE;
            if tallied.contains(&position) {
                tally::adjust(connection, visits, 1)?;
            } else if may_be_common {
                tally::keep_if_many(connection, position)?;
            }
        }
        Ok(())
    }
}

fn insert_visits(connection: &Connection, visits: &[Visit]) -> Result<()> {
    let (groups, others) = visits.as_chunks::<VISITS_AT_ONCE>();
    for (rows, visits) in [(VISITS_AT_ONCE, groups.as_flattened()), (1, others)] {
        let values = vec!["(?, ?, ?, ?)"; rows].join(", ");
        let mut statement =
            connection.prepare_cached(&format!("INSERT OR FAIL INTO visits VALUES {values}"))?;
        for group in visits.chunks(rows) {
            let values = group.iter().flat_map(|visit| {
                [visit.position, visit.record.0.into(), visit.next.into(), visit.outcome.into()]
            });
            statement.execute(rusqlite::params_from_iter(values))?;
        }
    }
    Ok(())
}

fn insert_notes(connection: &Connection, notes: &[Note]) -> Result<()> {
    let mut statement =
        connection.prepare_cached("INSERT OR IGNORE INTO notes VALUES (?, ?, ?, ?, ?, ?)")?;
    for Note { position, rank, record, orientation, comment, properties } in notes {
        statement.execute((position, *rank as u8, record.0, orientation, comment, properties))?;
    }
    Ok(())
}
