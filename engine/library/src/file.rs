//! Opening the file, and bringing it to the present version.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use etcetera::BaseStrategy;
use rusqlite::{Connection, Transaction, TransactionBehavior};

use crate::{LibraryError, Result};

/// Each takes the file from the version that is its index to the next. Released ones never change.
const MIGRATIONS: [&str; 2] = [include_str!("migrations/1.sql"), include_str!("migrations/2.sql")];
/// `LZHU`, in the place that SQLite's header keeps for saying whose file it is.
const APPLICATION_ID: i32 = 0x4C5A_4855;
const PATIENCE: Duration = Duration::from_secs(5);

/// A connection to the library. Any number may be open at once, in any number of programs: reading
/// never waits, and writers take turns. Each change is made whole or not at all.
///
/// ```
/// # use lianzhu_library::Library;
/// # use lianzhu_rules::{Game, GameTree, Rules};
/// let game = |moves| Game::from_text(Rules::GOMOKU, moves).unwrap();
/// let mut library = Library::in_memory().unwrap();
/// library.save(None, &GameTree::from_game(&game("h8 i9 i7 g9"))).unwrap();
/// let mirrored = library.look_up(&game("g7 g9 h8")).unwrap();
/// assert_eq!(mirrored.moves[0].played.to_string(), "i9");
/// ```
#[derive(Debug)]
pub struct Library {
    pub(crate) connection: Connection,
    pub(crate) patience: Duration,
}

impl Library {
    /// The name of the user's library, in the program's folder of data.
    pub const FILE_NAME: &str = "library.sqlite";

    /// The library that the window and the command line share.
    pub fn default_path() -> Result<PathBuf> {
        let folders = etcetera::choose_base_strategy()
            .map_err(|error| LibraryError::NoHome(error.to_string()))?;
        Ok(folders.data_dir().join("lianzhu").join(Library::FILE_NAME))
    }

    /// Opens a library, which is made if there is none.
    pub fn open(path: &Path) -> Result<Library> {
        // SQLite gives names such as `:memory:` and `file:x` a meaning of their own.
        let cannot_write = |cause| LibraryError::cannot_write(path, &cause);
        let path = std::path::absolute(path).map_err(cannot_write)?;
        path.parent().map_or(Ok(()), std::fs::create_dir_all).map_err(cannot_write)?;
        match Library::connect(&path, "NORMAL") {
            // Sharing the file takes another beside it, for which there is no room.
            Err(LibraryError::DiskFull) => Library::connect(&path, "EXCLUSIVE"),
            opened => opened,
        }
    }

    /// An empty library that is gone when it is dropped.
    pub fn in_memory() -> Result<Library> {
        let mut library = Library::of(Connection::open_in_memory()?)?;
        library.prepare()?;
        Ok(library)
    }

    /// Sets how long a change waits for another program's before it gives [`LibraryError::Busy`].
    pub fn set_patience(&mut self, patience: Duration) -> Result<()> {
        self.patience = patience;
        Ok(self.connection.busy_timeout(patience)?)
    }

    /// Begins a change, which is undone unless it is committed.
    pub(crate) fn write(&self) -> Result<Transaction<'_>> {
        Ok(Transaction::new_unchecked(&self.connection, TransactionBehavior::Immediate)?)
    }

    /// Begins a series of queries that all see the library as it is now.
    pub(crate) fn read(&self) -> Result<Transaction<'_>> {
        Ok(self.connection.unchecked_transaction()?)
    }

    fn connect(path: &Path, locking: &str) -> Result<Library> {
        let mut library = Library::of(Connection::open(path)?)?;
        library.connection.pragma_update(None, "locking_mode", locking)?;
        // When two programs make a library at once, SQLite may refuse one without waiting.
        let start = Instant::now();
        loop {
            match library.prepare() {
                Err(LibraryError::Busy) if start.elapsed() < 3 * PATIENCE => {
                    std::thread::sleep(Duration::from_millis(20));
                }
                prepared => return prepared.map(|()| library),
            }
        }
    }

    fn of(connection: Connection) -> Result<Library> {
        connection.busy_timeout(PATIENCE)?;
        connection.set_prepared_statement_cache_capacity(32);
        Ok(Library { connection, patience: PATIENCE })
    }

    fn prepare(&mut self) -> Result<()> {
        // Nothing is written to a file before it is known to be ours.
        let found = version(&*self.read()?)?;
        self.connection.execute_batch(
            "PRAGMA journal_mode = WAL;
             PRAGMA synchronous = FULL;
             PRAGMA journal_size_limit = 8000000;
             PRAGMA cache_size = -32000;",
        )?;
        if found == MIGRATIONS.len() {
            return Ok(());
        }
        let transaction = self.write()?;
        for migration in &MIGRATIONS[version(&transaction)?..] {
            transaction.execute_batch(migration)?;
        }
        transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
        transaction.pragma_update(None, "user_version", MIGRATIONS.len())?;
        Ok(transaction.commit()?)
    }
}

/// The version of a library that can be opened; 0 for an empty file.
fn version(connection: &Connection) -> Result<usize> {
    let number = |query| connection.query_row(query, [], |row| row.get::<_, i32>(0));
    let application = number("PRAGMA application_id")?;
    if application == 0 && number("SELECT count(*) FROM sqlite_schema")? == 0 {
        return Ok(0);
    }
    match number("PRAGMA user_version")?.cast_unsigned() {
        _ if application != APPLICATION_ID => Err(LibraryError::NotALibrary),
        version if version as usize > MIGRATIONS.len() => Err(LibraryError::Newer(version)),
        version => Ok(version as usize),
    }
}
