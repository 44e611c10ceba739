//! The recent lines between a client and its engine.

use std::collections::VecDeque;
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use lianzhu_rules::printable;

/// Lines kept of the conversation, and as many again of stderr: a flood of one leaves the other.
const KEPT: usize = 400;
/// Bytes kept of each line.
const WIDTH: usize = 4096;

/// The pipe that a line went through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    /// To the engine.
    Sent,
    /// From its stdout.
    Received,
    /// From its stderr.
    Stderr,
}

/// One line. It prints after `>`, `<`, or `!` for stderr.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The time since the launch.
    pub at: Duration,
    /// Its pipe.
    pub stream: Stream,
    /// Its text, with no control characters, and cut short if it was very long.
    pub text: String,
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = match self.stream {
            Stream::Sent => '>',
            Stream::Received => '<',
            Stream::Stderr => '!',
        };
        write!(f, "{sign} {}", self.text)
    }
}

/// Hears of every line as it passes, on any thread. It must be quick, even under a flood.
pub type Log = Arc<dyn Fn(&Entry) + Send + Sync>;

/// The last few hundred lines, oldest first. It prints one a line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Transcript(pub Vec<Entry>);

impl fmt::Display for Transcript {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|entry| writeln!(f, "{:9.3} {entry}", entry.at.as_secs_f64()))
    }
}

pub(crate) struct Recorder {
    start: Instant,
    log: Option<Log>,
    /// The conversation, then stderr.
    kept: Mutex<[VecDeque<Entry>; 2]>,
}

impl Recorder {
    pub fn new(log: Option<Log>) -> Recorder {
        Recorder { start: Instant::now(), log, kept: Mutex::default() }
    }

    pub fn record(&self, stream: Stream, text: &str) {
        let text =
            printable(&text[..text.floor_char_boundary(WIDTH)].replace('\t', " ")).into_owned();
        let entry = Entry { at: self.start.elapsed(), stream, text };
        if let Some(log) = &self.log {
            log(&entry);
        }
        let kept = &mut self.kept()[usize::from(stream == Stream::Stderr)];
        if kept.len() == KEPT {
            kept.pop_front();
        }
        kept.push_back(entry);
    }

    pub fn transcript(&self) -> Transcript {
        let mut entries: Vec<Entry> = self.kept().iter().flatten().cloned().collect();
        entries.sort_by_key(|entry| entry.at);
        Transcript(entries)
    }

    /// The engine's last words, few and short enough for a message.
    pub fn last_lines(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for (kept, count) in self.kept().iter().zip([2, 4]).rev() {
            let spoken = |entry: &&Entry| entry.stream != Stream::Sent && !entry.text.is_empty();
            let last = kept.iter().rev().filter(spoken).take(count);
            lines.extend(last.map(|entry| entry.text.chars().take(200).collect::<String>()));
        }
        lines.reverse();
        lines
    }

    fn kept(&self) -> MutexGuard<'_, [VecDeque<Entry>; 2]> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
