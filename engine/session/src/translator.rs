//! What a session needs of a dialect.

use std::time::Duration;

use lianzhu_protocol::Line;
use lianzhu_rules::Turns;
use lianzhu_search::{Engine, Refusal, Report, Request};

use crate::output::Output;

/// A position, and what is asked of it.
pub type Task = (Turns, Request);

/// When a command runs, if it arrives during a search.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Priority {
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
pub trait Translator: Send {
    fn priority(&self, line: &str) -> Priority;
    /// Runs a command, and returns the search that it asks for. `engine` is `None` during a search,
    /// when only commands that need not wait are run. A search asked for then replaces that one.
    fn run(&mut self, line: &Line, engine: Option<&mut Engine>, out: &mut Output) -> Option<Task>;
    /// The search has finished a step.
    fn progress(&mut self, report: &Report, out: &mut Output);
    /// The search has run for another second.
    fn heartbeat(&mut self, nodes: u64, elapsed: Duration, out: &mut Output);
    /// The search has ended. Returns the next one, if the command needs another.
    fn finish(&mut self, result: Result<Report, Refusal>, out: &mut Output) -> Option<Task>;
}
