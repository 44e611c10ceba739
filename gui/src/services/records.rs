//! Reads and writes the user's files.

use std::path::Path;
use std::sync::mpsc;
use std::thread::{self, JoinHandle};

use lianzhu_records::Format;

use super::Report;
use crate::model::{FileEvent, FileOperation};

/// Writes take turns, so that the last one asked for is the one that stays.
pub struct Records {
    writes: mpsc::Sender<FileOperation>,
    writer: JoinHandle<()>,
    report: Report,
}

impl Records {
    pub fn start(report: Report) -> Records {
        let ((writes, inbox), written) = (mpsc::channel(), report.clone());
        let writer = thread::spawn(move || inbox.iter().for_each(|it| written(run(it).into())));
        Records { writes, writer, report }
    }

    pub fn perform(&self, operation: FileOperation) {
        if matches!(operation, FileOperation::Read(..)) {
            // Nobody waits for a read, which may never end: the path could name a pipe.
            let report = self.report.clone();
            thread::spawn(move || report(run(operation).into()));
        } else {
            self.writes.send(operation).ok();
        }
    }

    pub fn finish(self) {
        drop(self.writes);
        self.writer.join().ok();
    }
}

fn run(operation: FileOperation) -> FileEvent {
    let about = |path: &Path, error: &dyn std::error::Error| {
        let (name, cause) = (path.display().to_string(), error.to_string());
        if cause.contains(&name) { cause } else { format!("{name}: {cause}") }
    };
    match operation {
        FileOperation::Read(path, rules) => {
            let read =
                lianzhu_records::read_file(&path, rules).map_err(|error| about(&path, &error));
            FileEvent::Read(path, read)
        }
        FileOperation::Write { path, format, games, index } => {
            let chosen = if format == Format::Psq { &games[index..=index] } else { &games[..] };
            let whole = chosen.len() == games.len()
                && format != Format::Fen
                && lianzhu_records::losses(chosen, format).is_empty();
            let written = lianzhu_records::write_file(&path, chosen, format);
            let written = written.map(|()| whole).map_err(|error| about(&path, &error));
            FileEvent::Written(path, games, written)
        }
        FileOperation::Export(path, bytes) => {
            let written = lianzhu_records::write_atomically(&path, &bytes);
            let written = written.map_err(|error| about(&path, &error));
            FileEvent::Exported(path, written)
        }
    }
}
