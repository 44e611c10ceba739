//! Imports: each is one transaction, and can be undone later.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Duration;

use lianzhu_records::{Encoding, InputFormat};
use lianzhu_rules::{GameTree, Rules};
use rusqlite::Transaction;
use serde::{Deserialize, Serialize};

use crate::importer::Importer;
use crate::{Kind, Library, LibraryError, Result, tally};

/// Is told now and then how much is done, from 0 to 1, and may ask to stop.
pub type Progress<'a> = dyn FnMut(f64) -> ControlFlow<()> + 'a;

/// An import's number. It is never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ImportId(pub u32);

/// What the user knows of the files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ImportOptions {
    /// The size and the rule where a record names none.
    pub rules: Option<Rules>,
    /// The encoding, whatever a file says or seems to be.
    pub encoding: Option<Encoding>,
    /// The format, likewise.
    pub format: Option<InputFormat>,
}

/// What an import did.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Imported {
    /// Its number, unless it had nothing new, and so left no trace.
    #[serde(rename = "import")]
    pub id: Option<ImportId>,
    /// The games that were new.
    pub added: u64,
    /// The games that the library had, with the same moves, players and notes.
    pub duplicates: u64,
    /// The faulty games. The warnings name them.
    pub skipped: u64,
    /// The studies and databases that were new.
    pub studies: u64,
    /// The nodes of those studies, and the positions of those databases and of notes.
    pub positions: u64,
    /// What was dropped or guessed, each after its file's name.
    pub warnings: Vec<String>,
}

/// An import that can be undone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Import {
    /// Its number.
    pub id: ImportId,
    /// The names of its first files.
    pub name: String,
    /// When it was made, in local time: `2026-12-25 19:40`.
    pub time: String,
    /// The games that it added.
    pub games: u64,
    /// The studies and databases that it added.
    pub studies: u64,
    /// The positions that those hold.
    pub positions: u64,
}

impl Library {
    /// Adds what is new in some files, or nothing if one cannot be read or `progress` asks to stop.
    /// A faulty game is skipped. It waits for any other writer for as long as that takes.
    /// The path `-` is stdin.
    pub fn import(
        &mut self,
        paths: &[PathBuf],
        options: ImportOptions,
        progress: &mut Progress,
    ) -> Result<Imported> {
        let mut names: Vec<String> = paths.iter().take(3).map(|path| file_name(path)).collect();
        names.extend(paths.get(3).map(|_| "…".to_owned()));
        let mut importer =
            Importer::new(self.write_when_free(progress)?, &names.join(", "), progress)?;
        let length = |path: &PathBuf| path.metadata().map_or(0, |it| it.len()).max(1) as f64;
        let total: f64 = paths.iter().map(length).sum();
        for path in paths {
            importer.add_file(path, options, length(path) / total)?;
        }
        importer.finish()
    }

    /// As [`Library::import`], for trees that are in memory. They are games or studies.
    pub fn import_trees(&mut self, name: &str, trees: &[GameTree], kind: Kind) -> Result<Imported> {
        let mut progress = |_| ControlFlow::Continue(());
        let mut importer = Importer::new(self.write()?, name, &mut progress)?;
        let kind = if kind == Kind::Database { Kind::Study } else { kind };
        trees.iter().try_for_each(|tree| importer.add_tree(tree, kind, name))?;
        importer.finish()
    }

    /// The imports that have not been undone, the latest first.
    pub fn imports(&self) -> Result<Vec<Import>> {
        let mut statement = self.connection.prepare(
            "SELECT id, name, strftime('%Y-%m-%d %H:%M', time, 'unixepoch', 'localtime'),
                 games, studies, positions
             FROM imports ORDER BY id DESC",
        )?;
        let imports = statement.query_map([], |row| {
            Ok(Import {
                id: ImportId(row.get(0)?),
                name: row.get(1)?,
                time: row.get(2)?,
                games: row.get(3)?,
                studies: row.get(4)?,
                positions: row.get(5)?,
            })
        })?;
        Ok(imports.collect::<rusqlite::Result<_>>()?)
    }

    /// Removes what an import added, and says how many records that was. It keeps those that the
    /// user has changed since, and those that a later import held too.
    pub fn undo_import(&mut self, id: ImportId) -> Result<u64> {
        let transaction = self.write()?;
        if transaction.execute("DELETE FROM imports WHERE id = ?", [id.0])? == 0 {
            return Err(LibraryError::NoImport(id));
        }
        let run = |sql: &str| transaction.execute(sql, [id.0]);
        run("DELETE FROM repeats WHERE import = ?")?;
        run("UPDATE records SET import = (SELECT min(import) FROM repeats WHERE record = id)
             WHERE import = ? AND id IN (SELECT record FROM repeats)")?;
        for table in ["visits", "notes", "bodies"] {
            run(&format!(
                "DELETE FROM {table} WHERE record IN (SELECT id FROM records WHERE import = ?)"
            ))?;
        }
        let removed = run("DELETE FROM records WHERE import = ?")?;
        tally::recount(&transaction)?;
        transaction.commit()?;
        Ok(removed as u64)
    }

    fn write_when_free(&self, progress: &mut Progress) -> Result<Transaction<'_>> {
        self.connection.busy_timeout(Duration::from_millis(100))?;
        let transaction = loop {
            match self.write() {
                Err(LibraryError::Busy) if progress(0.0).is_continue() => {}
                Err(LibraryError::Busy) => break Err(LibraryError::Cancelled),
                other => break other,
            }
        };
        self.connection.busy_timeout(self.patience)?;
        transaction
    }
}

pub(crate) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}
