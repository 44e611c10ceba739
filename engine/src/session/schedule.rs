//! The session loop: which command runs when, and when a search may give its move.

use std::collections::VecDeque;
use std::io::ErrorKind;
use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use anyhow::{Context, bail};
use lianzhu_protocol::Line;
use lianzhu_search::{Refusal, Report, Signals};

use super::{Event, Output, Search, Translator, Turn, Worker};

const HEARTBEAT: Duration = Duration::from_secs(1);

/// A search that has yet to give its move.
struct Running {
    signals: Arc<Signals>,
    infinite: bool,
    start: Instant,
    next_beat: Instant,
    /// The result of an infinite search that ran out of things to find before `stop`.
    held: Option<Report>,
}

pub struct Schedule<T: Translator> {
    translator: T,
    worker: Worker,
    out: Output,
    running: Option<Running>,
    /// Empty unless a search is running.
    waiting: VecDeque<(T::Command, Turn)>,
    /// How many of the first waiting commands were read before a `stop`.
    stopped: usize,
    input_ended: bool,
}

impl<T: Translator> Schedule<T> {
    pub fn new(translator: T, worker: Worker) -> Schedule<T> {
        let (out, waiting) = Default::default();
        Schedule { translator, worker, out, running: None, waiting, stopped: 0, input_ended: false }
    }

    pub fn run(mut self, first: Vec<Line>, events: &Receiver<Event>) -> anyhow::Result<()> {
        let mut event = Some(Event::Lines(first));
        loop {
            match event {
                Some(Event::Lines(lines)) => lines.into_iter().for_each(|line| self.accept(line)),
                Some(Event::EndOfInput) => self.input_ended = true,
                Some(Event::Progress(report)) => self.translator.progress(&report, &mut self.out),
                Some(Event::Finished(result)) => self.finish(result),
                Some(Event::Abandoned) => return Ok(()),
                Some(Event::Crashed) => bail!("the search failed"),
                None => {}
            }
            self.advance();
            self.beat();
            match self.out.flush() {
                Err(error) if error.kind() == ErrorKind::BrokenPipe => return Ok(()),
                result => result.context("cannot write to stdout")?,
            }
            event = match &self.running {
                Some(running) => {
                    events.recv_timeout(running.next_beat.duration_since(Instant::now())).ok()
                }
                None if self.input_ended => return Ok(()),
                None => Some(events.recv()?),
            };
        }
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
        let worker = self.running.is_none().then_some(&mut self.worker);
        if let Some(search) = self.translator.run(command, worker, &mut self.out) {
            self.begin(search, stopped);
        }
    }

    fn begin(&mut self, search: Search, stopped: bool) {
        let (signals, start) = (Arc::new(Signals::default()), Instant::now());
        if stopped {
            signals.stop();
        }
        let infinite = search.request.limits.infinite;
        self.worker.begin(search, signals.clone());
        self.running =
            Some(Running { signals, infinite, start, next_beat: start + HEARTBEAT, held: None });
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
