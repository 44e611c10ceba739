//! The engine's side of the protocol: lines in, lines out.
//!
//! A [`Session`] decides when each command runs, and the translator for its dialect decides what
//! the command does. It starts no thread and touches no stream, file or source of randomness but
//! those that it is handed.
//!
//! Internal to Lianzhu: it offers no API to outside programs.

mod gomocup;
mod output;
mod report;
mod session;
mod settings;
mod translator;
mod uci;

pub use session::{Event, HEARTBEAT, Search, Session};
pub use settings::Host;
pub use uci::text::algorithms;

/// The engine's name in a handshake.
pub const NAME: &str = "Lianzhu";
/// Its version there.
pub const RELEASE: &str = env!("CARGO_PKG_VERSION");
const AUTHOR: &str = "the Lianzhu project";
