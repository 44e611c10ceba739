//! The `lianzhu` program: the engine on stdin and stdout, and its subcommands.

mod commands;
mod help;
mod session;

use std::ffi::OsString;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use clap::builder::Styles;
use clap::{CommandFactory, FromArgMatches, Parser};
use lianzhu_rules::printable_lines;

/// An engine for tic-tac-toe, gomoku, renju and any k-in-a-row game.
///
/// With no command it speaks UCI, UGI or the Gomocup protocol on stdin and stdout, as the first
/// line decides. To play a game, run `lianzhu play`.
#[derive(Parser)]
#[command(name = "lianzhu", version, after_help = lianzhu_session::algorithms())]
struct Cli {
    #[command(subcommand)]
    command: Option<commands::Command>,
}

fn main() -> ExitCode {
    match arguments().command.map_or_else(session::run, commands::Command::run) {
        Ok(()) => ExitCode::SUCCESS,
        // The reader has all that it wants, as after `| head`.
        Err(error) if is_broken_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            let cause = format!("{error:#}");
            let _ = writeln!(io::stderr(), "lianzhu: {}", printable_lines(&cause));
            ExitCode::FAILURE
        }
    }
}

/// As `Cli::parse`, whose error would quote a wrong argument with its control characters.
fn arguments() -> Cli {
    let matches = help::grouped(Cli::command()).try_get_matches();
    matches.and_then(|matches| Cli::from_arg_matches(&matches)).unwrap_or_else(|error| {
        let has_controls = |word: OsString| word.to_string_lossy().contains(char::is_control);
        if !error.use_stderr() || !std::env::args_os().any(has_controls) {
            error.exit();
        }
        // Stripping clap's styles would strip the argument's escape sequences too, and hide its fault.
        let plain = Cli::command().styles(Styles::plain()).try_get_matches().err().unwrap_or(error);
        let _ = write!(io::stderr(), "{}", printable_lines(&plain.render().ansi().to_string()));
        std::process::exit(plain.exit_code())
    })
}

fn is_broken_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == ErrorKind::BrokenPipe)
}
