//! Why the library cannot do something. Whatever the cause, it is left as it was.

use lianzhu_records::{Fault, Limit, ReadError};
use rusqlite::{ErrorCode, ffi};

use crate::{ImportId, RecordId};

/// Why the library cannot do something.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LibraryError {
    /// The user has no home folder.
    #[error("there is no folder for the library: {0}")]
    NoHome(String),
    /// The file is something else.
    #[error("this is not a Lianzhu library")]
    NotALibrary,
    /// A later release made it.
    #[error("the library is of version {0}, which needs a newer Lianzhu")]
    Newer(u32),
    /// Another program has been writing to it for longer than we wait.
    #[error("another program is writing to the library")]
    Busy,
    /// There is no room.
    #[error("the disk is full")]
    DiskFull,
    /// SQLite's or the system's words.
    #[error("{0}")]
    Storage(String),
    /// The caller asked to stop.
    #[error("cancelled: nothing was changed")]
    Cancelled,
    /// A file to import cannot be read.
    #[error(transparent)]
    Read(Box<ReadError>),
    /// A tree could not be read back if it were stored.
    #[error("this tree is over the limit of {} as SGF", Limit::Bytes)]
    TooLarge,
    /// It was deleted, or never there.
    #[error("the library has no record {}", .0.0)]
    NoRecord(RecordId),
    /// It was undone, or never made.
    #[error("the library has no import {}", .0.0)]
    NoImport(ImportId),
    /// The record is a Yixin database.
    #[error("record {} is a database of positions, not a tree of moves", .0.0)]
    NotATree(RecordId),
    /// An export could replace the user's files.
    #[error("{0} is not empty: export to a new folder")]
    NotEmpty(String),
}

impl From<rusqlite::Error> for LibraryError {
    fn from(error: rusqlite::Error) -> LibraryError {
        let detail = error.sqlite_error().map(|error| error.extended_code.get());
        match error.sqlite_error_code() {
            _ if matches!(detail, Some(ffi::SQLITE_IOERR_SHMOPEN | ffi::SQLITE_IOERR_SHMSIZE)) => {
                LibraryError::DiskFull
            }
            _ if detail == Some(ffi::SQLITE_IOERR_WRITE) => LibraryError::Storage(
                "cannot write: the file may be over a quota or a size limit".to_owned(),
            ),
            Some(ErrorCode::DatabaseBusy) => LibraryError::Busy,
            Some(ErrorCode::DiskFull) => LibraryError::DiskFull,
            Some(ErrorCode::NotADatabase) => LibraryError::NotALibrary,
            _ => LibraryError::Storage(error.to_string()),
        }
    }
}

impl From<ReadError> for LibraryError {
    fn from(error: ReadError) -> LibraryError {
        match error.fault {
            Fault::Cancelled => LibraryError::Cancelled,
            _ => LibraryError::Read(Box::new(error)),
        }
    }
}

impl LibraryError {
    pub(crate) fn cannot_write(path: &std::path::Path, cause: &std::io::Error) -> LibraryError {
        LibraryError::Storage(format!("cannot write {}: {cause}", path.display()))
    }
}
