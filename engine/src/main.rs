//! The `lianzhu` program: the engine on stdin and stdout, and its subcommands.

mod commands;
mod session;
use lianzhu_train::weights;

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use clap::Parser;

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
    match Cli::parse().command.map_or_else(session::run, commands::Command::run) {
        Ok(()) => ExitCode::SUCCESS,
        // The reader has all that it wants, as after `| head`.
        Err(error) if is_broken_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            let cause = format!("{error:#}");
            let _ = writeln!(io::stderr(), "lianzhu: {}", lianzhu_rules::printable_lines(&cause));
            ExitCode::FAILURE
        }
    }
}

fn is_broken_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == ErrorKind::BrokenPipe)
}
