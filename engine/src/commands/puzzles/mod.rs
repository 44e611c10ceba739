//! `lianzhu puzzles`: lists the shipped puzzles, or those in the games of some files.

mod finding;
pub mod mine;

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::value_parser;
use lianzhu_puzzles::{Puzzle, Theme, shipped};
use lianzhu_records::{Encoding, InputFormat};
use lianzhu_rules::{Point, Rules};
use lianzhu_search::PUZZLE_NODES;
use serde_json::{Value, json};

use super::arena::{Source, table};
use super::console;
use finding::{Origin, Positions};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    lianzhu puzzles --game renju --theme foul\n  \
    lianzhu puzzles games.sgf --missed")]
pub struct Args {
    /// Games in any format that convert reads; - for stdin [default: the shipped puzzles]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// With no FILE, only this game's puzzles. Else the size and rule of a record that names none
    #[arg(long)]
    game: Option<Rules>,
    /// Only puzzles of this theme
    #[arg(long, value_parser = theme_parser())]
    theme: Option<Theme>,
    /// Only those in which the move played was no solution
    #[arg(long, requires = "files")]
    missed: bool,
    /// Look through every variation, and not just the main line
    #[arg(long, requires = "files")]
    variations: bool,
    /// The files' format, as for convert [default: by the content, or else the extension]
    #[arg(long, value_name = "FORMAT", requires = "files")]
    from: Option<InputFormat>,
    /// The files' text encoding, such as gbk or cp1251 [default: as each file says, or a guess]
    #[arg(long, value_name = "NAME", requires = "files")]
    encoding: Option<Encoding>,
    /// The nodes that may settle one puzzle. More find longer ones
    #[arg(long, default_value_t = PUZZLE_NODES, requires = "files", value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    /// How many positions to search at once [default: one for each processor]
    #[arg(long, value_name = "C", requires = "files", value_parser = value_parser!(u16).range(1..=1024))]
    concurrency: Option<u16>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

fn theme_parser() -> impl TypedValueParser<Value = Theme> {
    PossibleValuesParser::new(Theme::ALL.map(<&str>::from)).try_map(|name| name.parse::<Theme>())
}

/// A puzzle, and where in a file it was found.
struct Row {
    puzzle: Puzzle,
    origin: Option<Origin>,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let mut rows = if args.files.is_empty() { shipped_rows(args.game) } else { found_rows(args)? };
    rows.retain(|row| args.theme.is_none_or(|theme| theme == row.puzzle.theme));
    if args.json {
        let puzzles: Value = rows.iter().map(Row::json).collect();
        return console::print_json(&json!({ "puzzles": puzzles }));
    }
    if rows.is_empty() && args.files.is_empty() {
        console::note(
            "No such puzzles are shipped: they are for gomoku and renju, fouls for renju.",
        );
    } else if rows.is_empty() {
        console::note("No puzzles were found.");
    }
    console::print_text(&text(&rows))
}

fn shipped_rows(game: Option<Rules>) -> Vec<Row> {
    let is_wanted = |puzzle: &&Puzzle| game.is_none_or(|rules| rules == puzzle.game.rules());
    let row = |puzzle: &Puzzle| Row { puzzle: puzzle.clone(), origin: None };
    shipped().iter().filter(is_wanted).map(row).collect()
}

fn found_rows(args: &Args) -> anyhow::Result<Vec<Row>> {
    let mut positions = Positions::default();
    for file in &args.files {
        let source = Source::new(file.clone(), args.from, args.game, args.encoding);
        positions.add(file, &source.read(None)?, args.variations);
    }
    let processors = std::thread::available_parallelism().map_or(1, usize::from);
    let threads = args.concurrency.map_or(processors, usize::from);
    let found = positions.search(args.nodes, threads, args.missed)?;
    if found.unsettled > 0 {
        console::note(format_args!(
            "Left out, because {} nodes did not settle the length and every solution: {}. \
             A larger --nodes settles more.",
            table::grouped(args.nodes),
            match found.unsettled {
                1 => "1 position".to_owned(),
                count => format!("{count} positions"),
            }
        ));
    }
    if found.barren > 0 {
        console::note(format_args!(
            "Set as puzzles, but left out because a short search found no win or only defence: {}. \
             A larger --nodes searches further.",
            found.barren
        ));
    }
    let row = |(puzzle, origin)| Row { puzzle, origin: Some(origin) };
    Ok(found.puzzles.into_iter().map(row).collect())
}

impl Row {
    fn solutions(&self) -> Vec<String> {
        self.puzzle.solutions.iter().map(Point::to_string).collect()
    }

    fn json(&self) -> Value {
        let puzzle = &self.puzzle;
        let mut fields = json!({
            "id": puzzle.id(),
            "game": puzzle.game.rules().to_string(),
            "fen": puzzle.game.fen(),
            "solutions": self.solutions(),
            "length": puzzle.length,
            "difficulty": puzzle.difficulty,
            "theme": puzzle.theme,
        });
        if let Some(origin) = &self.origin {
            fields["file"] = origin.file.to_string_lossy().into();
            fields["record"] = origin.record.into();
            fields["move"] = origin.move_number.into();
            fields["played"] = origin.played.map(|played| played.to_string()).into();
        }
        fields
    }

    fn cells(&self, number: usize) -> Vec<String> {
        let puzzle = &self.puzzle;
        let mut cells = match &self.origin {
            None => vec![number.to_string()],
            Some(origin) => vec![
                lianzhu_rules::printable(&origin.file.to_string_lossy()).into_owned(),
                origin.record.to_string(),
                origin.move_number.to_string(),
                table::or_dash(origin.played),
            ],
        };
        cells.extend([
            puzzle.game.rules().to_string(),
            format!("{:?}", puzzle.game.to_move()),
            puzzle.theme.to_string(),
            puzzle.length.to_string(),
            puzzle.difficulty.to_string(),
            self.solutions().join(" "),
        ]);
        cells
    }
}

/// A shipped puzzle's position follows its row, since there is no file to look it up in.
fn text(rows: &[Row]) -> String {
    let Some(first) = rows.first() else { return String::new() };
    let place = if first.origin.is_some() { "File,Record,Move,Played" } else { "Puzzle" };
    let heading =
        table::heading(&format!("{place},Game,To move,Theme,Length,Difficulty,Solutions"));
    let mut cells = vec![heading];
    cells.extend((1..).zip(rows).map(|(number, row)| row.cells(number)));
    let aligned = table::aligned(&cells);
    if first.origin.is_some() {
        return aligned;
    }
    let fens = ["FEN".to_owned()].into_iter().chain(rows.iter().map(|row| row.puzzle.game.fen()));
    aligned.lines().zip(fens).map(|(cells, fen)| format!("{cells}  {fen}\n")).collect()
}
