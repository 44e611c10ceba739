//! The matches that lie side by side in one folder.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::folder::{read_settings, stored_results};
use super::{Results, Settings};

/// A match, as its folder has it.
#[derive(Clone, Debug, PartialEq)]
pub struct StoredMatch {
    /// Its folder.
    pub path: PathBuf,
    /// When it was begun.
    pub begun: SystemTime,
    /// What is played. A list of openings and the limits on time are not read back.
    pub settings: Settings,
    /// Its games so far.
    pub results: Results,
}

/// The newest first. Whatever is not a match that can be read is passed over.
pub fn stored_matches(parent: &Path) -> Vec<StoredMatch> {
    let entries = fs::read_dir(parent).into_iter().flatten().flatten();
    let mut matches: Vec<_> = entries.filter_map(|entry| read(entry.path())).collect();
    matches.sort_by_key(|stored| Reverse(stored.begun));
    matches
}

fn read(path: PathBuf) -> Option<StoredMatch> {
    Some(StoredMatch {
        begun: fs::metadata(path.join("manifest.json")).ok()?.modified().ok()?,
        settings: read_settings(&path).ok()?,
        results: stored_results(&path, |_| true).ok()?,
        path,
    })
}
