//! Self-play, and fitting evaluators to its games.
//!
//! Internal to Lianzhu: it offers no API to outside programs.

mod adam;
mod data;
mod patterns;
mod record;
mod selfplay;

pub use data::{Data, DataError};
pub use patterns::{Epoch, fit_patterns};
pub use record::{Record, RecordError, Turn};
pub use selfplay::{SELFPLAY, SelfPlay, SelfPlayError};
