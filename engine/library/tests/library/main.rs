//! The library, through its API.

mod files;
mod imports;
mod oracle;
mod positions;
mod revising;
mod searching;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use lianzhu_library::{Filter, ImportOptions, Imported, Kind, Known, Library};
use lianzhu_rules::{Game, GameTree, Rules};

/// One of the files that the readers are tested on.
fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../records/tests/samples/study").join(name)
}

fn go_on(_: f64) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

fn import(library: &mut Library, samples: &[&str]) -> Imported {
    let paths: Vec<PathBuf> = samples.iter().map(|name| sample(name)).collect();
    library.import(&paths, ImportOptions::default(), &mut go_on).unwrap()
}

fn library_of(samples: &[&str]) -> Library {
    let mut library = Library::in_memory().unwrap();
    import(&mut library, samples);
    library
}

fn renju(moves: &str) -> Game {
    Game::from_text(Rules::RENJU, moves).unwrap()
}

fn trees(text: &str) -> Vec<GameTree> {
    lianzhu_records::read_text(text, Some(Rules::RENJU)).unwrap().games
}

fn moves(known: &Known) -> Vec<String> {
    known.moves.iter().map(|known| known.played.to_string()).collect()
}

fn count(library: &Library, kind: Kind) -> u64 {
    library.search(&Filter { kind, ..Filter::default() }, 0, 0).unwrap().total
}
