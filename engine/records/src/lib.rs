//! Files: games as SGF, PSQ and lists of moves, and the resumable journal that matches and
//! self-play share.
//!
//! Internal to Lianzhu: it offers no API to outside programs.

mod encoding;
mod format;
pub mod journal;
mod list;
mod problem;
mod psq;
mod read;
mod reading;
mod rule_names;
mod sgf;
mod write;

pub use format::Format;
pub use problem::{Fault, Limit, Oddity, Place, ReadError, Warning};
pub use read::{Collection, read_bytes, read_file, read_openings, read_text};
pub use sgf::result_value;
pub use write::{Loss, WriteError, losses, to_text, write_atomically, write_file};
