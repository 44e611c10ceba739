//! Lines on their way to the client.

use std::fmt::{Display, Write as _};
use std::io::{self, Write};

use lianzhu_rules::printable;

/// A long answer, such as a tree, is written out in pieces of about this many bytes.
const PIECE: usize = 1 << 16;
/// Characters kept at each end of a cause that quotes a very long word.
const CAUSE_END: usize = 150;

/// All that answers one event goes in one write, which wakes the client once.
pub struct Output {
    sink: Box<dyn Write + Send>,
    pending: String,
    failure: Option<io::Error>,
}

impl Output {
    pub fn new(sink: Box<dyn Write + Send>) -> Output {
        Output { sink, pending: String::new(), failure: None }
    }

    pub fn line(&mut self, line: impl Display) {
        if self.failure.is_none() {
            let _ = writeln!(self.pending, "{line}");
        }
        if self.pending.len() > PIECE {
            self.failure = self.flush().err();
        }
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.failure.take().map_or(Ok(()), Err)?;
        let written = self.sink.write_all(self.pending.as_bytes());
        self.pending.clear();
        written
    }
}

/// An error's text as one short, printable line, whatever input it quotes.
pub fn cause(error: impl Display) -> String {
    let mut chars: Vec<char> = printable(&format!("{error:#}")).chars().collect();
    if chars.len() > 3 * CAUSE_END {
        chars.splice(CAUSE_END..chars.len() - CAUSE_END, "...".chars());
    }
    chars.into_iter().collect()
}
