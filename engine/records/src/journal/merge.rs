//! Joining shards into the folder that one machine would have made.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

use super::{Entries, Journal, JournalError, Kind, Manifest, Shard};

/// Shards that are known to belong together. Nothing is written until [`Merge::write`].
#[derive(Debug)]
pub struct Merge {
    manifest: Manifest,
    folders: BTreeMap<Shard, PathBuf>,
    /// Each entry's number, shard and offset, in order of number.
    index: Vec<(u64, Shard, u64)>,
}

impl Merge {
    /// Checks that the folders have the same settings, and that no shard or entry comes twice.
    pub fn plan(folders: &[PathBuf], kind: Kind) -> Result<Merge, JournalError> {
        let first = folders.first().ok_or(JournalError::NoFolders)?;
        let manifest = Manifest::read(first, kind)?;
        let mut merge = Merge { manifest, folders: BTreeMap::new(), index: Vec::new() };
        let comparable = |manifest: &Manifest| {
            let counted = manifest.clone().with("the number of shards", manifest.shard.count());
            counted.with("the format's version", manifest.kind.version)
        };
        for folder in folders {
            let found = Manifest::read(folder, kind)?;
            let differences = comparable(&merge.manifest).differences(&comparable(&found));
            if !differences.is_empty() {
                let (first, folder) = (first.clone(), folder.clone());
                return Err(JournalError::Mismatch { first, folder, differences });
            }
            let shard = found.shard;
            if let Some(first) = merge.folders.insert(shard, folder.clone()) {
                return Err(JournalError::DuplicateShard { shard, first, second: folder.clone() });
            }
            for entry in Entries::open(folder)? {
                merge.index.push(entry.map(|entry| (entry.number, shard, entry.offset))?);
            }
        }
        merge.index.sort_unstable();
        if let Some(pair) = merge.index.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            let (number, shard, _) = pair[1];
            let folder = merge.folders[&shard].clone();
            return Err(JournalError::DuplicateEntry { number, folder });
        }
        Ok(merge)
    }

    /// The settings that all the shards have.
    pub fn manifest(&self) -> Manifest {
        Manifest { shard: Shard::WHOLE, ..self.manifest.clone() }
    }

    /// What the folders lack, given how many entries each shard has when it is finished.
    pub fn gaps(&self, planned: impl Fn(Shard) -> u64) -> Gaps {
        let count = self.manifest.shard.count();
        let shards = (1..=count).filter_map(|index| Shard::new(index, count));
        let missing = shards.filter(|shard| !self.folders.contains_key(shard)).collect();
        let mut left: BTreeMap<_, _> =
            self.folders.keys().map(|&shard| (shard, planned(shard))).collect();
        for (_, shard, _) in &self.index {
            left.entry(*shard).and_modify(|left| *left = left.saturating_sub(1));
        }
        Gaps { missing, unfinished: left.into_iter().filter(|&(_, left)| left > 0).collect() }
    }

    /// Writes every entry in order of number, and returns the joined journal, still locked.
    /// Merging again into the same folder adds only what is new, even if the shards were extended.
    pub fn write(&self, out: &Path) -> Result<Journal, JournalError> {
        let mut journal = Journal::open_or_extend(out, &self.manifest())?;
        let mut reader: Option<(Shard, Entries)> = None;
        let mut payload = |shard: Shard, offset| {
            // One file at a time, because there may be more shards than a process may open.
            let mut entries = match reader.take() {
                Some((open, entries)) if open == shard => entries,
                _ => Entries::open(&self.folders[&shard])?,
            };
            let entry = entries.read_at(offset);
            reader = Some((shard, entries));
            entry.map(|entry| entry.payload)
        };
        for known in Entries::open(out)? {
            let known = known?;
            if let Ok(place) = self.index.binary_search_by_key(&known.number, |entry| entry.0)
                && payload(self.index[place].1, self.index[place].2)? != known.payload
            {
                let folder = out.to_owned();
                return Err(JournalError::DuplicateEntry { number: known.number, folder });
            }
        }
        for &(number, shard, offset) in &self.index {
            if !journal.contains(number) {
                journal.append(number, &payload(shard, offset)?)?;
            }
        }
        journal.sync()?;
        Ok(journal)
    }
}

/// What some shards lack of the whole work.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Gaps {
    /// The shards that were not given.
    pub missing: Vec<Shard>,
    /// The shards that were stopped early, each with the number of entries left.
    pub unfinished: Vec<(Shard, u64)>,
}

impl Gaps {
    /// Whether nothing is lacking.
    pub fn is_empty(&self) -> bool {
        self.missing.is_empty() && self.unfinished.is_empty()
    }
}

impl fmt::Display for Gaps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let missing: Vec<String> = self.missing.iter().map(Shard::to_string).collect();
        let plural = if missing.len() > 1 { "s" } else { "" };
        let missing =
            (!missing.is_empty()).then(|| format!("missing shard{plural} {}", missing.join(", ")));
        let unfinished = (self.unfinished.iter())
            .map(|(shard, left)| format!("shard {shard} is unfinished, with {left} left to do"));
        f.write_str(&missing.into_iter().chain(unfinished).collect::<Vec<_>>().join("; "))
    }
}
