//! Reads self-play folders back, checking every move.

use std::path::{Path, PathBuf};

use lianzhu_records::journal::{Entries, JournalError, Manifest};
use lianzhu_rules::{Game, Rules};

use lianzhu_search::WeightsError;

use crate::{Ply, Record, SELFPLAY};

/// One game in this many is kept out of a fit, to measure it.
const HELD_OUT: usize = 20;
/// How far a later score reaches back into a position's target. See [`Record::targets`].
const CARRY: f64 = 0.7;

pub(crate) struct Samples<T> {
    pub fitted: Vec<T>,
    pub held_out: Vec<T>,
}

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
    /// The weights to start from do not suit the games.
    #[error(transparent)]
    Weights(#[from] WeightsError),
    /// There is too little.
    #[error("too few positions to learn from: play more games with 'lianzhu selfplay'")]
    Empty,
}

impl Data {
    /// Reads whole or partly played folders and shards. With `rule_set`, games of other variants are
    /// taken as games of that one, up to any move that would have ended them there.
    pub fn read(folders: &[PathBuf], rule_set: Option<Rules>) -> Result<Data, DataError> {
        let mut data = Data::default();
        for folder in folders {
            let (mut found, mut records) = read_folder(folder)?;
            if let Some(first) = rule_set {
                let resized = first.resized(found.size().width.into(), found.size().height.into());
                found = resized
                    .ok()
                    .filter(|_| first.k() == found.k())
                    .ok_or(DataError::Mixed { folder: folder.clone(), found, first })?;
                records.retain_mut(|record| record.cut_to(found));
            }
            if let Some(&(first, _)) = data.folders.first()
                && first.rule_set() != found.rule_set()
            {
                return Err(DataError::Mixed { folder: folder.clone(), found, first });
            }
            data.folders.push((found, records));
        }
        Ok(data)
    }

    /// The game of the first folder.
    pub fn rules(&self) -> Result<Rules, DataError> {
        self.folders.first().map(|&(rules, _)| rules).ok_or(DataError::Empty)
    }

    /// What `sample` makes of each position, given its ply and its target.
    pub(crate) fn samples<T>(
        &self,
        sample: impl Fn(&Game, &Ply, f32) -> Option<T>,
    ) -> Result<Samples<T>, DataError> {
        let (mut fitted, mut held_out) = (Vec::new(), Vec::new());
        for (rules, records) in &self.folders {
            for (number, record) in records.iter().enumerate() {
                let samples =
                    if number % HELD_OUT == HELD_OUT - 1 { &mut held_out } else { &mut fitted };
                let mut game = Game::from_moves(*rules, record.opening.iter().copied())
                    .expect("it was checked when read");
                for (ply, target) in record.plies.iter().zip(record.targets(CARRY)) {
                    samples.extend(sample(&game, ply, target));
                    game.play(ply.played).expect("it was checked when read");
                }
            }
        }
        if fitted.is_empty() || held_out.is_empty() {
            Err(DataError::Empty)
        } else {
            Ok(Samples { fitted, held_out })
        }
    }

    /// The number of games.
    pub fn games(&self) -> usize {
        self.folders.iter().map(|(_, records)| records.len()).sum()
    }

    /// The number of searched positions.
    pub fn positions(&self) -> usize {
        self.folders.iter().flat_map(|(_, records)| records).map(|record| record.plies.len()).sum()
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
        let moves = record.opening.iter().copied().chain(record.plies.iter().map(|ply| ply.played));
        Game::from_moves(rules, moves).map_err(|error| damaged(place(), &error))?;
        records.push((entry.number, record));
    }
    records.sort_by_key(|&(number, _)| number);
    Ok((rules, records.into_iter().map(|(_, record)| record).collect()))
}
