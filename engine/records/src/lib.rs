//! Files: games, studies and databases in the formats of other programs, board diagrams, and the
//! resumable journal that matches and self-play share.
//!
//! Internal to Lianzhu: it offers no API to outside programs.

mod bdt;
mod c5;
mod code_page;
mod diagram;
mod encoding;
mod format;
mod input;
pub mod journal;
mod limit;
mod list;
mod loss;
mod place;
mod played;
mod playok;
mod problem;
mod psq;
mod puzzles;
mod read;
mod reading;
mod renjunet;
mod renlib;
mod rule_names;
mod sgf;
mod text;
mod typing;
mod warning;
mod write;
mod yixin;

pub use diagram::Diagram;
pub use encoding::Encoding;
pub use format::{Format, InputFormat};
pub use input::Input;
pub use limit::Limit;
pub use loss::{Loss, losses};
pub use place::Place;
pub use problem::{Fault, ReadError};
pub use read::{
    Collection, ReadOptions, Streamed, read_bytes, read_file, read_openings, read_text,
};
pub use reading::Sink;
pub use renlib::to_lib;
pub use rule_names::opening_rule_of;
pub use sgf::{KIND, MOVE_LABEL, PUZZLE, result_of, result_value};
pub use warning::{Oddity, Warning};
pub use write::{WriteError, sgf_text, to_bytes, to_text, write_atomically, write_file};
