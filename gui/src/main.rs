//! Lianzhu's desktop program.
//!
//! `model` decides, `view` puts its state into words and scenes, `services` does its slow work on
//! other threads, and `ui` shows it. Only `ui` knows GTK.

mod i18n;
mod model;
mod services;
mod ui;
mod view;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use lianzhu_client::Protocol;
use lianzhu_rules::Rules;

use crate::model::{EngineEntry, Startup};
use crate::services::Storage;

/// Play and study tic-tac-toe, gomoku and renju.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// tictactoe, gomoku, standard, renju, caro, caro-overline, NAME:WxH or WxHxK [default: the last one played]
    #[arg(long, value_name = "G")]
    game: Option<Rules>,
    /// The engine [default: lianzhu beside this program, else on PATH]
    #[arg(long, value_name = "PATH")]
    engine: Option<PathBuf>,
    /// An argument for the engine; may be repeated
    #[arg(long, value_name = "ARG", allow_hyphen_values = true)]
    engine_arg: Vec<String>,
    /// What the engine speaks: uci, ugi or gomocup [default: gomocup if its name starts with pbrain-, else uci]
    #[arg(long, value_name = "PROTOCOL")]
    engine_proto: Option<Protocol>,
    /// A game to open: SGF, RenLib, PSQ, a list of moves or another record
    file: Option<PathBuf>,
}

fn own_engine() -> PathBuf {
    let name = format!("lianzhu{}", std::env::consts::EXE_SUFFIX);
    let beside = std::env::current_exe().map(|program| program.with_file_name(&name));
    beside.ok().filter(|path| path.is_file()).unwrap_or_else(|| name.into())
}

fn run(arguments: Arguments) -> anyhow::Result<()> {
    let program = arguments.engine.unwrap_or_else(own_engine);
    let protocol = arguments.engine_proto.unwrap_or_else(|| model::likely_protocol(&program));
    let engine = EngineEntry {
        program,
        protocol,
        arguments: arguments.engine_arg,
        ..EngineEntry::default()
    };
    let file = arguments.file.map(std::path::absolute).transpose()?;
    ui::run(
        Storage::of_user()?,
        Startup { rules: arguments.game, file, engine, deputy: own_engine(), seed: rand::random() },
    )
}

fn main() -> ExitCode {
    run(Arguments::parse()).map_or_else(
        |error| {
            eprintln!("lianzhu-gui: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
