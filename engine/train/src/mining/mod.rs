//! Mines puzzles from games between the engine's levels, into a journal.
//!
//! A game and its puzzles depend only on the settings and its own number, so a folder holds the
//! same however the work was interrupted.

mod checks;
mod games;
mod selection;

use std::path::Path;

use anyhow::Context;
use lianzhu_puzzles::Puzzle;
use lianzhu_records::journal::{Entries, Journal, Kind, Manifest};
use lianzhu_search::Engine;

pub use selection::select_puzzles;

const MINE: Kind = Kind { name: "puzzles", version: 1 };
/// Between the puzzles of one entry.
const SEPARATOR: &str = ";";

/// The settings of a run.
#[derive(Clone, Copy, Debug)]
pub struct Mining {
    /// The games to play.
    pub games: u64,
    /// Decides every game.
    pub seed: u64,
    /// The nodes that may settle one puzzle.
    pub nodes: u64,
}

impl Mining {
    /// Mines the games that the folder does not yet hold, and returns the puzzles of every game.
    /// `progress` hears how many are done.
    pub fn run(
        &self,
        folder: &Path,
        mut progress: impl FnMut(u64),
    ) -> anyhow::Result<Vec<Vec<Puzzle>>> {
        let manifest = Manifest::new(MINE)
            .with("games", self.games)
            .with("seed", self.seed)
            .with("nodes", self.nodes);
        let mut journal = Journal::open_or_extend(folder, &manifest)?;
        // An engine for each rule set, which keeps its tables.
        let mut engines = games::RULES.map(|_| Engine::default());
        for number in 0..self.games {
            if !journal.contains(number) {
                let which = number as usize % engines.len();
                let engine = &mut engines[which];
                let seed = self.seed.rotate_left(32) ^ number;
                let game = games::play(engine, games::RULES[which], seed)?;
                let puzzles = games::puzzles(engine, game, self.nodes)?;
                let lines: Vec<String> = puzzles.iter().map(Puzzle::to_string).collect();
                journal.append(number, &lines.join(SEPARATOR))?;
            }
            progress(journal.count());
        }
        journal.sync()?;

        let mut games = Vec::new();
        for entry in Entries::open(folder)? {
            let entry = entry?;
            let puzzles = entry.payload.split_terminator(SEPARATOR).map(str::parse);
            let place = || format!("{}: game {}", folder.display(), entry.number);
            games.push(puzzles.collect::<Result<_, _>>().with_context(place)?);
        }
        Ok(games)
    }
}
