//! The line protocol: commands and replies as types, their parsers and formatters, and its
//! dialects.
//!
//! Internal to Lianzhu: it offers no API to outside programs.

pub mod cutechess;
pub mod gomocup;
mod lines;
mod uci;
mod words;

pub use lines::{Line, LineReader, MAX_LINE};
pub use uci::{
    Command, Dialect, EngineOption, Go, Info, Key, OptionKind, Position, Query, Reply, Verb,
    read_breakdown,
};
pub use words::{SyntaxError, read_value};

/// The number in `id protocol`.
pub const VERSION: u32 = 1;
