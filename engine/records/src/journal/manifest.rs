//! What a journal's folder is for: its kind, its version, its shard and its settings.

use std::collections::{BTreeMap, BTreeSet};
use std::io::ErrorKind;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Difference, JournalError, MANIFEST, Shard};
use crate::write_atomically;

/// A kind of work, with the version of its settings and payloads that this release writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kind {
    /// Such as `lianzhu-match`.
    pub name: &'static str,
    /// Folders of this version or an earlier one can be opened.
    pub version: u32,
}

/// Everything that decides what a journal's entries are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Manifest {
    /// What the folder holds. After [`Manifest::read`], the version is the folder's own.
    pub kind: Kind,
    /// The share of the work that belongs here.
    pub shard: Shard,
    /// Values by the names that a user knows them by.
    pub settings: BTreeMap<String, String>,
}

/// What every version of the file starts with, so that a newer one is known for what it is.
#[derive(Deserialize)]
struct Heading {
    format: String,
    version: u64,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    format: String,
    version: u32,
    shard: String,
    settings: BTreeMap<String, String>,
}

impl Manifest {
    /// The whole of some work, with no settings yet.
    pub fn new(kind: Kind) -> Manifest {
        Manifest { kind, shard: Shard::WHOLE, settings: BTreeMap::new() }
    }

    /// The same with one more setting.
    pub fn with(mut self, name: &str, value: impl ToString) -> Manifest {
        self.settings.insert(name.to_owned(), value.to_string());
        self
    }

    /// The same with those of these settings that have a value.
    pub fn with_optional<'a>(
        self,
        settings: impl IntoIterator<Item = (&'a str, Option<String>)>,
    ) -> Manifest {
        let given = settings.into_iter().filter_map(|(name, value)| Some((name, value?)));
        given.fold(self, |manifest, (name, value)| manifest.with(name, value))
    }

    /// A setting's value.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.settings.get(name).map(String::as_str)
    }

    /// The setting `games`, if it is a number.
    pub fn games(&self) -> Option<u64> {
        self.get("games")?.parse().ok()
    }

    /// The manifest of a folder that should hold this kind of work.
    pub fn read(folder: &Path, kind: Kind) -> Result<Manifest, JournalError> {
        let path = folder.join(MANIFEST);
        let bytes = std::fs::read(&path).map_err(|error| match error.kind() {
            ErrorKind::NotFound if folder.is_dir() => JournalError::NoManifest(folder.to_owned()),
            _ => JournalError::io(folder)(error),
        })?;
        let bytes = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(&bytes);
        let damaged = |cause: String| JournalError::Damaged { path: path.clone(), cause };
        let heading: Heading = serde_json::from_slice(bytes).map_err(|e| damaged(e.to_string()))?;
        let folder = folder.to_owned();
        if heading.format != kind.name {
            return Err(JournalError::OtherKind {
                folder,
                found: heading.format,
                wanted: kind.name,
            });
        }
        if heading.version > u64::from(kind.version) {
            return Err(JournalError::Newer {
                folder,
                found: heading.version,
                known: kind.version,
            });
        }
        let stored: Stored = serde_json::from_slice(bytes).map_err(|e| damaged(e.to_string()))?;
        let kind = Kind { version: stored.version, ..kind };
        Ok(Manifest {
            kind,
            shard: stored.shard.parse().map_err(damaged)?,
            settings: stored.settings,
        })
    }

    /// Fails unless the folder's manifest has this shard and these settings.
    pub(super) fn expect_in(&self, folder: &Path) -> Result<(), JournalError> {
        let found = Manifest::read(folder, self.kind)?;
        let named = |manifest: &Manifest| manifest.clone().with("shard", manifest.shard);
        match named(self).differences(&named(&found)) {
            differences if differences.is_empty() => Ok(()),
            differences => {
                Err(JournalError::OtherSettings { folder: folder.to_owned(), differences })
            }
        }
    }

    pub(super) fn differences(&self, found: &Manifest) -> Vec<Difference> {
        let names: BTreeSet<_> = self.settings.keys().chain(found.settings.keys()).collect();
        (names.into_iter().filter(|name| self.get(name) != found.get(name)))
            .map(|name| Difference {
                name: name.clone(),
                found: found.settings.get(name).cloned(),
                wanted: self.settings.get(name).cloned(),
            })
            .collect()
    }

    pub(super) fn write(&self, folder: &Path) -> Result<(), JournalError> {
        let stored = Stored {
            format: self.kind.name.to_owned(),
            version: self.kind.version,
            shard: self.shard.to_string(),
            settings: self.settings.clone(),
        };
        let text = serde_json::to_string_pretty(&stored).expect("strings make JSON") + "\n";
        let path = folder.join(MANIFEST);
        write_atomically(&path, text.as_bytes()).map_err(JournalError::io(&path))
    }
}
