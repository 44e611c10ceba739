//! The thread that searches. It lasts for the whole session, so a move costs no thread start.

use std::io;
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

use lianzhu_rules::Game;
use lianzhu_search::{Engine, Report, Request, Signals};

use super::Event;

/// Room for a search that recurses once for every point of the largest board.
const STACK: usize = 16 << 20;

/// A position, and what is asked of it.
pub struct Search {
    pub game: Game,
    pub request: Request,
}

pub struct Worker {
    engine: Arc<Mutex<Engine>>,
    searches: Sender<(Search, Arc<Signals>)>,
}

impl Worker {
    pub fn start(events: Sender<Event>) -> io::Result<Worker> {
        let (searches, inbox) = mpsc::channel::<(Search, Arc<Signals>)>();
        let engine = Arc::new(Mutex::new(Engine::default()));
        let worker = Worker { engine: engine.clone(), searches };
        let work = move || {
            for (Search { game, request }, signals) in inbox {
                let mut progress =
                    |report: &Report| drop(events.send(Event::Progress(report.clone())));
                let search = || lock(&engine).search(&game, &request, &signals, &mut progress);
                let result = panic::catch_unwind(AssertUnwindSafe(search));
                let _ = events.send(result.map_or(Event::Crashed, Event::Finished));
            }
        };
        thread::Builder::new().name("search".into()).stack_size(STACK).spawn(work)?;
        Ok(worker)
    }

    /// The engine, between searches.
    pub fn engine(&mut self) -> MutexGuard<'_, Engine> {
        lock(&self.engine)
    }

    /// Starts a search, which ends in exactly one `Finished` or `Crashed`.
    pub fn begin(&mut self, search: Search, signals: Arc<Signals>) {
        let _ = self.searches.send((search, signals));
    }
}

fn lock(engine: &Mutex<Engine>) -> MutexGuard<'_, Engine> {
    engine.lock().unwrap_or_else(PoisonError::into_inner)
}
