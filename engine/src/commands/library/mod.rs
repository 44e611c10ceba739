//! `lianzhu library`: the games and positions that the desktop program keeps.

mod columns;
mod edit;
mod imports;
mod lists;
mod position;
mod show;

use std::io::IsTerminal;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;
use lianzhu_library::{Library, LibraryError};
use serde_json::{Value, json};

use super::console;

/// How long a change waits for another program's import.
const PATIENCE: Duration = Duration::from_secs(600);

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
    /// The library's file [default: the desktop program's]
    #[arg(long, value_name = "PATH", global = true, display_order = 100)]
    library: Option<PathBuf>,
    /// Print one JSON document
    #[arg(long, global = true, display_order = 100)]
    json: bool,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Import games, RenLib libraries and Yixin databases
    Add(imports::AddArgs),
    /// Show what is known of a position
    Show(position::Position),
    /// List and search games
    #[command(aliases = ["list", "search"])]
    Games(lists::GamesArgs),
    /// Count results by opening, the most lost first
    Openings(lists::OpeningsArgs),
    /// List the players with most games
    Players(lists::PlayersArgs),
    /// Print a record as SGF
    Get(edit::Record),
    /// Write a comment or a label on a position
    Note(edit::NoteArgs),
    /// Delete a record
    Delete(edit::Record),
    /// List the imports that can be undone
    Imports,
    /// Remove what an import added
    Undo(imports::UndoArgs),
    /// Write everything into a folder
    Export(imports::ExportArgs),
}

/// A result, for people and for programs.
struct Report {
    text: String,
    json: Value,
}

impl Report {
    fn of_sgf(sgf: String) -> Report {
        Report { json: json!({ "sgf": sgf }), text: sgf }
    }
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let path = args.library.map_or_else(Library::default_path, Ok)?;
    let creates = matches!(args.command, Command::Add(_) | Command::Note(_));
    let opened = if creates || path.try_exists().unwrap_or(true) {
        Library::open(&path)
    } else {
        console::warn(format_args!("{}: there is no library here yet", path.display()));
        Library::in_memory()
    };
    let mut library = opened.with_context(|| path.display().to_string())?;
    library.set_patience(PATIENCE)?;
    let report = args.command.run(&mut library).map_err(|error| match error.downcast_ref() {
        Some(LibraryError::Busy | LibraryError::DiskFull | LibraryError::Storage(_)) => {
            error.context(path.display().to_string())
        }
        _ => error,
    })?;
    if args.json {
        console::print_json(&report.json)
    } else if report.json.get("sgf").is_some() && !std::io::stdout().is_terminal() {
        console::print(&report.text)
    } else {
        console::print_text(&report.text)
    }
}

impl Command {
    fn run(self, library: &mut Library) -> anyhow::Result<Report> {
        match self {
            Command::Add(args) => imports::add(args, library),
            Command::Show(position) => show::run(&position, library),
            Command::Games(args) => lists::games(args, library),
            Command::Openings(args) => lists::openings(args, library),
            Command::Players(args) => lists::players(&args, library),
            Command::Get(record) => edit::get(&record, library),
            Command::Note(args) => edit::note(args, library),
            Command::Delete(record) => edit::delete(&record, library),
            Command::Imports => imports::list(library),
            Command::Undo(args) => imports::undo(&args, library),
            Command::Export(args) => imports::export(&args, library),
        }
    }
}

/// `1 game`, `2 games`.
fn counted(count: u64, noun: &str) -> String {
    match noun {
        _ if count == 1 => format!("1 {noun}"),
        "study" => format!("{count} studies"),
        "analysis" => format!("{count} analyses"),
        _ => format!("{count} {noun}s"),
    }
}
