//! The line protocol: commands and replies as types, their parsers and formatters, its dialects,
//! and the client that drives an engine in a child process.
//!
//! Internal to Lianzhu: it offers no API to outside programs.

mod client;
pub mod cutechess;
pub mod gomocup;
mod lines;
mod spec;
mod uci;
mod words;

pub use client::{
    Answer, Client, Entry, Event, Exit, Failure, FailureKind, Identity, Launch, Log, Process,
    Remote, Stream, Transcript,
};
pub use lines::{Line, LineReader, MAX_LINE};
pub use spec::{Protocol, Spec, SpecError, TimeControl};
pub use uci::{
    Bound, Command, Dialect, EngineOption, Go, Info, Key, NodeDetail, OptionKind, Position, Query,
    Reply, Score, Tree, TreeNode, Value, Verb, Verdict,
};
pub use words::SyntaxError;

/// The number in `id protocol`.
pub const VERSION: u32 = 1;
