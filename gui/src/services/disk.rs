//! Reads and writes files: the user's, and those that the program keeps for itself.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::thread::{self, JoinHandle};

use lianzhu_records::Format;
use lianzhu_rules::Rules;

use super::storage::Storage;
use crate::model::{FileEvent, FileOperation, Report};

/// Writes take turns, so that the last one asked for is the one that stays.
pub struct Disk {
    writes: mpsc::Sender<FileOperation>,
    writer: JoinHandle<()>,
    report: Report,
}

impl Disk {
    pub fn start(mut storage: Storage, report: Report) -> Disk {
        let ((writes, inbox), written) = (mpsc::channel(), report.clone());
        let writer = thread::spawn(move || {
            let events = inbox.iter().filter_map(|operation| run(operation, &mut storage));
            events.for_each(|event| written(event.into()));
        });
        Disk { writes, writer, report }
    }

    pub fn perform(&self, operation: FileOperation) {
        self.writes.send(operation).ok();
    }

    /// Nobody waits for a read, which may never end: the path could name a pipe.
    pub fn read(&self, path: PathBuf, rules: Option<Rules>) {
        let report = self.report.clone();
        thread::spawn(move || {
            let read = lianzhu_records::read_file(&path, rules).map_err(about(&path));
            report(FileEvent::Read(path, read).into());
        });
    }

    /// Returns once everything is on disk.
    pub fn finish(self) {
        drop(self.writes);
        self.writer.join().ok();
    }
}

/// Puts an error into words that name its file.
fn about<E: Error>(path: &Path) -> impl Fn(E) -> String + use<E> {
    let name = path.display().to_string();
    move |error| match error.to_string() {
        cause if cause.contains(&name) => cause,
        cause => format!("{name}: {cause}"),
    }
}

fn run(operation: FileOperation, storage: &mut Storage) -> Option<FileEvent> {
    match operation {
        FileOperation::Write { path, format, games, index, revision } => {
            let chosen = if format == Format::Psq { &games[index..=index] } else { &games[..] };
            let whole = chosen.len() == games.len()
                && format != Format::Fen
                && lianzhu_records::losses(chosen, format).is_empty();
            let written = lianzhu_records::write_file(&path, chosen, format).map_err(about(&path));
            Some(FileEvent::Written(path, revision, written.map(|()| whole)))
        }
        FileOperation::Export(path, bytes) => {
            let written = lianzhu_records::write_atomically(&path, &bytes).map_err(about(&path));
            Some(FileEvent::Exported(path, written))
        }
        FileOperation::Store(stored) => storage.store(&stored).map(FileEvent::StorageFailed),
    }
}
