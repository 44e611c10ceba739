//! Every line to and from the engines at one board, in a file for each game.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use lianzhu_client::Log;
use lianzhu_records::journal::JournalError;

/// The bytes kept of what is said before the first game, when there may be no folder yet.
const MOST_WAITING: usize = 1 << 20;

/// What is said between two games goes to the later one's file, and the farewells to the last.
#[derive(Clone)]
pub(super) struct BoardLog {
    start: Instant,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    file: Option<File>,
    waiting: String,
    error: Option<io::Error>,
}

impl BoardLog {
    pub fn new() -> BoardLog {
        BoardLog { start: Instant::now(), state: Arc::default() }
    }

    /// What hears the lines of the engine with this name.
    pub fn listener(&self, name: String) -> Log {
        let log = self.clone();
        Arc::new(move |entry| {
            let line = format!("{:9.3} {name} {entry}\n", log.start.elapsed().as_secs_f64());
            let state = &mut *log.state();
            match &mut state.file {
                Some(file) => {
                    state.error = file.write_all(line.as_bytes()).err().or(state.error.take())
                }
                None if state.waiting.len() < MOST_WAITING => state.waiting += &line,
                None => {}
            }
        })
    }

    /// Turns to a game's file, unless the last could not be written. A game that was interrupted
    /// is logged again after what its file holds.
    pub fn begin(&self, folder: &Path, number: u64) -> Result<(), JournalError> {
        let mut state = self.state();
        let mut turn = || {
            state.error.take().map_or(Ok(()), Err)?;
            fs::create_dir_all(folder)?;
            let path = folder.join(format!("game-{number}.log"));
            let mut file = File::options().create(true).append(true).open(path)?;
            file.write_all(std::mem::take(&mut state.waiting).as_bytes())?;
            state.file = Some(file);
            Ok(())
        };
        turn().map_err(JournalError::io(folder))
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
