//! Which command runs when, and when a search may give its move.

use std::collections::VecDeque;
use std::io::ErrorKind;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::Context;
use lianzhu_protocol::Line;
use lianzhu_search::{Engine, Refusal, Report, Signals};

use super::threads::lock;
use super::{Event, Output, Search, Translator, Turn};

/// The time between progress lines.
pub const HEARTBEAT: Duration = Duration::from_secs(1);

/// A search that has yet to give its move.
struct Running {
    /// Until the searcher takes it.
    search: Option<Search>,
    signals: Arc<Signals>,
    infinite: bool,
    start: Instant,
    next_beat: Instant,
    /// The result of an infinite search that ran out of things to find before `stop`.
    held: Option<Report>,
}

pub struct Schedule<T: Translator> {
    translator: T,
    /// The searcher holds its lock while it searches.
    engine: Arc<Mutex<Engine>>,
    out: Output,
    running: Option<Running>,
    /// Empty unless a search is running.
    waiting: VecDeque<(T::Command, Turn)>,
    /// How many of the first waiting commands were read before a `stop`.
    stopped: usize,
    input_ended: bool,
}

impl<T: Translator> Schedule<T> {
    pub fn new(translator: T, engine: Arc<Mutex<Engine>>) -> Schedule<T> {
        let (out, waiting) = Default::default();
        Schedule { translator, engine, out, running: None, waiting, stopped: 0, input_ended: false }
    }

    /// Acts on events and on the time, and writes the answers. Returns the session's end, if this
    /// is it.
    pub fn handle(&mut self, events: impl Iterator<Item = Event>) -> Option<anyhow::Result<()>> {
        for event in events {
            match event {
                Event::Lines(lines) => lines.into_iter().for_each(|line| self.accept(line)),
                Event::EndOfInput => self.input_ended = true,
                Event::Progress(report) => self.translator.progress(&report, &mut self.out),
                Event::Finished(result) => self.finish(result),
                Event::Abandoned => return Some(Ok(())),
            }
            self.advance();
        }
        self.beat();
        match self.out.flush() {
            Ok(()) => (self.input_ended && self.running.is_none()).then_some(Ok(())),
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Some(Ok(())),
            failed => Some(failed.context("cannot write to stdout")),
        }
    }

    pub fn has_search_to_begin(&self) -> bool {
        self.running.as_ref().is_some_and(|running| running.search.is_some())
    }

    /// The search to begin, which must end in one `Finished`.
    pub fn take_search(&mut self) -> Option<(Search, Arc<Signals>)> {
        let running = self.running.as_mut()?;
        Some((running.search.take()?, running.signals.clone()))
    }

    /// When `handle` must next be called, even with no event.
    pub fn next_beat(&self) -> Option<Instant> {
        self.running.as_ref().map(|running| running.next_beat)
    }

    fn accept(&mut self, line: Line) {
        if self.input_ended {
            return;
        }
        let (command, turn) = T::read(line);
        if matches!(turn, Turn::Stop | Turn::Quit) {
            self.stopped = self.waiting.len();
            self.input_ended = turn == Turn::Quit;
            self.running.iter().for_each(|running| running.signals.stop());
        }
        match turn {
            Turn::Waits | Turn::Next => self.waiting.push_back((command, turn)),
            Turn::Overtakes | Turn::Stop | Turn::Quit => self.execute(command, false),
        }
        self.advance();
    }

    /// Does all that can be done without waiting for an event.
    fn advance(&mut self) {
        loop {
            if let Some(running) = &mut self.running {
                // No `stop` can come any more.
                if running.infinite && self.input_ended {
                    running.signals.stop();
                }
                if let Some(report) = running.held.take_if(|_| running.signals.is_stopped()) {
                    self.finish(Ok(report));
                }
            }
            let idle = self.running.is_none();
            let due = self.waiting.pop_front_if(|(_, turn)| idle || *turn == Turn::Next);
            let Some((command, _)) = due else { return };
            let stopped = self.stopped > 0;
            self.stopped -= usize::from(stopped);
            self.execute(command, stopped);
        }
    }

    fn execute(&mut self, command: T::Command, stopped: bool) {
        let mut engine = self.running.is_none().then(|| lock(&self.engine));
        let search = self.translator.run(command, engine.as_deref_mut(), &mut self.out);
        drop(engine);
        if let Some(search) = search {
            self.begin(search, stopped);
        }
    }

    fn begin(&mut self, search: Search, stopped: bool) {
        let (signals, start) = (Arc::new(Signals::default()), Instant::now());
        if stopped {
            signals.stop();
        }
        let infinite = search.request.limits.infinite;
        let (search, next_beat) = (Some(search), start + HEARTBEAT);
        self.running = Some(Running { search, signals, infinite, start, next_beat, held: None });
    }

    fn finish(&mut self, result: Result<Report, Refusal>) {
        match (&mut self.running, result) {
            (Some(running), Ok(report)) if running.infinite && !running.signals.is_stopped() => {
                self.translator.progress(&report, &mut self.out);
                running.held = Some(report);
            }
            (_, result) => {
                self.running = None;
                self.translator.finish(result, &mut self.out);
            }
        }
    }

    fn beat(&mut self) {
        let now = Instant::now();
        if let Some(running) = self.running.as_mut().filter(|running| running.next_beat <= now) {
            running.next_beat = now + HEARTBEAT;
            let nodes = running.held.as_ref().map_or(running.signals.nodes(), |held| held.nodes);
            self.translator.heartbeat(nodes, now - running.start, &mut self.out);
        }
    }
}
