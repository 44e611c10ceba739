//! The library: games, and what is known of positions, in one SQLite file.
//!
//! It holds *records*: games, studies, databases, and notes on single positions. Each is stored
//! whole. Everything else is an index of them, by the keys of the positions that they hold.
//!
//! Internal to Lianzhu: it offers no API to outside programs.

mod annotate;
mod batch;
mod body;
mod date;
mod error;
mod export;
mod file;
mod filter;
mod heading;
mod import;
mod importer;
mod index;
mod key;
mod known;
mod record;
mod revise;
mod said;
mod search;
mod store;
mod tally;

pub use date::Date;
pub use error::LibraryError;
pub use file::Library;
pub use filter::{Filter, GameResult};
pub use import::{Import, ImportId, ImportOptions, Imported, Progress};
pub use known::{Known, KnownMove};
pub use record::{Kind, RecordId, Summary};
pub use revise::{Revised, Version};
pub use search::{OpeningResults, Page};
pub use tally::Tally;

type Result<T> = std::result::Result<T, LibraryError>;
