//! Searches the user's games in the library for puzzles, the latest first.

use std::error::Error;
use std::path::Path;

use lianzhu_arena::puzzles::missed;
use lianzhu_client::Launch;
use lianzhu_library::{Filter, Library};
use lianzhu_rules::Side;

use crate::model::{Examination, Fingerprint, LearnNews, Report, Slip, is_full_game};

/// Older games say little of how the user plays now.
const MOST_GAMES: usize = 200;

pub fn examine(
    path: &Path,
    Examination { engine, names, done, unfinished }: &Examination,
    launch: &Launch,
    report: &Report,
) -> Result<(), Box<dyn Error>> {
    let library = Library::open(path)?;
    let mut records = Vec::new();
    for name in names {
        let filter = Filter { player: name.clone(), ..Filter::default() };
        records.extend(library.search(&filter, 0, MOST_GAMES)?.records);
    }
    records.retain(|record| Some(record.id) != *unfinished && is_full_game(record.rules));
    for record in records {
        let side = if names.contains(&record.black) {
            Side::Black
        } else if names.contains(&record.white) {
            Side::White
        } else {
            continue;
        };
        // The user may have deleted it in the meantime.
        let Ok(tree) = library.tree(record.id) else { continue };
        let game = tree.main_game();
        let moves: Vec<_> = game.moves().iter().map(ToString::to_string).collect();
        let whole =
            format!("{} {} {} {}", game.rules(), side.letter(), game.fen(), moves.join(" "));
        let digest = Fingerprint::of(whole.as_bytes()).short();
        if !done.contains(&digest) {
            let found = missed(&game, side, engine, launch)?;
            let puzzles = found.into_iter().map(|missed| missed.puzzle).collect();
            report(LearnNews::Examined(digest, puzzles, Slip::all_in(&game, side)).into());
        }
    }
    Ok(())
}
