//! Why a match cannot be played or merged. An engine that fails in a game only forfeits that game.

use std::path::PathBuf;

use lianzhu_client::Failure;
use lianzhu_records::journal::{Gaps, JournalError};
use lianzhu_rules::Misfit;

/// What ends a whole match. The games that were finished are kept.
#[derive(Debug, thiserror::Error)]
pub enum MatchError {
    /// The settings make no match.
    #[error("{0}")]
    Settings(&'static str),
    /// The opening rule is not for this game.
    #[error(transparent)]
    Misfit(#[from] Misfit),
    /// An engine cannot be started, or refuses the game or its settings.
    #[error("engine '{name}': {failure}")]
    Engine {
        /// Its place in the list of engines.
        engine: usize,
        /// Its name.
        name: String,
        /// What happened.
        failure: Failure,
    },
    /// The folder cannot be used.
    #[error(transparent)]
    Folder(#[from] JournalError),
    /// The folder holds games that are not this program's to replace.
    #[error("{} already exists, and is not part of a match: choose another folder", .0.display())]
    InTheWay(PathBuf),
    /// The shards to merge are not the whole match.
    #[error("{0}")]
    Incomplete(Gaps),
    /// The system has no thread to spare.
    #[error("cannot play that many games at once: {0}")]
    Thread(std::io::Error),
}
