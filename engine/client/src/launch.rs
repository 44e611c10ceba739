//! Finds an engine's program and starts it.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use process_wrap::std::{self as wrap, ChildWrapper, CommandWrap};

use crate::{FailureKind, Log, Remote, Spec};

/// The system's error for a file that is no program: `ERROR_BAD_EXE_FORMAT`, or `ENOEXEC`.
const NOT_A_PROGRAM: i32 = if cfg!(windows) { 193 } else { 8 };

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

    /// The file that a SPEC runs, if it can be found.
    pub fn program(&self, spec: &Spec) -> Option<PathBuf> {
        let program = self.program_name(spec);
        if program.components().count() > 1 {
            return Some(existing(&program).unwrap_or(program));
        }
        let folders = std::env::var_os("PATH")?;
        std::env::split_paths(&folders).find_map(|dir| existing(&dir.join(&program)))
    }

    fn program_name(&self, spec: &Spec) -> PathBuf {
        let mut program = spec.cmd.as_ref().map_or_else(|| self.own_engine.clone(), PathBuf::from);
        if let Some(dir) = spec.dir.as_deref().map(Path::new) {
            // Systems disagree on what a relative path means once the folder changes. Here the
            // engine's folder is tried first, then ours, and a bare name is left to PATH.
            let inside = existing(&dir.join(&program)).filter(|_| spec.cmd.is_some());
            let found =
                inside.or_else(|| (program.components().count() > 1).then(|| program.clone()));
            program = found.and_then(|path| std::path::absolute(path).ok()).unwrap_or(program);
        }
        program
    }

    pub(crate) fn command(&self, spec: &Spec) -> Result<Command, FailureKind> {
        let dir = spec.dir.as_deref().map(Path::new);
        if let Some(dir) = dir.filter(|dir| !dir.is_dir()) {
            return Err(FailureKind::NoFolder(dir.to_owned()));
        }
        let mut command = Command::new(self.program_name(spec));
        command
            .args(&spec.args)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        if let Some(dir) = dir {
            command.current_dir(dir);
        }
        Ok(command)
    }
}

/// The file that a program's path names. On Windows the path may leave out `.exe`.
fn existing(program: &Path) -> Option<PathBuf> {
    let suffixed = program.with_added_extension(std::env::consts::EXE_EXTENSION);
    [suffixed, program.to_owned()].into_iter().find(|path| path.is_file())
}

/// Starts a program in a process group or job of its own: Ctrl-C then reaches us and not the engine,
/// and whatever a wrapper script starts is killed with it. On Linux it is also killed when the
/// calling thread ends, as it does if we are killed.
pub(crate) fn spawn_group(command: Command) -> io::Result<Box<dyn ChildWrapper>> {
    let mut command = CommandWrap::from(command);
    #[cfg(unix)]
    command.wrap(wrap::ProcessGroup::leader());
    #[cfg(target_os = "linux")]
    command.wrap(wrap::PropagateThreadDeath::new(/* SIGKILL */ 9)?);
    #[cfg(windows)]
    command
        .wrap(wrap::CreationFlags(/* CREATE_NO_WINDOW */ 0x0800_0000))
        .wrap(wrap::KillOnDrop)
        .wrap(wrap::JobObject);
    command.spawn()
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
        _ if error.raw_os_error() == Some(NOT_A_PROGRAM) => FailureKind::NotExecutable(program),
        _ => FailureKind::CannotStart(program, error.to_string()),
    }
}
