//! The two threads that take turns at running a [`Session`].
//!
//! Waking a thread costs more than a whole tic-tac-toe move. So the search thread runs the commands
//! and then the search itself, with no hand-over, and the main thread is woken only for what
//! happens meanwhile: a line, a finished step, a second gone by.

use std::io;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{self, AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread::{self, Thread};
use std::time::Instant;

use anyhow::ensure;
use lianzhu_session::{Event, HEARTBEAT, Session};

/// Room for a search that recurses once for every point of the largest board.
const STACK: usize = 16 << 20;

/// Takes events from any thread, never blocking, and wakes a thread that is free to handle them.
pub struct EventQueue {
    events: Sender<Event>,
    main_thread: Thread,
    search_thread: OnceLock<Thread>,
    searching: AtomicBool,
}

impl EventQueue {
    pub fn send(&self, event: Event) {
        let _ = self.events.send(event);
        // With the fence in `search`: either the flag is seen here, or the event is seen there.
        atomic::fence(SeqCst);
        match self.search_thread.get() {
            Some(thread) if !self.searching.load(SeqCst) => thread.unpark(),
            _ => self.main_thread.unpark(),
        }
    }
}

/// What the threads share. Whichever holds its lock is the only writer to stdout.
struct State {
    session: Session,
    events: Receiver<Event>,
    /// How the session ended, once it has.
    end: Option<io::Result<()>>,
    panicked: bool,
    /// Whether a search has begun since the main thread last looked.
    active: bool,
    /// Whether the main thread sleeps with no timeout, and so would miss a heartbeat.
    dormant: bool,
}

impl State {
    fn handle_events(&mut self) {
        if self.end.is_none() {
            self.end = self.session.handle(self.events.try_iter());
        }
    }
}

/// Runs a session and returns its end. Each source of events gets a thread of its own.
pub fn run(session: Session, sources: &[fn(&EventQueue)]) -> anyhow::Result<io::Result<()>> {
    let (sender, events) = mpsc::channel();
    let queue = Arc::new(EventQueue {
        events: sender,
        main_thread: thread::current(),
        search_thread: OnceLock::new(),
        searching: false.into(),
    });
    let state =
        State { session, events, end: None, panicked: false, active: false, dormant: false };
    let state = Arc::new(Mutex::new(state));
    let searcher = thread::Builder::new().name("search".into()).stack_size(STACK).spawn({
        let (state, queue) = (state.clone(), queue.clone());
        move || {
            let ended = panic::catch_unwind(AssertUnwindSafe(|| search(&state, &queue)));
            lock(&state).panicked = ended.is_err();
            queue.main_thread.unpark();
        }
    })?;
    let search_thread = queue.search_thread.get_or_init(|| searcher.thread().clone());
    for &source in sources {
        let queue = queue.clone();
        thread::Builder::new().spawn(move || source(&queue))?;
    }
    monitor(&state, search_thread)
}

/// The main thread's loop.
fn monitor(shared: &Mutex<State>, search_thread: &Thread) -> anyhow::Result<io::Result<()>> {
    loop {
        let mut state = lock(shared);
        ensure!(!state.panicked, "the search failed");
        state.handle_events();
        if let Some(end) = state.end.as_mut() {
            return Ok(std::mem::replace(end, Ok(())));
        }
        if state.session.has_search_to_begin() {
            search_thread.unpark();
        }
        // After any search it keeps a timeout for a while, so that the next need not wake it.
        let linger = std::mem::take(&mut state.active).then(|| Instant::now() + HEARTBEAT);
        let deadline = state.session.next_beat().or(linger);
        state.dormant = deadline.is_none();
        drop(state);
        match deadline {
            Some(deadline) => thread::park_timeout(deadline.duration_since(Instant::now())),
            None => thread::park(),
        }
    }
}

/// The search thread's loop, which returns when the session has ended.
fn search(shared: &Mutex<State>, queue: &EventQueue) {
    loop {
        let mut state = lock(shared);
        state.handle_events();
        if state.end.is_some() {
            return;
        }
        let Some(search) = state.session.take_search() else {
            drop(state);
            thread::park();
            continue;
        };
        queue.searching.store(true, SeqCst);
        atomic::fence(SeqCst);
        state.handle_events();
        state.active = true;
        if std::mem::take(&mut state.dormant) || state.end.is_some() {
            queue.main_thread.unpark();
        }
        drop(state);
        let finished = search.run(|progress| queue.send(progress));
        queue.searching.store(false, SeqCst);
        queue.send(finished);
    }
}

/// A thread that panics ends the session, so what it left half done is never used for long.
fn lock(state: &Mutex<State>) -> MutexGuard<'_, State> {
    state.lock().unwrap_or_else(PoisonError::into_inner)
}
