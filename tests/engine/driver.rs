//! Runs the real binary for a test: a whole script at once, or a conversation.

use std::time::{Duration, Instant};

use lianzhu_client::{Exit, Launch, Process, Spec};
use lianzhu_protocol::{Info, Reply};

/// The binary under test.
pub const ENGINE: &str = env!("CARGO_BIN_EXE_lianzhu");
/// The longest wait for anything: long enough that only a hang reaches it.
pub const PATIENCE: Duration = Duration::from_secs(120);

/// `lianzhu`, in English and with a deadline, ready for arguments.
pub fn lianzhu() -> assert_cmd::Command {
    let mut command = assert_cmd::Command::new(ENGINE);
    command.timeout(PATIENCE).env_remove("LANGUAGE").env("LC_ALL", "C");
    command
}

/// Pipes a script through the engine and returns its lines. It must exit 0 with nothing on stderr.
pub fn run(script: impl AsRef<[u8]>) -> Vec<String> {
    let assert = lianzhu().write_stdin(script.as_ref()).assert().success().stderr("");
    String::from_utf8_lossy(&assert.get_output().stdout).lines().map(str::to_owned).collect()
}

/// The word after each `bestmove`.
pub fn best_moves(lines: &[String]) -> Vec<&str> {
    lines.iter().filter_map(|line| line.strip_prefix("bestmove ")).collect()
}

/// Each search's last `info` line of the first rank. A refused search gives an empty one.
pub fn final_infos(lines: &[String]) -> Vec<Info> {
    let (mut infos, mut last) = (Vec::new(), Info::default());
    for line in lines {
        match line.parse() {
            Ok(Reply::Info(info)) if !info.pv.is_empty() && info.multipv <= Some(1) => last = info,
            Ok(Reply::BestMove(_)) => infos.push(std::mem::take(&mut last)),
            _ => {}
        }
    }
    infos
}

/// Settings for the client, with the binary under test as our own engine.
pub fn launch() -> Launch {
    Launch { patience: PATIENCE, ..Launch::new(ENGINE) }
}

/// A conversation with the engine. Dropping it kills the engine.
pub struct Session(pub Process);

impl Session {
    /// Starts the engine, and says nothing yet.
    pub fn start() -> Session {
        Session(Process::spawn(&Spec::default(), &launch()).unwrap())
    }

    /// Sends one or more lines; the last needs no ending.
    pub fn send(&mut self, lines: &str) -> &mut Session {
        self.0.send(&format!("{lines}\n")).unwrap();
        self
    }

    /// The next line.
    pub fn line(&mut self) -> String {
        let line = self.0.read_line(Instant::now() + PATIENCE);
        line.ok().flatten().unwrap_or_else(|| panic!("no line after:\n{}", self.0.transcript()))
    }

    /// The lines up to and including the first that starts with `prefix`.
    pub fn until(&mut self, prefix: &str) -> Vec<String> {
        let (mut lines, deadline) = (vec![self.line()], Instant::now() + PATIENCE);
        while !lines[lines.len() - 1].starts_with(prefix) {
            assert!(Instant::now() < deadline, "no '{prefix}' in:\n{}", self.0.transcript());
            lines.push(self.line());
        }
        lines
    }

    /// The lines that are left once the engine exits, which it must do with status 0.
    pub fn rest(&mut self) -> Vec<String> {
        let deadline = Instant::now() + PATIENCE;
        let lines = std::iter::from_fn(|| self.0.read_line(deadline).ok().flatten()).collect();
        assert_eq!(self.0.end(Duration::ZERO), Some(Exit::Status(0)), "{}", self.0.transcript());
        lines
    }
}

/// The engine with faults. It runs by itself, so it can be copied to an awkward path.
pub const MOCK: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/mock_engine.py");

/// The SPEC of a mock engine, given its command line, such as `die --after 2`.
pub fn mock(arguments: &str) -> Spec {
    let args = [MOCK].into_iter().chain(arguments.split_whitespace()).map(str::to_owned).collect();
    Spec { cmd: Some("python3".to_owned()), args, ..Spec::default() }
}
