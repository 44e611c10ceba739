//! The `lianzhu` program: the engine on stdin and stdout, and its subcommands.

mod commands;

use std::process::ExitCode;

use clap::Parser;

/// An engine for tic-tac-toe, gomoku, renju and any k-in-a-row game.
#[derive(Parser)]
#[command(name = "lianzhu", version)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    match Cli::parse().command.run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("lianzhu: {error:#}");
            ExitCode::FAILURE
        }
    }
}
