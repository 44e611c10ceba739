//! The library, behind two threads: one that answers at once, and one that makes the changes.

mod examination;
mod reader;
mod reviews;
mod writer;

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};

use lianzhu_library::{Library, LibraryError};

pub use self::examination::examine;
pub use self::reviews::review_many;
use self::writer::Writer;
use crate::model::{Change, Lookup, Report};

/// The library's file, which is opened when it is first needed, and again after a failure.
struct Connection {
    path: PathBuf,
    library: Option<Library>,
}

impl Connection {
    fn library(&mut self) -> Result<&mut Library, LibraryError> {
        let library = self.library.take().map_or_else(|| Library::open(&self.path), Ok)?;
        Ok(self.library.insert(library))
    }
}

#[derive(Default)]
struct Signals {
    cancelled: AtomicBool,
    closing: AtomicBool,
}

pub struct Librarian {
    lookups: mpsc::Sender<Lookup>,
    changes: mpsc::Sender<Change>,
    signals: Arc<Signals>,
    writer: JoinHandle<()>,
}

impl Librarian {
    pub fn start(path: PathBuf, report: Report) -> Librarian {
        let connection = || Connection { path: path.clone(), library: None };
        let (lookups, questions) = mpsc::channel();
        let (reading, answers) = (connection(), report.clone());
        thread::spawn(move || reader::run(reading, &questions, &answers));

        let (changes, orders) = mpsc::channel();
        let signals = Arc::<Signals>::default();
        let writer = Writer::new(connection(), Arc::clone(&signals), report);
        Librarian { lookups, changes, signals, writer: thread::spawn(move || writer.run(&orders)) }
    }

    pub fn look_up(&self, lookup: Lookup) {
        self.lookups.send(lookup).ok();
    }

    pub fn change(&self, change: Change) {
        if matches!(change, Change::Begin(_)) {
            self.signals.cancelled.store(false, Ordering::Relaxed);
        }
        self.changes.send(change).ok();
    }

    pub fn cancel(&self) {
        self.signals.cancelled.store(true, Ordering::Relaxed);
    }

    /// Gives up an import or an export, and returns once every other change has been made.
    pub fn finish(self) {
        self.cancel();
        self.signals.closing.store(true, Ordering::Relaxed);
        drop(self.changes);
        self.writer.join().ok();
    }
}
