//! The two threads that take turns at running the [`Schedule`].
//!
//! Waking a thread costs more than a whole tic-tac-toe move. So the *searcher* runs the commands
//! and then the search itself, with no hand-over, and the *attendant* is woken only for what happens
//! meanwhile: a line, a finished step, a second gone by.

use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{self, AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread::{self, Thread};
use std::time::Instant;

use lianzhu_search::{Engine, Report};

use super::schedule::{HEARTBEAT, Schedule};
use super::{Event, Search, Translator};

/// Room for a search that recurses once for every point of the largest board.
const STACK: usize = 16 << 20;

/// Takes events from any thread, never blocking, and wakes a thread that is free to handle them.
pub struct Post {
    events: Sender<Event>,
    attendant: Thread,
    searcher: OnceLock<Thread>,
    searching: AtomicBool,
}

impl Post {
    /// The calling thread is to be the attendant.
    pub fn new(events: Sender<Event>) -> Arc<Post> {
        let (attendant, searcher, searching) = (thread::current(), OnceLock::new(), false.into());
        Arc::new(Post { events, attendant, searcher, searching })
    }

    pub fn send(&self, event: Event) {
        let _ = self.events.send(event);
        // With the fence in `search`: either the flag is seen here, or the event is seen there.
        atomic::fence(SeqCst);
        match self.searcher.get() {
            Some(searcher) if !self.searching.load(SeqCst) => searcher.unpark(),
            _ => self.attendant.unpark(),
        }
    }
}

/// What the threads share. Whichever holds its lock is the only writer to stdout.
struct Desk<T: Translator> {
    schedule: Schedule<T>,
    events: Receiver<Event>,
    /// How the session ended, once it has.
    end: Option<anyhow::Result<()>>,
    /// Whether a search has begun since the attendant last looked.
    active: bool,
    /// Whether the attendant sleeps with no alarm set, and so would miss a heartbeat.
    dormant: bool,
}

impl<T: Translator> Desk<T> {
    fn work(&mut self) {
        if self.end.is_none() {
            self.end = self.schedule.handle(self.events.try_iter());
        }
    }
}

/// Runs a session to its end, starting with an event that was already taken from `events`.
pub fn run<T: Translator>(
    translator: T,
    first: Event,
    events: Receiver<Event>,
    post: &Arc<Post>,
) -> anyhow::Result<()> {
    let engine = Arc::new(Mutex::new(Engine::default()));
    let mut schedule = Schedule::new(translator, engine.clone());
    let end = schedule.handle([first].into_iter());
    let desk = Arc::new(Mutex::new(Desk { schedule, events, end, active: false, dormant: false }));
    let searcher = thread::Builder::new().name("search".into()).stack_size(STACK).spawn({
        let (desk, post) = (desk.clone(), post.clone());
        move || {
            let _ = panic::catch_unwind(AssertUnwindSafe(|| search(&desk, &engine, &post)));
            lock(&desk).end.get_or_insert(Err(anyhow::anyhow!("the search failed")));
            post.attendant.unpark();
        }
    })?;
    attend(&desk, post.searcher.get_or_init(|| searcher.thread().clone()))
}

fn attend<T: Translator>(desk: &Mutex<Desk<T>>, searcher: &Thread) -> anyhow::Result<()> {
    loop {
        let mut desk = lock(desk);
        desk.work();
        if let Some(end) = desk.end.as_mut() {
            return std::mem::replace(end, Ok(()));
        }
        if desk.schedule.has_search_to_begin() {
            searcher.unpark();
        }
        // After any search it stays on call for a while, so that the next need not wake it.
        let on_call = std::mem::take(&mut desk.active).then(|| Instant::now() + HEARTBEAT);
        let alarm = desk.schedule.next_beat().or(on_call);
        desk.dormant = alarm.is_none();
        drop(desk);
        match alarm {
            Some(alarm) => thread::park_timeout(alarm.duration_since(Instant::now())),
            None => thread::park(),
        }
    }
}

/// Returns when the session has ended.
fn search<T: Translator>(shared: &Mutex<Desk<T>>, engine: &Mutex<Engine>, post: &Post) {
    loop {
        let mut desk = lock(shared);
        desk.work();
        if desk.end.is_some() {
            return;
        }
        let Some((Search { game, request }, signals)) = desk.schedule.take_search() else {
            drop(desk);
            thread::park();
            continue;
        };
        post.searching.store(true, SeqCst);
        atomic::fence(SeqCst);
        desk.work();
        desk.active = true;
        if std::mem::take(&mut desk.dormant) || desk.end.is_some() {
            post.attendant.unpark();
        }
        drop(desk);
        let mut progress = |report: &Report| post.send(Event::Progress(report.clone()));
        let result = lock(engine).search(&game, &request, &signals, &mut progress);
        post.searching.store(false, SeqCst);
        post.send(Event::Finished(result));
    }
}

/// A thread that panics ends the session, so what it left half done is never used for long.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
