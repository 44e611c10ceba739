//! Self-play folders as a fit reads them: checked once, and then read from disk a game at a time.

use std::collections::HashSet;
use std::hash::BuildHasher;
use std::path::{Path, PathBuf};

use lianzhu_records::journal::{Entries, Entry, JournalError, Manifest};
use lianzhu_rules::Rules;
use lianzhu_search::WeightsError;

use crate::record::Record;
use crate::selfplay::SELFPLAY;

/// One game in this many is kept out of a fit, to measure it.
const HELD_OUT: usize = 20;

/// Games to learn from, of one rule set but perhaps of several board sizes. Memory holds only where
/// each one lies.
#[derive(Debug, Default)]
pub struct Data {
    folders: Vec<Folder>,
    positions: usize,
    checksum: u64,
}

#[derive(Debug)]
struct Folder {
    path: PathBuf,
    /// The game that was played.
    played: Rules,
    /// The game that it is read as.
    rules: Rules,
    /// Where the games' lines start, in the order of their numbers.
    offsets: Vec<u64>,
}

/// A game's folder, and its place in that folder's order.
#[derive(Clone, Copy)]
pub(crate) struct Place(u32, u32);

/// Why folders give no data, or no fit.
#[derive(Debug, thiserror::Error)]
pub enum DataError {
    /// A folder cannot be read.
    #[error(transparent)]
    Journal(#[from] JournalError),
    /// Something in it makes no sense.
    #[error("{}: {place}: {cause}", folder.display())]
    Damaged {
        /// The folder.
        folder: PathBuf,
        /// Where in it.
        place: String,
        /// What is wrong.
        cause: String,
    },
    /// Two folders hold different games.
    #[error("{} holds {found} games, which cannot be used together with {first}", folder.display())]
    Mixed {
        /// The later folder.
        folder: PathBuf,
        /// Its game.
        found: Rules,
        /// The first folder's game.
        first: Rules,
    },
    /// The weights to start from do not suit the games.
    #[error(transparent)]
    Weights(#[from] WeightsError),
    /// The system gave no threads.
    #[error("cannot start threads")]
    Threads(#[from] rayon::ThreadPoolBuildError),
    /// The fit's state cannot be stored.
    #[error("{}: {}", .0.display(), .1)]
    Checkpoint(PathBuf, std::io::Error),
    /// There is too little.
    #[error(
        "too few positions to learn from: play {HELD_OUT} games or more with 'lianzhu selfplay'"
    )]
    Empty,
}

impl Data {
    /// Reads whole or partly played folders and shards. With `rule_set`, games of other variants are
    /// taken as games of that one, up to any move that would have ended them there.
    pub fn read(folders: &[PathBuf], rule_set: Option<Rules>) -> Result<Data, DataError> {
        let mut data = Data::default();
        for path in folders {
            let played =
                Manifest::read(path, SELFPLAY)?.get("game").unwrap_or_default().parse::<Rules>();
            let played = played.map_err(|error| damaged(path, "manifest".to_owned(), &error))?;
            let first = rule_set.or(data.rules().ok()).unwrap_or(played);
            let suits = if rule_set.is_some() {
                first.k() == played.k()
            } else {
                first.rule_set() == played.rule_set()
            };
            let resized = first.resized(played.size().width.into(), played.size().height.into());
            let mixed = DataError::Mixed { folder: path.clone(), found: played, first };
            let rules = resized.ok().filter(|_| suits).ok_or(mixed)?;
            data.add(Folder { path: path.clone(), played, rules, offsets: Vec::new() })?;
        }
        Ok(data)
    }

    fn add(&mut self, mut folder: Folder) -> Result<(), DataError> {
        let mut games = Vec::new();
        // Of the games in any order, since that of the journal depends on the threads that played them.
        let mut checksum = 0u64;
        for entry in Entries::open(&folder.path)? {
            let entry = entry?;
            let positions = folder.record(&entry)?.plies.len();
            if positions > 0 || folder.rules == folder.played {
                self.positions += positions;
                checksum ^= entry.payload.bytes().map(u64::from).fold(entry.number, fold_checksum);
                games.push((entry.number, entry.offset));
            }
        }
        games.sort_unstable();
        folder.offsets = games.iter().map(|&(_, offset)| offset).collect();
        let name = folder.rules.to_string();
        self.checksum =
            name.bytes().map(u64::from).chain([checksum]).fold(self.checksum, fold_checksum);
        self.folders.push(folder);
        Ok(())
    }

    /// Leaves out the games that an earlier folder holds too, as a shard and its merge do, and says
    /// how many those were.
    pub fn drop_copies(&mut self) -> Result<usize, DataError> {
        let before = self.games();
        let mut seen = HashSet::new();
        for folder in &mut self.folders {
            let seed = Manifest::read(&folder.path, SELFPLAY)?.get("seed").map(str::to_owned);
            // A folder that is being played may have grown since it was read.
            let last = folder.offsets.iter().max().copied();
            let mut copies = HashSet::new();
            for entry in Entries::open(&folder.path)? {
                let entry = entry?;
                let game = seen.hasher().hash_one((&seed, entry.number, &entry.payload));
                if Some(entry.offset) <= last && !seen.insert(game) {
                    self.positions -= folder.record(&entry)?.plies.len();
                    copies.insert(entry.offset);
                }
            }
            folder.offsets.retain(|offset| !copies.contains(offset));
        }
        Ok(before - self.games())
    }

    /// The folders that give no game.
    pub fn empty_folders(&self) -> impl Iterator<Item = &Path> {
        self.folders.iter().filter(|folder| folder.offsets.is_empty()).map(|folder| &*folder.path)
    }

    /// The game of the first folder.
    pub fn rules(&self) -> Result<Rules, DataError> {
        self.folders.first().map(|folder| folder.rules).ok_or(DataError::Empty)
    }

    /// The game of each board size, once.
    pub(crate) fn boards(&self) -> Vec<Rules> {
        let mut boards = Vec::new();
        for folder in &self.folders {
            if !boards.contains(&folder.rules) {
                boards.push(folder.rules);
            }
        }
        boards
    }

    /// The number of games.
    pub fn games(&self) -> usize {
        self.folders.iter().map(|folder| folder.offsets.len()).sum()
    }

    /// The number of searched positions.
    pub fn positions(&self) -> usize {
        self.positions
    }

    /// A number that tells these games from others.
    pub(crate) fn checksum(&self) -> u64 {
        self.checksum
    }

    /// Every game, by folder and then by number.
    pub(crate) fn places(&self) -> impl Iterator<Item = Place> {
        (0..).zip(&self.folders).flat_map(|(number, folder)| {
            (0..folder.offsets.len() as u32).map(move |game| Place(number, game))
        })
    }

    /// The games to fit, and those to measure the fit by.
    pub(crate) fn split(&self) -> Result<(Vec<Place>, Vec<Place>), DataError> {
        let (fitted, held_out): (Vec<_>, Vec<_>) =
            self.places().partition(|&Place(_, game)| game as usize % HELD_OUT != HELD_OUT - 1);
        if held_out.is_empty() || self.positions == 0 {
            Err(DataError::Empty)
        } else {
            Ok((fitted, held_out))
        }
    }

    /// Reads one game.
    pub(crate) fn game(&self, Place(folder, game): Place) -> Result<(Rules, Record), DataError> {
        let folder = &self.folders[folder as usize];
        let entry = Entries::open(&folder.path)?.read_at(folder.offsets[game as usize])?;
        Ok((folder.rules, folder.record(&entry)?))
    }
}

impl Folder {
    /// An entry's game, with every move checked.
    fn record(&self, entry: &Entry) -> Result<Record, DataError> {
        let refuse =
            |cause: &dyn ToString| damaged(&self.path, format!("game {}", entry.number), cause);
        let mut record: Record = entry.payload.parse().map_err(|error| refuse(&error))?;
        record.check(self.played).map_err(|error| refuse(&error))?;
        if self.rules != self.played {
            record.cut_to(self.rules);
        }
        Ok(record)
    }
}

fn damaged(folder: &Path, place: String, cause: &dyn ToString) -> DataError {
    DataError::Damaged { folder: folder.to_owned(), place, cause: cause.to_string() }
}

/// Takes one more number into a checksum.
pub(crate) fn fold_checksum(checksum: u64, number: u64) -> u64 {
    (checksum.rotate_left(26) ^ number).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
