//! One import, while it runs.

use std::ops::ControlFlow;
use std::path::Path;

use lianzhu_records::{Input, ReadError, ReadOptions};
use lianzhu_rules::GameTree;
use rusqlite::{OptionalExtension, Transaction};

use crate::batch::Batch;
use crate::body::Body;
use crate::heading::Heading;
use crate::import::file_name;
use crate::{
    ImportId, ImportOptions, Imported, Kind, LibraryError, Progress, RecordId, Result, index,
};

/// The share of the work that is reading. The rest is writing the index.
const READING: f64 = 0.6;
/// The nodes between two reports of progress.
const STRIDE: usize = 10_000;

pub(crate) struct Importer<'a, 'p> {
    transaction: Transaction<'a>,
    id: ImportId,
    batch: Batch,
    imported: Imported,
    /// Whether any record was sound, new or not.
    has_read: bool,
    first_fault: Option<ReadError>,
    progress: &'a mut Progress<'p>,
    /// The part of all the files that has been read, and the part that is in the index.
    read: f64,
    indexed: f64,
}

impl<'a, 'p> Importer<'a, 'p> {
    pub fn new(
        transaction: Transaction<'a>,
        name: &str,
        progress: &'a mut Progress<'p>,
    ) -> Result<Importer<'a, 'p>> {
        let sql = "INSERT INTO imports (name) VALUES (?) RETURNING id";
        let id = ImportId(transaction.query_row(sql, [name], |row| row.get(0))?);
        Ok(Importer {
            transaction,
            id,
            batch: Batch::default(),
            imported: Imported::default(),
            has_read: false,
            first_fault: None,
            progress,
            read: 0.0,
            indexed: 0.0,
        })
    }

    /// `share` is the file's part of the whole import.
    pub fn add_file(&mut self, path: &Path, options: ImportOptions, share: f64) -> Result<()> {
        let ImportOptions { rules, encoding, format } = options;
        let mut input = match path == Path::new("-") {
            true => Input::from_reader(Some(Path::new("stdin")), std::io::stdin(), format)?,
            false => Input::open(path, format)?,
        };
        let name = file_name(path);
        let start = self.read;
        // A library or a database is one record, and is kept as the file that it came in.
        let original = input.binary().map(|(format, bytes)| (format, bytes.to_owned()));
        let body = original.as_ref().map(|(it, bytes)| Body::of_file(*it, bytes, rules, encoding));
        if body.as_ref().map(|body| self.has(body)).transpose()? == Some(true) {
            self.imported.warnings.push(format!("{}: the library has it already", path.display()));
            self.read = start + share;
            return Ok(());
        }
        let mut record = None;
        let mut add = |tree: GameTree, done: f64| -> Result<()> {
            let end = start + share * done;
            match &body {
                Some(body) => {
                    let id = record.map_or_else(|| self.store(body, &tree, &name), Ok)?;
                    record = Some(id);
                    self.index(&tree, body.kind, id, end)
                }
                None => {
                    self.read = end;
                    self.add_tree(&tree, Kind::of(&tree), &name)
                }
            }
        };
        let mut failure = Ok(());
        let streamed = input.stream(ReadOptions { rules, encoding }, &mut |tree, done| {
            failure = add(tree, done);
            if failure.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        failure?;
        let streamed = streamed?;
        self.read = start + share;
        self.imported.skipped += streamed.skipped as u64;
        self.first_fault = self.first_fault.take().or(streamed.first_fault);
        let warnings = streamed.warnings.iter().map(|it| format!("{}: {it}", path.display()));
        self.imported.warnings.extend(warnings);
        Ok(())
    }

    /// A study that has no name of its own gets that of its source.
    pub fn add_tree(&mut self, tree: &GameTree, kind: Kind, source: &str) -> Result<()> {
        let body = Body::of_tree(tree, kind)?;
        if self.has(&body)? {
            self.imported.duplicates += u64::from(kind == Kind::Game);
            return self.report();
        }
        let id = self.store(&body, tree, source)?;
        self.index(tree, kind, id, self.read)
    }

    /// Commits the import, unless it has nothing new.
    pub fn finish(mut self) -> Result<Imported> {
        if let Some(fault) = self.first_fault.take().filter(|_| !self.has_read) {
            return Err(fault.into());
        }
        self.write_batch()?;
        let Imported { added, studies, positions, .. } = self.imported;
        if added + studies + positions > 0 {
            self.transaction.execute(
                "UPDATE imports SET games = ?, studies = ?, positions = ? WHERE id = ?",
                (added, studies, positions, self.id.0),
            )?;
            self.transaction.commit()?;
            self.imported.id = Some(self.id);
        }
        Ok(self.imported)
    }

    /// Whether the library has a record, perhaps changed since. If another import brought it, this one holds it too.
    fn has(&mut self, body: &Body) -> Result<bool> {
        let mut find = self.transaction.prepare_cached(
            "SELECT id, import FROM records WHERE fingerprint = ?1
             UNION ALL SELECT record, NULL FROM originals WHERE fingerprint = ?1",
        )?;
        let found: Option<(u32, Option<u32>)> =
            find.query_row([body.fingerprint], |row| Ok((row.get(0)?, row.get(1)?))).optional()?;
        let Some((record, import)) = found else { return Ok(false) };
        if import.is_some_and(|import| import != self.id.0) {
            let sql = "INSERT OR IGNORE INTO repeats VALUES (?, ?)";
            self.transaction.prepare_cached(sql)?.execute((record, self.id.0))?;
        }
        self.has_read = true;
        Ok(true)
    }

    /// Stores and counts a record. Of a database, the tree is the first position.
    fn store(&mut self, body: &Body, tree: &GameTree, source: &str) -> Result<RecordId> {
        let mut heading = Heading::of(tree, body.kind);
        let is_study = matches!(body.kind, Kind::Study | Kind::Database);
        if is_study && heading.name.is_empty() {
            heading.name = source;
        }
        let id = body.store(&self.transaction, None, Some(self.id), &heading)?;
        self.batch.add_visits(&index::visits(tree, body.kind, id, heading.outcome));
        self.has_read = true;
        self.imported.studies += u64::from(is_study);
        self.imported.added += u64::from(body.kind == Kind::Game);
        Ok(id)
    }

    /// Adds a tree's notes to the batch, and moves the progress on to `end` as it goes.
    fn index(&mut self, tree: &GameTree, kind: Kind, id: RecordId, end: f64) -> Result<()> {
        let start = self.read;
        let nodes = tree.nodes().count();
        for (number, note) in (1..).zip(index::notes(tree, kind, id)) {
            self.batch.add_note(note);
            self.imported.positions += u64::from(kind != Kind::Game);
            if number % STRIDE == 0 {
                self.read = start + (end - start) * number as f64 / nodes as f64;
                self.report()?;
            }
        }
        self.read = end;
        self.report()
    }

    /// Tells the progress, and writes the batch if it is full.
    fn report(&mut self) -> Result<()> {
        tell(self.progress, self.read, self.indexed)?;
        if self.batch.is_full() { self.write_batch() } else { Ok(()) }
    }

    fn write_batch(&mut self) -> Result<()> {
        std::mem::take(&mut self.batch).write(&self.transaction, |done| {
            tell(self.progress, self.read, self.indexed + (self.read - self.indexed) * done)
        })?;
        self.indexed = self.read;
        Ok(())
    }
}

fn tell(progress: &mut Progress, read: f64, indexed: f64) -> Result<()> {
    let done = READING * read + (1.0 - READING) * indexed;
    progress(done.min(1.0)).continue_value().ok_or(LibraryError::Cancelled)
}
