//! Which command runs when, and when a search may give its move.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::sync::Arc;
use std::time::{Duration, Instant};

use lianzhu_protocol::Line;
use lianzhu_protocol::gomocup::Command;
use lianzhu_search::{Engine, Refusal, Report, Signals};

use crate::gomocup::Gomocup;
use crate::output::Output;
use crate::settings::{Host, Settings};
use crate::translator::{Priority, Task, Translator};
use crate::uci::Uci;

/// The time between progress lines.
pub const HEARTBEAT: Duration = Duration::from_secs(1);

/// Something for a session to act on.
pub enum Event {
    /// Lines from the client.
    Lines(Vec<Line>),
    /// No more lines will come.
    EndOfInput,
    /// Nobody reads the answers any more.
    Abandoned,
    /// The search has finished a step.
    Progress(Report),
    /// The search has ended, and gives the engine back.
    Finished(Box<Engine>, Result<Report, Refusal>),
}

/// A search for the session's owner to run, on any thread. It holds the engine meanwhile.
pub struct Search {
    engine: Box<Engine>,
    task: Task,
    signals: Arc<Signals>,
}

impl Search {
    /// Searches, and returns the event that ends it. That, and each that `send` gets on the way,
    /// must reach [`Session::handle`].
    pub fn run(mut self, mut send: impl FnMut(Event)) -> Event {
        let (turns, request) = &self.task;
        let mut progress = |report: &Report| send(Event::Progress(report.clone()));
        let result = self.engine.take_turn(turns, request, &self.signals, &mut progress);
        Event::Finished(self.engine, result)
    }
}

/// A search that has yet to give its move.
struct Running {
    /// Until the owner takes it.
    task: Option<Task>,
    signals: Arc<Signals>,
    infinite: bool,
    start: Instant,
    next_beat: Instant,
    /// The result of an infinite search that ran out of things to find before `stop`.
    held: Option<Report>,
    /// The search that takes over once this one has ended, whose result is then dropped.
    successor: Option<Box<Running>>,
}

impl Running {
    fn new(task: Task) -> Running {
        let start = Instant::now();
        Running {
            infinite: task.1.limits.infinite,
            task: Some(task),
            signals: Arc::default(),
            start,
            next_beat: start + HEARTBEAT,
            held: None,
            successor: None,
        }
    }

    fn stop(&self) {
        self.signals.stop();
        self.successor.iter().for_each(|successor| successor.stop());
    }
}

/// One conversation with a client, in the dialect of its first line.
pub struct Session {
    translator: Box<dyn Translator>,
    /// Until the first line has chosen the dialect.
    host: Option<Host>,
    /// `None` while a [`Search`] has it.
    engine: Option<Box<Engine>>,
    out: Output,
    running: Option<Running>,
    /// Empty unless a search is running.
    waiting: VecDeque<(Line, Priority)>,
    /// How many of the first waiting commands were read before a `stop`.
    stopped: usize,
    input_ended: bool,
}

impl Session {
    /// A session that writes its answers to `sink`.
    pub fn new(sink: impl Write + Send + 'static, host: Host) -> Session {
        Session {
            translator: Box::new(Uci::new(Settings::new(host))),
            host: Some(host),
            engine: Some(Box::default()),
            out: Output::new(Box::new(sink)),
            running: None,
            waiting: VecDeque::new(),
            stopped: 0,
            input_ended: false,
        }
    }

    /// Acts on events and on the time, and writes the answers. Returns the session's end, if this
    /// is it: an error if the sink failed.
    pub fn handle(&mut self, events: impl IntoIterator<Item = Event>) -> Option<io::Result<()>> {
        for event in events {
            match event {
                Event::Lines(lines) => lines.into_iter().for_each(|line| self.accept(line)),
                Event::EndOfInput => self.input_ended = true,
                Event::Progress(report) => self.translator.progress(&report, &mut self.out),
                Event::Finished(engine, result) => {
                    self.engine = Some(engine);
                    self.finish(result);
                }
                Event::Abandoned => return Some(Ok(())),
            }
            self.advance();
        }
        self.beat();
        let written = self.out.flush();
        (written.is_err() || (self.input_ended && self.running.is_none())).then_some(written)
    }

    /// Whether [`Session::take_search`] has one.
    pub fn has_search_to_begin(&self) -> bool {
        self.running.as_ref().is_some_and(|running| running.task.is_some())
    }

    /// The search that a command has asked for, once.
    pub fn take_search(&mut self) -> Option<Search> {
        let running = self.running.as_mut()?;
        let task = running.task.take()?;
        Some(Search { engine: self.engine.take()?, task, signals: running.signals.clone() })
    }

    /// When [`Session::handle`] must next be called, even with no event.
    pub fn next_beat(&self) -> Option<Instant> {
        self.running.as_ref().map(|running| running.next_beat)
    }

    fn accept(&mut self, line: Line) {
        if self.input_ended || (!line.too_long && line.text.trim().is_empty()) {
            return;
        }
        if let Some(host) = self.host.take().filter(|_| Command::opens_session(&line.text)) {
            self.translator = Box::new(Gomocup::new(Settings::new(host)));
        }
        let priority = self.translator.priority(&line.text);
        if matches!(priority, Priority::Stop | Priority::Quit) {
            self.stopped = self.waiting.len();
            self.input_ended = priority == Priority::Quit;
            self.running.iter().for_each(Running::stop);
        }
        match priority {
            Priority::Waits | Priority::Next => self.waiting.push_back((line, priority)),
            Priority::Overtakes | Priority::Stop | Priority::Quit => self.execute(&line, false),
        }
        self.advance();
    }

    /// Does all that can be done without waiting for an event.
    fn advance(&mut self) {
        loop {
            if let Some(running) = &mut self.running {
                // No `stop` or `ponderhit` can come any more.
                let is_next = self.waiting.front().is_some_and(|(_, when)| *when == Priority::Next);
                if running.infinite && self.input_ended && !is_next {
                    running.signals.stop();
                }
                if let Some(report) = running.held.take_if(|_| running.signals.is_stopped()) {
                    self.finish(Ok(report));
                }
            }
            let idle = self.running.is_none();
            let due = self.waiting.pop_front_if(|(_, when)| idle || *when == Priority::Next);
            let Some((line, _)) = due else { return };
            let stopped = self.stopped > 0;
            self.stopped -= usize::from(stopped);
            self.execute(&line, stopped);
        }
    }

    fn execute(&mut self, line: &Line, stopped: bool) {
        let engine = self.engine.as_deref_mut().filter(|_| self.running.is_none());
        if let Some(task) = self.translator.run(line, engine, &mut self.out) {
            self.begin(task, stopped);
        }
    }

    fn begin(&mut self, task: Task, stopped: bool) {
        let next = Running::new(task);
        if stopped || self.running.as_ref().is_some_and(|running| running.signals.is_stopped()) {
            next.stop();
        }
        match &mut self.running {
            Some(running) => {
                running.signals.stop();
                running.successor = Some(Box::new(next));
            }
            None => self.running = Some(next),
        }
    }

    fn finish(&mut self, result: Result<Report, Refusal>) {
        if let Some(successor) = self.running.as_mut().and_then(|ended| ended.successor.take()) {
            self.running = Some(*successor);
            return;
        }
        match (&mut self.running, result) {
            (Some(running), Ok(report)) if running.infinite && !running.signals.is_stopped() => {
                self.translator.progress(&report, &mut self.out);
                running.held = Some(report);
            }
            (_, result) => {
                let stopped = self.running.take().is_some_and(|ended| ended.signals.is_stopped());
                if let Some(task) = self.translator.finish(result, &mut self.out) {
                    self.begin(task, stopped);
                }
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
