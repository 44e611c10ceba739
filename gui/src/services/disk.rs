//! Reads and writes files: the user's, and those that the program keeps for itself.

use std::error::Error;
use std::fs::{self, Metadata};
use std::io::ErrorKind;
use std::path::Path;
use std::sync::mpsc;
use std::thread::{self, JoinHandle};

use lianzhu_records::{Format, Limit, ReadOptions, losses, sgf_text};

use super::storage::Storage;
use crate::model::{FileEvent, FileOperation, Fingerprint, NotWritten, Objection, Reading};
use crate::model::{LearnNews, NotRead, ReadSet, Report, Saving, Stored, Written};

/// Writes take turns, so that the last one asked for is the one that stays.
pub struct Disk {
    writes: mpsc::Sender<FileOperation>,
    writer: JoinHandle<()>,
    report: Report,
}

impl Disk {
    pub fn start(mut storage: Storage, report: Report) -> Disk {
        let (writes, inbox) = mpsc::channel();
        let written = report.clone();
        let writer = thread::spawn(move || {
            for operation in inbox {
                let is_session = matches!(&operation, FileOperation::Store(it) if matches!(**it, Stored::Session(_)));
                let events =
                    [run(operation, &mut storage), is_session.then_some(FileEvent::SessionStored)];
                events.into_iter().flatten().for_each(|event| written(event.into()));
            }
        });
        Disk { writes, writer, report }
    }

    pub fn perform(&self, operation: FileOperation) {
        self.writes.send(operation).ok();
    }

    /// Nobody waits for a read, which may never end: the path could name a pipe.
    pub fn read(&self, reading: Reading) {
        let report = self.report.clone();
        thread::spawn(move || {
            let Reading { path, rule, encoding, .. } = &reading;
            // Taken first, so that a change in the meantime leads to a question and not to a loss.
            let fingerprint = fingerprint(path).unwrap_or_default();
            let read = rule.apply(|rules| {
                lianzhu_records::read_file(path, ReadOptions { rules, encoding: *encoding })
            });
            let read = read.map(|collection| (collection, fingerprint)).map_err(|error| {
                let by_guess = error.guessed.is_some();
                NotRead { cause: about(path)(error), by_guess }
            });
            report(FileEvent::Read(reading, read).into());
        });
    }

    pub fn read_puzzles(&self, Reading { path, rule, encoding, .. }: Reading) {
        let report = self.report.clone();
        thread::spawn(move || {
            let read = |rules| lianzhu_records::read_file(&path, ReadOptions { rules, encoding });
            let set = rule.apply(read).map(ReadSet::of).map_err(about(&path));
            let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            report(LearnNews::Set(name, set).into());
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

/// `None` if there is no ordinary file there. One that cannot be read gets the default.
fn fingerprint(path: &Path) -> Option<Fingerprint> {
    let length = path.metadata().ok().filter(Metadata::is_file)?.len();
    let bytes = (length <= Limit::Bytes.most() as u64).then(|| fs::read(path).ok()).flatten();
    Some(bytes.map(|bytes| Fingerprint::of(&bytes)).unwrap_or_default())
}

pub(super) fn save(saving: &Saving) -> Result<Written, NotWritten> {
    let Saving { path, format, games, index, .. } = saving;
    let trees = if matches!(format, Format::Psq | Format::Lib) {
        &games.trees[*index..=*index]
    } else {
        &games.trees
    };
    let bytes = match (format, saving.encoding) {
        (Format::Lib, Some(encoding)) => lianzhu_records::to_lib(trees, encoding),
        _ if saving.names_assumed_rules => lianzhu_records::to_bytes(trees, *format),
        _ => {
            let with_rule = |index| !games.assumed.contains(&index);
            let text = trees.iter().zip(0..).map(|(it, index)| sgf_text(it, with_rule(index)));
            Ok(text.collect::<String>().into())
        }
    };
    let bytes = bytes.map_err(about(path)).map_err(NotWritten::Failed)?;
    let written = Fingerprint::of(&bytes);
    if let Some(expected) = &saving.expected
        && fingerprint(path).is_some_and(|found| found != *expected && found != written)
    {
        return Err(NotWritten::Refused(Objection::Changed));
    }
    match lianzhu_records::write_atomically(path, &bytes) {
        Err(error) if error.kind() == ErrorKind::PermissionDenied && path.exists() => {
            return Err(NotWritten::Refused(Objection::ReadOnly));
        }
        result => result.map_err(about(path)).map_err(NotWritten::Failed)?,
    }
    let all_games = trees.len() == games.trees.len();
    let whole = all_games && *format != Format::Fen && losses(trees, *format).is_empty();
    Ok(Written { whole, fingerprint: written })
}

fn run(operation: FileOperation, storage: &mut Storage) -> Option<FileEvent> {
    match operation {
        FileOperation::Write(saving) => {
            let written = save(&saving);
            Some(FileEvent::Written(saving.path, saving.revision, written))
        }
        FileOperation::Export(path, bytes) => {
            let written = lianzhu_records::write_atomically(&path, &bytes).map_err(about(&path));
            Some(FileEvent::Exported(path, written))
        }
        FileOperation::Store(stored) => storage.store(&stored).map(FileEvent::StorageFailed),
    }
}
