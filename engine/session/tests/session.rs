//! Whole sessions, with no process and no thread.

use std::io::{self, Write};
use std::sync::{Arc, Mutex};

use lianzhu_protocol::LineReader;
use lianzhu_session::{Event, Host, Session};

#[derive(Clone, Default)]
struct Sink(Arc<Mutex<Vec<u8>>>);

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

const HOST: Host =
    Host { load_network: |path| anyhow::bail!("asked for {}", path.display()), seed: || 7 };

/// The answers to a script that arrives all at once.
fn answers(script: &str, host: Host) -> Vec<String> {
    let sink = Sink::default();
    let mut session = Session::new(sink.clone(), host);
    let lines = LineReader::new(script.as_bytes()).collect();
    let mut events = vec![Event::Lines(lines), Event::EndOfInput];
    while session.handle(events.drain(..)).is_none() {
        let search = session.take_search().expect("nothing else keeps a session from ending");
        let finished = search.run(|progress| events.push(progress));
        events.push(finished);
    }
    let written = sink.0.lock().unwrap();
    str::from_utf8(&written).unwrap().lines().map(str::to_owned).collect()
}

#[test]
fn a_whole_session_keeps_its_order() {
    let script = "uci\nposition moves a1 b1 a2 b2\ngo algo=minimax depth=1\n\
                  position moves a1 b1 a2 b2 a3\nquery result\nisready";
    let mut lines = answers(script, HOST);
    lines.retain(|line| !["id ", "option ", "info "].iter().any(|word| line.starts_with(word)));
    assert_eq!(lines, ["uciok", "readyok", "bestmove a3", "response p1win"]);
}

#[test]
fn the_first_line_that_is_not_blank_chooses_the_dialect() {
    assert_eq!(answers("\nSTART 15\nuci", HOST), ["OK", "UNKNOWN unknown command 'uci'"]);
}

#[test]
fn a_search_without_a_seed_takes_the_hosts() {
    let best = |keys: &str, host| {
        answers(&format!("position game=gomoku:26x26\ngo algo=random {keys}"), host).pop()
    };
    assert_eq!(best("", HOST), best("seed=7", HOST));
    assert_ne!(best("", HOST), best("", Host { seed: || 8, ..HOST }));
}

#[test]
fn networks_come_from_the_host() {
    let lines = answers("setoption name EvalFile value my.network", HOST);
    assert_eq!(lines, ["info string error: EvalFile: asked for my.network"]);
}

#[test]
fn a_sink_that_fails_ends_the_session_with_its_error() {
    let mut session = Session::new(io::Cursor::new([0; 4]), HOST);
    let end = session.handle([Event::Lines(LineReader::new(&b"isready"[..]).collect())]);
    assert_eq!(end.unwrap().unwrap_err().kind(), io::ErrorKind::WriteZero);
}
