//! Makes the changes to the library, one after another.

use std::collections::{HashMap, VecDeque};
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use lianzhu_library::{Kind, Library, LibraryError, RecordId, Revised, Version};
use lianzhu_rules::NodeId;

use super::{Connection, Signals};
use crate::model::{Change, Chore, LibraryNews, Outcome, Report};

/// However fast an import goes, the window hears of it no more often than this.
const REPORT_EVERY: Duration = Duration::from_millis(100);

pub(super) struct Writer {
    connection: Connection,
    signals: Arc<Signals>,
    report: Report,
    /// The numbers given to new records, which the model may not have heard yet.
    ids: HashMap<u32, RecordId>,
    /// Likewise, the versions that hold nothing but what the model sent.
    versions: HashMap<u32, Version>,
}

/// Whether a change is pointless because of a later one.
fn is_superseded(change: &Change, later: &Change) -> bool {
    match (change, later) {
        (Change::Save(entry, _), Change::Save(other, _))
        | (Change::Revise(entry, _), Change::Revise(other, _)) => entry.key == other.key,
        (Change::Annotate(game, _), Change::Annotate(other, _)) => game == other,
        _ => false,
    }
}

impl Writer {
    pub fn new(connection: Connection, signals: Arc<Signals>, report: Report) -> Writer {
        Writer { connection, signals, report, ids: HashMap::new(), versions: HashMap::new() }
    }

    pub fn run(mut self, orders: &Receiver<Change>) {
        let mut waiting = VecDeque::new();
        while let Some(change) = waiting.pop_front().or_else(|| orders.recv().ok()) {
            waiting.extend(orders.try_iter());
            if !waiting.iter().any(|later| is_superseded(&change, later))
                && let Some(news) = self.make(change)
            {
                (self.report)(news.into());
            }
        }
    }

    fn make(&mut self, change: Change) -> Option<LibraryNews> {
        Some(match change {
            Change::Save(entry, tree) => {
                let id = self.ids.get(&entry.key).copied().or(entry.id);
                let saved = self.patiently(|library| library.save(id, &tree));
                self.ids.extend(saved.iter().map(|&id| (entry.key, id)));
                LibraryNews::Saved(entry, saved)
            }
            Change::Revise(entry, tree) => {
                let id = self.ids.get(&entry.key).copied().or(entry.id);
                let written = self.versions.get(&entry.key).copied();
                let known: Vec<Version> = written.into_iter().chain(entry.version).collect();
                let revised = self.patiently(|library| library.revise(id, &known, &tree));
                if let Ok(Revised::Saved(id, version)) = revised {
                    self.ids.insert(entry.key, id);
                    self.versions.insert(entry.key, version);
                }
                LibraryNews::Revised(entry, revised)
            }
            Change::Annotate(game, notes) => {
                LibraryNews::Changed(self.patiently(|it| it.annotate(&game, &notes)).map(drop))
            }
            // An engine can find it again, so neither a wait nor a failure is worth the user's time.
            Change::Remember(game, analysis) => {
                let is_closing = self.signals.closing.load(Ordering::Relaxed);
                let library = self.connection.library().ok().filter(|_| !is_closing)?;
                library.remember(&game, &analysis).ok()?.then_some(LibraryNews::Changed(Ok(())))?
            }
            Change::Delete(id) => {
                LibraryNews::Changed(self.patiently(|it| it.delete(id)).map(drop))
            }
            Change::Begin(chore) => LibraryNews::Finished(match self.perform(chore) {
                Ok(outcome) => outcome,
                Err(LibraryError::Cancelled) => Outcome::Cancelled,
                Err(error) => Outcome::Failed(error.to_string()),
            }),
        })
    }

    /// Waits for as long as another program is writing, unless this one is closing.
    fn patiently<T>(
        &mut self,
        write: impl Fn(&mut Library) -> Result<T, LibraryError>,
    ) -> Result<T, String> {
        loop {
            match self.connection.library().and_then(&write) {
                Err(LibraryError::Busy) if !self.signals.closing.load(Ordering::Relaxed) => {}
                result => return result.map_err(|error| error.to_string()),
            }
        }
    }

    fn perform(&mut self, chore: Chore) -> Result<Outcome, LibraryError> {
        let mut reported = Instant::now();
        let mut progress = |done| {
            if reported.elapsed() >= REPORT_EVERY {
                reported = Instant::now();
                (self.report)(LibraryNews::Progress(done).into());
            }
            let is_cancelled = self.signals.cancelled.load(Ordering::Relaxed);
            if is_cancelled { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let library = self.connection.library()?;
        Ok(match chore {
            Chore::Import(paths, options) => {
                Outcome::Imported(library.import(&paths, options, &mut progress)?)
            }
            Chore::Add(name, games) => {
                let has_players = games.trees[0].notes(NodeId::ROOT).get("PB").is_some();
                let kind = if has_players { Kind::Game } else { Kind::Study };
                Outcome::Imported(library.import_trees(&name, &games.trees, kind)?)
            }
            Chore::UndoImport(id) => library.undo_import(id).map(|_| Outcome::ImportUndone)?,
            Chore::Export(folder) => {
                library.export(&folder, &mut progress).map(|_| Outcome::Exported(folder))?
            }
            Chore::ExportFound(filter, path) => {
                let text = library.export_sgf(&filter)?;
                match lianzhu_records::write_atomically(&path, text.as_bytes()) {
                    Ok(()) => Outcome::Exported(path),
                    Err(error) => Outcome::Failed(format!("{}: {error}", path.display())),
                }
            }
        })
    }
}
