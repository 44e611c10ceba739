//! Reads self-play folders back, checking every move.

use std::path::{Path, PathBuf};

use lianzhu_records::journal::{Entries, JournalError, Manifest};
use lianzhu_rules::{Game, Rules};

use crate::{Record, SELFPLAY};

/// Games to learn from, of one rule set but perhaps of several board sizes.
#[derive(Debug, Default)]
pub struct Data {
    /// Each folder's game and records, in the order of their numbers.
    pub(crate) folders: Vec<(Rules, Vec<Record>)>,
}

/// Why folders give no data.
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
    #[error("{} holds {found} games, which cannot be fitted together with {first}", folder.display())]
    Mixed {
        /// The later folder.
        folder: PathBuf,
        /// Its game.
        found: Rules,
        /// The first folder's game.
        first: Rules,
    },
    /// There is too little.
    #[error("too few positions to learn from: play more games with 'lianzhu selfplay'")]
    Empty,
}

impl Data {
    /// Reads whole or partly played folders and shards.
    pub fn read(folders: &[PathBuf]) -> Result<Data, DataError> {
        let mut data = Data::default();
        for folder in folders {
            let (found, records) = read_folder(folder)?;
            if let Some(&(first, _)) = data.folders.first()
                && (first.k(), first.variant()) != (found.k(), found.variant())
            {
                return Err(DataError::Mixed { folder: folder.clone(), found, first });
            }
            data.folders.push((found, records));
        }
        Ok(data)
    }

    /// The number of games.
    pub fn games(&self) -> usize {
        self.folders.iter().map(|(_, records)| records.len()).sum()
    }

    /// The number of searched positions.
    pub fn positions(&self) -> usize {
        self.folders.iter().flat_map(|(_, records)| records).map(|record| record.turns.len()).sum()
    }
}

fn read_folder(folder: &Path) -> Result<(Rules, Vec<Record>), DataError> {
    let damaged = |place: String, cause: &dyn ToString| DataError::Damaged {
        folder: folder.to_owned(),
        place,
        cause: cause.to_string(),
    };
    let manifest = Manifest::read(folder, SELFPLAY)?;
    let rules = manifest
        .get("game")
        .unwrap_or_default()
        .parse()
        .map_err(|error| damaged("manifest".to_owned(), &error))?;
    let mut records = Vec::new();
    for entry in Entries::open(folder)? {
        let entry = entry?;
        let place = || format!("game {}", entry.number);
        let record: Record = entry.payload.parse().map_err(|error| damaged(place(), &error))?;
        let moves =
            record.opening.iter().copied().chain(record.turns.iter().map(|turn| turn.played));
        Game::from_moves(rules, moves).map_err(|error| damaged(place(), &error))?;
        records.push((entry.number, record));
    }
    records.sort_by_key(|&(number, _)| number);
    Ok((rules, records.into_iter().map(|(_, record)| record).collect()))
}
