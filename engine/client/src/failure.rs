//! The ways in which talking to an engine goes wrong.

use std::fmt;
use std::path::PathBuf;
use std::process::ExitStatus;
use std::time::Duration;

use lianzhu_rules::{Action, IllegalMove, Rules, Turns, printable};

use crate::Protocol;

/// What went wrong, with the engine's last words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    /// The cause.
    pub kind: FailureKind,
    /// The last few lines that the engine wrote, to stdout and then to stderr. After
    /// `UnsupportedGame`, the reason, if one is known.
    pub last_lines: Vec<String>,
}

/// The cause of a [`Failure`]. After `Refused`, `UnsupportedGame`, `CannotPass`, `BadMove`,
/// `BadSwap2` and `Illegal` the engine can be asked again; after the others it should be dropped.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FailureKind {
    /// There is no such program.
    #[error("program '{}' not found", .0.display())]
    NotFound(PathBuf),
    /// There is no such folder to run it in.
    #[error("folder '{}' not found", .0.display())]
    NoFolder(PathBuf),
    /// The file is there, but it may not be run, or is no program for this machine.
    #[error("'{}' is not executable", .0.display())]
    NotExecutable(PathBuf),
    /// The system gave another reason for not starting it.
    #[error("cannot start '{}': {}", .0.display(), .1)]
    CannotStart(PathBuf, String),
    /// It started, but did not finish this protocol's handshake in this time.
    #[error("no handshake: the engine did not answer as a {} engine within {:.1?}", .0, .1)]
    NoHandshake(Protocol, Duration),
    /// It ended.
    #[error("the engine {0}")]
    Exited(Exit),
    /// It did not give the answer that was due within this time.
    #[error("the engine did not answer within {0:.1?}")]
    Silence(Duration),
    /// It no longer reads what it is sent.
    #[error("the engine has stopped reading its input")]
    NotReading,
    /// Its move was this text, which names none.
    #[error("the engine answered '{0}', which is not a move")]
    BadMove(String),
    /// Its reply to `SWAP2BOARD` was this text, which does not suit the position.
    #[error(
        "the engine answered '{0}', but Swap2 asks for three points on the empty board, SWAP or one or two points after three stones, and SWAP or one point after five"
    )]
    BadSwap2(String),
    /// Its move breaks the rules. Only [`Client::ask`](crate::Client::ask) checks that.
    #[error("{1}")]
    Illegal(Action, Box<IllegalMove>),
    /// It answered with an error, in its own words.
    #[error("the engine refused: {0}")]
    Refused(String),
    /// It does not play this game.
    #[error("the engine does not play {0}")]
    UnsupportedGame(Rules),
    /// Its protocol has no words for the position.
    #[error(
        "the Gomocup protocol has no pass, so this engine cannot be given a position in which one side has missed a turn"
    )]
    CannotPass,
    /// [`Remote::cancel`](crate::Remote::cancel) was called.
    #[error("cancelled")]
    Cancelled,
}

/// How an engine's process ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Exit {
    /// By itself, with this status.
    #[error("exited with status {0}")]
    Status(i32),
    /// By this signal.
    #[error("was killed by signal {0}")]
    Signal(i32),
    /// It closed its output but went on running, so it was killed.
    #[error("closed its output")]
    ClosedOutput,
}

impl From<ExitStatus> for Exit {
    fn from(status: ExitStatus) -> Exit {
        #[cfg(unix)]
        if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
            return Exit::Signal(signal);
        }
        Exit::Status(status.code().unwrap_or(-1))
    }
}

impl Failure {
    /// The failure of an engine that must say a word of this opening, and cannot.
    pub fn cannot_decide(turns: &Turns) -> Failure {
        let reason = format!("it does not know the opening rule {}", turns.opening_rule());
        Failure {
            kind: FailureKind::UnsupportedGame(turns.game().rules()),
            last_lines: vec![reason],
        }
    }
}

impl From<FailureKind> for Failure {
    fn from(kind: FailureKind) -> Failure {
        Failure { kind, last_lines: Vec::new() }
    }
}

/// The cause, then the last lines unless the cause already quotes the engine.
impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use FailureKind::*;
        let lines = self.last_lines.join(" | ");
        let text = match &self.kind {
            kind if lines.is_empty() => kind.to_string(),
            kind @ UnsupportedGame(_) => format!("{kind}: {lines}"),
            kind @ (Exited(_) | NoHandshake(..) | NotReading | Silence(_)) => {
                format!("{kind}; its last lines: {lines}")
            }
            kind => kind.to_string(),
        };
        f.write_str(&printable(&text))
    }
}

impl std::error::Error for Failure {}
