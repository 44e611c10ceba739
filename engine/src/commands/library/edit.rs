//! `lianzhu library get`, `note` and `delete`: single records, and the user's notes.

use anyhow::bail;
use lianzhu_library::{Library, RecordId};
use lianzhu_records::sgf_text;
use lianzhu_rules::{IllegalMove, Point};
use serde_json::json;

use super::position::Position;
use super::{Report, show};

#[derive(clap::Args)]
pub struct Record {
    /// Its number, as games lists it
    id: u32,
}

#[derive(clap::Args)]
pub struct NoteArgs {
    #[command(flatten)]
    position: Position,
    /// Your comment, in place of your earlier one; "" removes it
    #[arg(long, value_name = "TEXT", required_unless_present = "label")]
    comment: Option<String>,
    /// A label on a point, as in g9=A; g9= removes yours
    #[arg(long, value_name = "P=TEXT", value_parser = label)]
    label: Vec<(Point, String)>,
}

fn label(text: &str) -> anyhow::Result<(Point, String)> {
    let Some((point, label)) = text.split_once('=') else { bail!("expected P=TEXT, as in g9=A") };
    Ok((point.trim().parse()?, label.trim().to_owned()))
}

pub fn get(record: &Record, library: &Library) -> anyhow::Result<Report> {
    Ok(Report::of_sgf(sgf_text(&library.tree(RecordId(record.id))?, true)))
}

pub fn note(args: NoteArgs, library: &mut Library) -> anyhow::Result<Report> {
    let game = args.position.game(library)?;
    let size = game.rules().size();
    let mut notes = library.look_up(&game)?.own;
    notes.comment = args.comment.unwrap_or(notes.comment);
    for (point, text) in args.label {
        if !size.contains(point) {
            bail!("--label: {}", IllegalMove::OffBoard(point, size));
        }
        notes.set_label(size, point, &text);
    }
    library.annotate(&game, &notes)?;
    show::run(&args.position, library)
}

pub fn delete(record: &Record, library: &mut Library) -> anyhow::Result<Report> {
    library.delete(RecordId(record.id))?;
    let text = format!("Deleted record {}\n", record.id);
    Ok(Report { text, json: json!({ "deleted": record.id }) })
}
