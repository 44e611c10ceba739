//! Performs the model's effects that take time, each off the window's thread, and reports back
//! with events.

mod jobs;
mod log;
mod records;
mod storage;
mod workers;

use std::sync::Arc;

use self::jobs::Jobs;
pub use self::log::ProtocolLog;
use self::records::Records;
pub use self::storage::Storage;
use self::storage::{Change, Writer};
use self::workers::Workers;
use crate::model::{Effect, Event, Request};

/// Takes an event to the model, from any thread.
type Report = Arc<dyn Fn(Event) + Send + Sync>;

pub struct Services {
    workers: Workers,
    jobs: Jobs,
    records: Records,
    writer: Writer,
    log: ProtocolLog,
}

impl Services {
    pub fn start(storage: Storage, report: Report) -> Services {
        let log = ProtocolLog::default();
        Services {
            workers: Workers::new(log.clone(), report.clone()),
            jobs: Jobs::new(storage.matches.clone(), log.clone(), report.clone()),
            records: Records::start(report.clone()),
            writer: Writer::start(storage, report),
            log,
        }
    }

    pub fn log(&self) -> ProtocolLog {
        self.log.clone()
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
            Effect::File(operation) => self.records.perform(operation),
            Effect::StoreSettings(settings) => self.writer.write(Change::Settings(settings)),
            Effect::StoreSession(session) => self.writer.write(Change::Session(session)),
            Effect::Window(request) => return Some(request),
        }
        None
    }

    /// Returns once every file is written and every engine has ended.
    pub fn finish(self) {
        self.writer.finish();
        self.records.finish();
        self.workers.finish();
        self.jobs.finish();
    }
}
