//! Self-play, and fitting evaluators to its games.
//!
//! Internal to Lianzhu: it offers no API to outside programs.

mod adam;
mod data;
mod descent;
mod losses;
mod network;
mod patterns;
mod player;
mod record;
mod selfplay;

pub use data::{Data, DataError};
pub use descent::Fit;
pub use losses::Epoch;
pub use network::{fit_network, random_network};
pub use patterns::fit_patterns;
pub use player::Player;
pub use selfplay::{Games, SELFPLAY, SelfPlay, SelfPlayError};

use record::{Record, Turn};
