//! Performs the model's effects that take time, each off the window's thread, and reports back
//! with events.

mod disk;
mod jobs;
mod lab;
mod library;
mod log;
mod merge;
mod places;
mod storage;
#[cfg(test)]
mod tests;
mod workers;

use self::disk::Disk;
use self::jobs::Jobs;
use self::library::Librarian;
pub use self::log::ProtocolLog;
pub use self::storage::Storage;
use self::workers::Workers;
use crate::model::{Effect, Report, Request};

pub struct Services {
    workers: Workers,
    jobs: Jobs,
    disk: Disk,
    librarian: Librarian,
    pub log: ProtocolLog,
}

impl Services {
    pub fn start(storage: Storage, report: Report) -> Services {
        let log = ProtocolLog::default();
        Services {
            workers: Workers::new(log.clone(), report.clone()),
            jobs: Jobs::new(&storage, log.clone(), report.clone()),
            librarian: Librarian::start(storage.library.clone(), report.clone()),
            disk: Disk::start(storage, report),
            log,
        }
    }

    /// Never waits. What only a window can do is handed back.
    pub fn perform(&mut self, effect: Effect) -> Option<Request> {
        match effect {
            Effect::Think(task) => self.workers.think(task),
            Effect::StopThinking => self.workers.stop(),
            Effect::Press(engine, option) => self.workers.press(&engine, &option),
            Effect::DismissEngines => self.workers.dismiss(),
            Effect::Start(ticket, job) => self.jobs.start(ticket, *job),
            Effect::Cancel(kind) => self.jobs.cancel(kind),
            Effect::Read(reading) => self.disk.read(reading),
            Effect::ReadPuzzles(reading) => self.disk.read_puzzles(reading),
            Effect::LookUp(lookup) => self.librarian.look_up(*lookup),
            Effect::Change(change) => self.librarian.change(*change),
            Effect::CancelChore => self.librarian.cancel(),
            Effect::File(operation) => self.disk.perform(operation),
            Effect::Window(request) => return Some(request),
        }
        None
    }

    /// Returns once every file is written and every engine has ended.
    pub fn finish(self) {
        self.disk.finish();
        self.workers.finish();
        self.jobs.finish();
        self.librarian.finish();
    }
}
