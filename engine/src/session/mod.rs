//! The engine on stdin and stdout.
//!
//! Lines and the search's news are events for one [`Schedule`](schedule::Schedule), which decides
//! when each command runs. A translator for the session's dialect decides what the command does.

mod gomocup;
mod network;
mod output;
mod report;
mod schedule;
mod settings;
mod threads;
mod uci;

use std::io::{self, IsTerminal};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use lianzhu_protocol::gomocup::Command;
use lianzhu_protocol::{Line, LineReader};
use lianzhu_rules::Game;
use lianzhu_search::{Engine, Refusal, Report, Request};

pub use uci::text::algorithms;

use output::Output;
use threads::Post;

/// The engine's name in a handshake.
const NAME: &str = "Lianzhu";
const AUTHOR: &str = "the Lianzhu project";
const RELEASE: &str = env!("CARGO_PKG_VERSION");

enum Event {
    Lines(Vec<Line>),
    EndOfInput,
    /// Nobody reads stdout any more.
    #[cfg_attr(not(unix), expect(dead_code, reason = "only a failed write shows it"))]
    Abandoned,
    Progress(Report),
    Finished(Result<Report, Refusal>),
}

/// A position, and what is asked of it.
struct Search {
    game: Game,
    request: Request,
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
trait Translator: Send + 'static {
    type Command: Send;

    fn read(line: Line) -> (Self::Command, Turn);
    /// Runs a command, and returns the search that it asks for. `engine` is `None` during a search,
    /// when only commands that need not wait are run.
    fn run(
        &mut self,
        command: Self::Command,
        engine: Option<&mut Engine>,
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
    let post = Post::new(sender);
    output::watch(post.clone())?;
    let reader = post.clone();
    thread::Builder::new().name("reader".into()).spawn(move || read_input(&reader))?;

    match events.recv()? {
        Event::Lines(lines) if Command::opens_session(&lines[0].text) => {
            threads::run(gomocup::Gomocup::default(), Event::Lines(lines), events, &post)
        }
        first => threads::run(uci::Uci::default(), first, events, &post),
    }
}

/// Sends the lines that are not blank, never an empty batch. It waits for nothing but input, so a
/// client may write a whole script before it reads.
fn read_input(post: &Post) {
    let mut reader = LineReader::new(io::stdin().lock());
    while let Some(mut lines) = reader.next_batch() {
        lines.retain(|line| line.too_long || !line.text.trim().is_empty());
        if !lines.is_empty() {
            post.send(Event::Lines(lines));
        }
    }
    post.send(Event::EndOfInput);
}
