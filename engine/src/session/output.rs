//! Stdout, and noticing that it has been closed.

use std::fmt::{Display, Write as _};
use std::io::{self, Write};
use std::sync::Arc;

use super::Post;

/// A long answer, such as a tree, is written out in pieces of about this many bytes.
const PIECE: usize = 1 << 16;
/// Characters kept at each end of a cause that quotes a very long word.
const CAUSE_END: usize = 150;

/// Lines on their way out. All that answers one event goes in one write, which wakes the client once.
#[derive(Default)]
pub struct Output {
    pending: String,
    failure: Option<io::Error>,
}

impl Output {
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
        let written = io::stdout().write_all(self.pending.as_bytes());
        self.pending.clear();
        written
    }
}

/// An error's text as one short, printable line, whatever input it quotes.
pub fn cause(error: impl Display) -> String {
    let text = format!("{error:#}");
    let printable = |c: char| if c.is_control() { char::REPLACEMENT_CHARACTER } else { c };
    let mut chars: Vec<char> = text.chars().map(printable).collect();
    if chars.len() > 3 * CAUSE_END {
        chars.splice(CAUSE_END..chars.len() - CAUSE_END, "...".chars());
    }
    chars.into_iter().collect()
}

/// Reports when stdout's reader has gone, even if the engine is idle and has nothing to write.
#[cfg(unix)]
#[allow(unsafe_code)]
pub fn watch(post: Arc<Post>) -> io::Result<()> {
    let wait = move || {
        // With no events asked for, `poll` returns only for an error or a hang-up.
        let mut stdout = libc::pollfd { fd: libc::STDOUT_FILENO, events: 0, revents: 0 };
        // SAFETY: the pointer is to one `pollfd`, which outlives the call.
        while unsafe { libc::poll(&raw mut stdout, 1, -1) } < 0
            && io::Error::last_os_error().kind() == io::ErrorKind::Interrupted
        {}
        if stdout.revents & (libc::POLLERR | libc::POLLHUP) != 0 {
            post.send(super::Event::Abandoned);
        }
    };
    std::thread::Builder::new().name("stdout watch".into()).spawn(wait).map(drop)
}

/// Elsewhere, the next write notices.
#[cfg(not(unix))]
pub fn watch(_: Arc<Post>) -> io::Result<()> {
    Ok(())
}
