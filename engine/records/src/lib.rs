//! Files: games as SGF, PSQ, C5 and lists of moves, and the resumable journal that matches and
//! self-play share.
//!
//! Internal to Lianzhu: it offers no API to outside programs.

mod c5;
mod encoding;
mod format;
pub mod journal;
mod list;
mod loss;
mod problem;
mod psq;
mod read;
mod reading;
mod rule_names;
mod sgf;
mod typing;
mod write;

pub use encoding::Encoding;
pub use format::Format;
pub use loss::{Loss, losses};
pub use problem::{Fault, Limit, Oddity, Place, ReadError, Warning};
pub use read::{Collection, ReadOptions, read_bytes, read_file, read_openings, read_text};
pub use sgf::result_value;
pub use write::{WriteError, sgf_text, to_text, write_atomically, write_file};
