//! A protocol session on stdin and stdout.

mod threads;

use std::io::{self, IsTerminal};

use anyhow::Context;
use lianzhu_protocol::LineReader;
use lianzhu_search::network::Network;
use lianzhu_session::{Event, Host, NAME, RELEASE, Session};
use lianzhu_train::weights;

use threads::EventQueue;

/// Speaks the protocol until the input ends, `quit` arrives or stdout is closed.
pub fn run() -> anyhow::Result<()> {
    if io::stdin().is_terminal() {
        eprintln!(
            "{NAME} {RELEASE}, waiting for protocol commands: 'help' lists them, 'quit' leaves.\n\
             To play a game, run 'lianzhu play'."
        );
    }
    let host =
        Host { load_network: |path| weights::read(path, Network::from_bytes), seed: rand::random };
    let session = Session::new(io::stdout(), host);
    threads::run(session, &[read_input, watch_output])?.context("cannot write to stdout")
}

/// It waits for nothing but input, so a client may write a whole script before it reads.
fn read_input(queue: &EventQueue) {
    let mut reader = LineReader::new(io::stdin().lock());
    while let Some(lines) = reader.next_batch() {
        queue.send(Event::Lines(lines));
    }
    queue.send(Event::EndOfInput);
}

/// Reports when stdout's reader has gone, even if the engine is idle and has nothing to write.
#[cfg(unix)]
fn watch_output(queue: &EventQueue) {
    use rustix::event::{PollFd, PollFlags, poll};

    // With no events asked for, `poll` returns only for an error or a hang-up.
    let mut stdout = [PollFd::from_borrowed_fd(rustix::stdio::stdout(), PollFlags::empty())];
    let _ = rustix::io::retry_on_intr(|| poll(&mut stdout, None));
    if stdout[0].revents().intersects(PollFlags::ERR | PollFlags::HUP) {
        queue.send(Event::Abandoned);
    }
}

/// Elsewhere, the next write notices.
#[cfg(not(unix))]
fn watch_output(_: &EventQueue) {}
