//! Finds an engine's program and starts it.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::{FailureKind, Log, Remote, Spec, platform};

/// What a launch needs besides the engine's [`Spec`].
#[derive(Clone)]
pub struct Launch {
    /// The program for a SPEC without `cmd`.
    pub own_engine: PathBuf,
    /// The longest wait for an answer that needs no search: the handshake, `readyok`, the move after
    /// an abandoned search. Ten seconds unless changed.
    pub patience: Duration,
    /// Interrupts the client from another thread.
    pub remote: Remote,
    /// Hears of every line.
    pub log: Option<Log>,
}

impl Launch {
    /// The usual settings, given where our own engine is.
    pub fn new(own_engine: impl Into<PathBuf>) -> Launch {
        let (own_engine, patience) = (own_engine.into(), Duration::from_secs(10));
        Launch { own_engine, patience, remote: Remote::default(), log: None }
    }

    pub(crate) fn command(&self, spec: &Spec) -> Result<Command, FailureKind> {
        let mut program = spec.cmd.as_ref().map_or_else(|| self.own_engine.clone(), PathBuf::from);
        let dir = spec.dir.as_deref().map(Path::new);
        if let Some(dir) = dir {
            if !dir.is_dir() {
                return Err(FailureKind::NoFolder(dir.to_owned()));
            }
            // Systems disagree on what a relative path means once the folder changes. Here the
            // engine's folder is tried first, then ours, and a bare name is left to PATH.
            let inside =
                Some(dir.join(&program)).filter(|path| spec.cmd.is_some() && path.is_file());
            let found =
                inside.or_else(|| (program.components().count() > 1).then(|| program.clone()));
            program = found.and_then(|path| std::path::absolute(path).ok()).unwrap_or(program);
        }
        let mut command = Command::new(program);
        command
            .args(&spec.args)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        if let Some(dir) = dir {
            command.current_dir(dir);
        }
        platform::isolate(&mut command);
        Ok(command)
    }
}

/// Why a program did not start.
pub(crate) fn explain(program: PathBuf, error: &io::Error) -> FailureKind {
    match error.kind() {
        ErrorKind::NotFound if program.is_file() => {
            let hint = match program.components().count() {
                1 => format!("it is not on PATH; write ./{}", program.display()),
                _ => "the interpreter or loader that it names is missing".to_owned(),
            };
            FailureKind::CannotStart(program, hint)
        }
        ErrorKind::NotFound | ErrorKind::NotADirectory => FailureKind::NotFound(program),
        ErrorKind::PermissionDenied => FailureKind::NotExecutable(program),
        _ if platform::is_not_a_program(error) => FailureKind::NotExecutable(program),
        _ => FailureKind::CannotStart(program, error.to_string()),
    }
}
