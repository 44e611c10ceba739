//! A folder of numbered results that survives any interruption, can be filled in shards on many
//! machines, and remembers the settings that it was started with.
//!
//! It holds `manifest.json`, and `journal.tsv` with one `NUMBER<tab>PAYLOAD` line for each entry in
//! the order that they were finished. An entry counts once its line break is written.
//!
//! ```
//! # use lianzhu_records::journal::{Journal, Kind, Manifest};
//! # let folder = tempfile::tempdir().unwrap();
//! const SQUARES: Kind = Kind { name: "squares", version: 1 };
//! let manifest = Manifest::new(SQUARES).with("count", 5);
//! let mut journal = Journal::open(folder.path(), &manifest)?;
//! for number in (0..5).filter(|&number| manifest.shard.owns(number)) {
//!     if !journal.contains(number) {
//!         journal.append(number, &(number * number).to_string())?;
//!     }
//! }
//! # Ok::<(), lianzhu_records::journal::JournalError>(())
//! ```

mod checksum;
mod entries;
mod error;
mod manifest;
mod merge;
mod shard;

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

pub use checksum::checksum;
pub use entries::{Entries, Entry};
pub use error::{Difference, JournalError};
pub use manifest::{Kind, Manifest};
pub use merge::{Gaps, Merge};
pub use shard::Shard;

const MANIFEST: &str = "manifest.json";
const ENTRIES: &str = "journal.tsv";
const LOCK: &str = "lock";

/// A killed process loses nothing. A power cut can lose what was written since the last sync.
const SYNC_INTERVAL: Duration = Duration::from_secs(5);

/// A folder that this process alone is adding to.
#[derive(Debug)]
pub struct Journal {
    path: PathBuf,
    file: File,
    /// The length of the file's whole lines.
    length: u64,
    lock: File,
    /// One bit for each entry, in words of 64.
    numbers: BTreeMap<u64, u64>,
    count: u64,
    synced: Instant,
}

impl Journal {
    /// Creates the folder, or resumes it if its manifest is the same as this one.
    pub fn open(folder: &Path, manifest: &Manifest) -> Result<Journal, JournalError> {
        fs::create_dir_all(folder).map_err(JournalError::io(folder))?;
        let lock = lock(folder)?;
        let path = folder.join(ENTRIES);
        if Journal::exists(folder) {
            manifest.expect_in(folder)?;
        } else if path.exists() {
            return Err(JournalError::NoManifest(folder.to_owned()));
        } else {
            manifest.write(folder)?;
        }
        let file = File::options().create(true).append(true).open(&path);
        let file = file.map_err(JournalError::io(&path))?;
        let numbers = BTreeMap::new();
        let mut journal =
            Journal { path, file, length: 0, lock, numbers, count: 0, synced: Instant::now() };
        let mut entries = Entries::open(folder)?;
        for entry in entries.by_ref() {
            let number = entry?.number;
            if journal.contains(number) {
                return Err(JournalError::DuplicateEntry { number, folder: folder.to_owned() });
            }
            journal.mark(number);
        }
        journal.length = entries.offset();
        journal.cut_torn_line()?;
        Ok(journal)
    }

    /// As [`Journal::open`], but a folder that was started with fewer `games` is extended.
    pub fn open_or_extend(folder: &Path, manifest: &Manifest) -> Result<Journal, JournalError> {
        let stored = Manifest::read(folder, manifest.kind).ok().and_then(|stored| stored.games());
        let Some(fewer) = stored.filter(|&games| Some(games) < manifest.games()) else {
            return Journal::open(folder, manifest);
        };
        let mut journal = Journal::open(folder, &manifest.clone().with("games", fewer))?;
        journal.amend(manifest)?;
        Ok(journal)
    }

    /// Replaces the folder's manifest by one under which its entries mean what they did.
    pub fn amend(&mut self, manifest: &Manifest) -> Result<(), JournalError> {
        manifest.write(self.path.parent().expect("the journal lies in its folder"))
    }

    /// Whether a journal of any kind was started in this folder.
    pub fn exists(folder: &Path) -> bool {
        folder.join(MANIFEST).exists()
    }

    /// Whether a file is the manifest or the entries of a journal.
    pub fn owns(file: &Path) -> bool {
        (file.ends_with(MANIFEST) || file.ends_with(ENTRIES))
            && file.parent().is_some_and(Journal::exists)
    }

    /// Whether the entry with this number is done.
    pub fn contains(&self, number: u64) -> bool {
        self.numbers.get(&(number / 64)).is_some_and(|word| word >> (number % 64) & 1 == 1)
    }

    /// How many entries are done.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// Hands an entry to the system at once, and returns where its line starts, for
    /// [`Entries::read_at`].
    ///
    /// # Panics
    /// If the number is already done, or the payload has a line break.
    pub fn append(&mut self, number: u64, payload: &str) -> Result<u64, JournalError> {
        assert!(!self.contains(number), "entry {number} is already in the journal");
        assert!(!payload.contains(['\n', '\r']), "a payload is one line");
        let line = format!("{number}\t{payload}\n");
        if let Err(cause) = self.file.write_all(line.as_bytes()) {
            // On a full disk, half a line must not run into the next one.
            self.cut_torn_line()?;
            return Err(JournalError::io(&self.path)(cause));
        }
        let offset = self.length;
        self.length += line.len() as u64;
        self.mark(number);
        if self.synced.elapsed() > SYNC_INTERVAL {
            self.sync()?;
        }
        Ok(offset)
    }

    /// Waits until every entry has reached the disk itself.
    pub fn sync(&mut self) -> Result<(), JournalError> {
        self.file.sync_data().map_err(JournalError::io(&self.path))?;
        self.synced = Instant::now();
        Ok(())
    }

    fn mark(&mut self, number: u64) {
        *self.numbers.entry(number / 64).or_default() |= 1 << (number % 64);
        self.count += 1;
    }

    fn cut_torn_line(&mut self) -> Result<(), JournalError> {
        // Windows does not let a handle that appends also shorten the file.
        let file = File::options().write(true).open(&self.path);
        file.and_then(|file| file.set_len(self.length)).map_err(JournalError::io(&self.path))
    }
}

impl Drop for Journal {
    /// Closing would not free the lock while a child that is being started still shares the file.
    fn drop(&mut self) {
        let _ = self.lock.unlock();
    }
}

/// The system frees this lock when its process dies, so none is ever stale.
fn lock(folder: &Path) -> Result<File, JournalError> {
    let path = folder.join(LOCK);
    let file = File::options().create(true).append(true).read(true).open(&path);
    let file = file.map_err(JournalError::io(&path))?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(JournalError::Locked(folder.to_owned())),
        // Some network file systems have no locks. Working there without one beats not working.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(file),
    }
}
