//! Rates engines over several matches' folders, joining them by name.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::PathBuf;

use lianzhu_records::journal::JournalError;
use lianzhu_rules::Rules;

use crate::matches::{Results, Tally, stored_engines, stored_results};
use crate::statistics::{Elo, Meeting, Pairs, joint_ratings, linked_to_first};

/// The fit's work grows with the cube of this.
const MOST_ENGINES: usize = 500;

/// Why folders give no ratings.
#[derive(Debug, thiserror::Error)]
pub enum RatingError {
    /// A folder cannot be read.
    #[error(transparent)]
    Folder(#[from] JournalError),
    /// Nothing has been played yet.
    #[error("the folders hold no games")]
    NoGames,
    /// They hold this many engines.
    #[error("at most {MOST_ENGINES} engines can be rated together, and the folders hold {0}")]
    TooMany(usize),
    /// No chain of games leads from one of these engines to the other.
    #[error("no games link '{0}' with '{1}': engines are joined by name, which name= sets")]
    Unlinked(String, String),
}

/// One engine, over all the folders.
#[derive(Clone, Debug, PartialEq)]
pub struct Rated {
    /// Its name.
    pub name: String,
    /// Its lead over the mean of all the engines.
    pub elo: Elo,
    /// Its games against each engine, in their order.
    pub by_opponent: Vec<Tally>,
}

impl Rated {
    /// All its games.
    pub fn total(&self) -> Tally {
        self.by_opponent.iter().copied().sum()
    }
}

/// What several matches say together.
#[derive(Clone, Debug, PartialEq)]
pub struct Ratings {
    /// Those that have played, the strongest first.
    pub engines: Vec<Rated>,
    /// The different games that the matches were of.
    pub rules: Vec<Rules>,
    /// The games left out because an earlier folder holds them too, as a shard and its merge do.
    pub copies: u64,
    /// The names that stand for one SPEC in one folder, and for another in another.
    pub reused_names: BTreeSet<String>,
}

/// Reads the folders, which may be unfinished or in use, and changes nothing in them.
pub fn rate(folders: &[PathBuf]) -> Result<Ratings, RatingError> {
    let mut table = CrossTable::default();
    let mut rules = Vec::new();
    let mut seen = HashSet::new();
    let mut copies = 0;
    let mut specs = BTreeMap::new();
    let mut reused_names = BTreeSet::new();
    for folder in folders {
        for (name, spec) in stored_engines(folder)? {
            if specs.insert(name.clone(), spec.clone()).is_some_and(|earlier| earlier != spec) {
                reused_names.insert(name);
            }
        }
        let results = stored_results(folder, |fingerprint| {
            let is_new = seen.insert(fingerprint);
            copies += u64::from(!is_new);
            is_new
        })?;
        if !rules.contains(&results.rules) {
            rules.push(results.rules);
        }
        table.add(&results);
    }
    Ok(Ratings { engines: table.rate()?, rules, copies, reused_names })
}

#[derive(Default)]
struct CrossTable {
    names: Vec<String>,
    /// The games of each engine against each that it has met.
    cells: BTreeMap<[usize; 2], (Tally, Pairs)>,
}

impl CrossTable {
    fn add(&mut self, results: &Results) {
        for engine in &results.engines {
            for (index, opponent) in results.engines.iter().enumerate() {
                if engine.by_opponent[index].games() > 0 {
                    let place = [self.place(&engine.name), self.place(&opponent.name)];
                    let (tally, pairs) = self.cells.entry(place).or_default();
                    *tally = *tally + engine.by_opponent[index];
                    *pairs = *pairs + engine.pairs_by_opponent[index];
                }
            }
        }
    }

    fn place(&mut self, name: &str) -> usize {
        self.names.iter().position(|known| known == name).unwrap_or_else(|| {
            self.names.push(name.to_owned());
            self.names.len() - 1
        })
    }

    fn rate(&self) -> Result<Vec<Rated>, RatingError> {
        let count = match self.names.len() {
            0 => return Err(RatingError::NoGames),
            count @ 1..=MOST_ENGINES => count,
            count => return Err(RatingError::TooMany(count)),
        };
        let mut meetings = Vec::new();
        for (&engines, &(tally, pairs)) in self.cells.iter().filter(|([a, b], _)| a < b) {
            meetings.push(Meeting { engines, games: tally.games(), points: tally.points(), pairs });
        }
        if let Some(apart) = linked_to_first(count, &meetings).iter().position(|linked| !linked) {
            return Err(RatingError::Unlinked(self.names[0].clone(), self.names[apart].clone()));
        }
        let elos = joint_ratings(count, &meetings);
        let mut order: Vec<usize> = (0..count).collect();
        order.sort_by(|&a, &b| elos[b].estimate.total_cmp(&elos[a].estimate));
        let tally = |place| self.cells.get(&place).map_or(Tally::default(), |cell| cell.0);
        let rated = |&engine: &usize| Rated {
            name: self.names[engine].clone(),
            elo: elos[engine],
            by_opponent: order.iter().map(|&other| tally([engine, other])).collect(),
        };
        Ok(order.iter().map(rated).collect())
    }
}
