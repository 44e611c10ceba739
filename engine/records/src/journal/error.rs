//! Why a journal cannot be opened, added to or merged.

use std::fmt;
use std::io;
use std::path::{Path, PathBuf};

use super::Shard;

/// A journal's failure. None of them costs an entry that was already written.
#[derive(Debug, thiserror::Error)]
pub enum JournalError {
    /// The system refused.
    #[error("{}: {cause}", path.display())]
    Io {
        /// The file or folder.
        path: PathBuf,
        /// The system's reason.
        cause: io::Error,
    },
    /// Another process is adding to the folder.
    #[error("{} is in use by another process", .0.display())]
    Locked(PathBuf),
    /// The folder is not a journal.
    #[error("{} has no manifest.json, so it is not a folder of results", .0.display())]
    NoManifest(PathBuf),
    /// A file is not as we wrote it.
    #[error("{} is damaged: {cause}", path.display())]
    Damaged {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: String,
    },
    /// The folder holds another kind of work.
    #[error("{} is a '{found}' folder, not a '{wanted}' one", folder.display())]
    OtherKind {
        /// The folder.
        folder: PathBuf,
        /// What it holds.
        found: String,
        /// What was asked for.
        wanted: &'static str,
    },
    /// A later release wrote the folder.
    #[error(
        "{} is in format version {found}, and this release reads up to version {known}: use a newer Lianzhu",
        folder.display()
    )]
    Newer {
        /// The folder.
        folder: PathBuf,
        /// Its version.
        found: u64,
        /// The newest that we know.
        known: u32,
    },
    /// The folder was started with other settings.
    #[error("{} was started with other settings: {}", folder.display(), list(differences))]
    OtherSettings {
        /// The folder.
        folder: PathBuf,
        /// Every setting that differs.
        differences: Vec<Difference>,
    },
    /// Two folders to merge belong to different runs.
    #[error("{} does not belong with {}: {}", folder.display(), first.display(), list(differences))]
    Mismatch {
        /// The folder that the others are compared with.
        first: PathBuf,
        /// The folder that differs.
        folder: PathBuf,
        /// Every setting that differs.
        differences: Vec<Difference>,
    },
    /// Two folders to merge are the same shard.
    #[error("duplicate shard {shard}: both {} and {} hold it", first.display(), second.display())]
    DuplicateShard {
        /// The shard.
        shard: Shard,
        /// One folder.
        first: PathBuf,
        /// The other.
        second: PathBuf,
    },
    /// Two entries have one number.
    #[error("duplicate entry: {} holds a second number {number}", folder.display())]
    DuplicateEntry {
        /// The number.
        number: u64,
        /// Where it was met again.
        folder: PathBuf,
    },
    /// A merge was given no folders.
    #[error("there is nothing to merge")]
    NoFolders,
}

impl JournalError {
    /// Makes an [`JournalError::Io`] for this path, as `map_err` wants it.
    pub fn io(path: &Path) -> impl Fn(io::Error) -> JournalError + '_ {
        |cause| JournalError::Io { path: path.to_owned(), cause }
    }
}

/// A setting that two manifests disagree on. `None` means that it is not set.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    /// The setting.
    pub name: String,
    /// Its value in the folder that is refused.
    pub found: Option<String>,
    /// The value that it should have had.
    pub wanted: Option<String>,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [found, wanted] = [&self.found, &self.wanted].map(|value| {
            value.as_ref().map_or_else(|| "unset".to_owned(), |value| format!("'{value}'"))
        });
        write!(f, "{} is {found} there, not {wanted}", self.name)
    }
}

fn list(differences: &[Difference]) -> String {
    differences.iter().map(Difference::to_string).collect::<Vec<_>>().join("; ")
}
