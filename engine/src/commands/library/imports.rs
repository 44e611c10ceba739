//! `lianzhu library add`, `imports`, `undo` and `export`: files into the library, and out of it.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Context;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use lianzhu_library::{ImportId, ImportOptions, Imported, Library};
use lianzhu_records::{Encoding, InputFormat};
use lianzhu_rules::Rules;
use serde_json::json;

use super::columns::table;
use super::{Report, console, counted};

#[derive(clap::Args)]
pub struct AddArgs {
    /// Files in any format that convert reads; - for stdin
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The size and rule of a record that names none [default: gomoku, and renju for .lib and .bdt]
    #[arg(long)]
    game: Option<Rules>,
    /// The files' format, such as lib, db, rif, playok or pos [default: by content or extension]
    #[arg(long, value_name = "FORMAT")]
    from: Option<InputFormat>,
    /// The files' text encoding, such as gbk or cp1251 [default: as each file says, or a guess]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
}

#[derive(clap::Args)]
pub struct UndoArgs {
    /// The import's number [default: the latest]
    import: Option<u32>,
}

#[derive(clap::Args)]
pub struct ExportArgs {
    /// A folder that is new or empty
    folder: PathBuf,
}

pub fn add(args: AddArgs, library: &mut Library) -> anyhow::Result<Report> {
    let options = ImportOptions { rules: args.game, encoding: args.encoding, format: args.from };
    let imported = library.import(&args.files, options, &mut progress()?)?;
    imported.warnings.iter().for_each(console::warn);
    let Imported { added, duplicates, skipped, studies, positions, .. } = imported;
    let mut text = format!("Added {}", contents(added, studies, positions));
    if duplicates > 0 {
        text += &format!("; had {} already", counted(duplicates, "game"));
    }
    if skipped > 0 {
        text += &format!("; skipped {}", counted(skipped, "faulty game"));
    }
    text.extend(imported.id.map(|id| format!(" (import {})", id.0)));
    Ok(Report { text: text + "\n", json: serde_json::to_value(imported)? })
}

fn contents(games: u64, studies: u64, positions: u64) -> String {
    let parts = [(games, "game"), (studies, "study"), (positions, "position")].into_iter();
    let parts: Vec<_> = parts.filter(|it| it.0 > 0).map(|it| counted(it.0, it.1)).collect();
    if parts.is_empty() { "nothing".to_owned() } else { parts.join(", ") }
}

pub fn list(library: &Library) -> anyhow::Result<Report> {
    let imports = library.imports()?;
    let rows = imports.iter().map(|import| {
        let added = contents(import.games, import.studies, import.positions);
        [import.id.0.to_string(), import.time.clone(), added, import.name.clone()]
    });
    let text = table([">Import", "Time", "Added", "Files"], &rows.collect::<Vec<_>>());
    Ok(Report { text, json: json!({ "imports": imports }) })
}

pub fn undo(args: &UndoArgs, library: &mut Library) -> anyhow::Result<Report> {
    let id = match args.import {
        Some(number) => ImportId(number),
        None => library.imports()?.first().context("there is no import to undo")?.id,
    };
    let removed = library.undo_import(id)?;
    let text = format!("Undid import {}: removed {}\n", id.0, counted(removed, "record"));
    Ok(Report { text, json: json!({ "import": id, "removed": removed }) })
}

pub fn export(args: &ExportArgs, library: &Library) -> anyhow::Result<Report> {
    let files = library.export(&args.folder, &mut progress()?)?;
    let files: Vec<String> = files.iter().map(|file| file.display().to_string()).collect();
    let text = files.iter().map(|file| format!("{file}\n")).collect();
    Ok(Report { text, json: json!({ "files": files }) })
}

/// Draws a bar on a terminal, and asks to stop after Ctrl-C. A second Ctrl-C does not wait.
fn progress() -> anyhow::Result<impl FnMut(f64) -> ControlFlow<()>> {
    const STEPS: u64 = 1000;
    static CANCELLED: AtomicBool = AtomicBool::new(false);
    let cancel = || {
        if CANCELLED.swap(true, Ordering::Relaxed) {
            std::process::exit(1);
        }
    };
    ctrlc::set_handler(cancel).context("cannot catch Ctrl-C")?;
    let style = ProgressStyle::with_template("{wide_bar} {percent}%, {eta} left")?;
    let bar = ProgressBar::new(STEPS).with_style(style).with_finish(ProgressFinish::AndClear);
    Ok(move |done: f64| {
        bar.set_position((done * STEPS as f64) as u64);
        match CANCELLED.load(Ordering::Relaxed) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    })
}
