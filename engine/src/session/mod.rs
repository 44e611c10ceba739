//! The engine on stdin and stdout.
//!
//! A reader thread and the search worker send events to one loop, the only writer to stdout. The
//! loop decides when each command runs; a translator for the session's dialect decides what it does.

mod gomocup;
mod output;
mod report;
mod schedule;
mod settings;
mod uci;
mod worker;

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Duration;

use lianzhu_protocol::{Line, LineReader};
use lianzhu_search::{Refusal, Report};

pub use uci::text::algorithms;

use output::Output;
use schedule::Schedule;
use worker::{Search, Worker};

/// The engine's name in a handshake.
const NAME: &str = "Lianzhu";
const AUTHOR: &str = "the Lianzhu project";
const RELEASE: &str = env!("CARGO_PKG_VERSION");

enum Event {
    Lines(Vec<Line>),
    EndOfInput,
    /// Nobody reads stdout any more.
    Abandoned,
    Progress(Report),
    Finished(Result<Report, Refusal>),
    /// The search panicked.
    Crashed,
}

/// When a command runs, if it arrives during a search.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Turn {
    /// After the search, and after every command before it.
    Waits,
    /// At once, unless another command waits before it.
    Next,
    /// At once.
    Overtakes,
    /// At once, ending every search asked for so far.
    Stop,
    /// As `Stop`, and nothing after it is read.
    Quit,
}

/// One dialect: what its lines mean, and how a search is told in it.
trait Translator {
    type Command;

    fn read(line: Line) -> (Self::Command, Turn);
    /// Runs a command, and returns the search that it asks for. `worker` is `None` during a search,
    /// when only commands that need not wait are run.
    fn run(
        &mut self,
        command: Self::Command,
        worker: Option<&mut Worker>,
        out: &mut Output,
    ) -> Option<Search>;
    /// The search has finished a step.
    fn progress(&mut self, report: &Report, out: &mut Output);
    /// The search has run for another second.
    fn heartbeat(&mut self, nodes: u64, elapsed: Duration, out: &mut Output);
    fn finish(&mut self, result: Result<Report, Refusal>, out: &mut Output);
}

/// Speaks the protocol until the input ends, `quit` arrives or stdout is closed.
pub fn run() -> anyhow::Result<()> {
    if io::stdin().is_terminal() {
        eprintln!(
            "{NAME} {RELEASE}, waiting for protocol commands: 'help' lists them, 'quit' leaves.\n\
             To play a game, run 'lianzhu play'."
        );
    }
    let (sender, events) = mpsc::channel();
    output::watch(sender.clone())?;
    let worker = Worker::start(sender.clone())?;
    thread::Builder::new().name("reader".into()).spawn(move || read_input(&sender))?;

    let Ok(Event::Lines(lines)) = events.recv() else { return Ok(()) };
    if lianzhu_protocol::gomocup::Command::opens_session(&lines[0].text) {
        Schedule::new(gomocup::Gomocup::default(), worker).run(lines, &events)
    } else {
        Schedule::new(uci::Uci::default(), worker).run(lines, &events)
    }
}

/// Sends the lines that are not blank, never an empty batch.
fn read_input(events: &Sender<Event>) {
    let mut reader = LineReader::new(io::stdin().lock());
    while let Some(mut lines) = reader.next_batch() {
        lines.retain(|line| line.too_long || !line.text.trim().is_empty());
        if !lines.is_empty() && events.send(Event::Lines(lines)).is_err() {
            return;
        }
    }
    let _ = events.send(Event::EndOfInput);
}
