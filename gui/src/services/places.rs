//! Gives each window that is open a place of its own to store its game in.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

/// It is this program's until it is dropped, or the program ends in any way.
#[derive(Debug)]
pub struct Place {
    folder: PathBuf,
    number: u32,
    _lock: Option<File>,
}

impl Place {
    /// The first place that no other window has.
    pub fn claim(folder: &Path) -> Place {
        fs::create_dir_all(folder).ok();
        (1..).find_map(|number| Place::try_claim(folder, number)).expect("numbers never run out")
    }

    /// The later places that have been used, and are free.
    pub fn free_others(&self) -> impl Iterator<Item = Place> {
        let later = self.number + 1..;
        let used = later.take_while(|&number| file(&self.folder, "game", number, "lock").exists());
        used.filter_map(|number| Place::try_claim(&self.folder, number))
    }

    pub fn session(&self) -> PathBuf {
        file(&self.folder, "game", self.number, "json")
    }

    pub fn bookmark(&self) -> PathBuf {
        file(&self.folder, "cursor", self.number, "json")
    }

    /// A folder in which nothing can be locked has only its first place.
    fn try_claim(folder: &Path, number: u32) -> Option<Place> {
        let lock = File::create(file(folder, "game", number, "lock")).ok();
        let is_taken = |lock: &File| matches!(lock.try_lock(), Err(TryLockError::WouldBlock));
        let is_free = !lock.as_ref().is_some_and(is_taken);
        is_free.then(|| Place { folder: folder.to_owned(), number, _lock: lock })
    }
}

fn file(folder: &Path, name: &str, number: u32, extension: &str) -> PathBuf {
    let suffix = if number == 1 { String::new() } else { format!("-{number}") };
    folder.join(format!("{name}{suffix}.{extension}"))
}
