//! Self-play, fitting evaluators to its games, and the loop that repeats the two.
//!
//! Internal to Lianzhu: it offers no API to outside programs.

mod adam;
mod agent;
mod book;
mod checkpoint;
mod data;
mod descent;
mod export;
mod learning;
mod losses;
mod mining;
mod muon;
mod network;
mod openings;
mod patterns;
mod record;
mod selfplay;
pub mod weights;

pub use agent::Agent;
pub use book::BookPlan;
pub use data::{Data, DataError};
pub use descent::Fit;
pub use export::export;
pub use learning::{BEST_NETWORK, Gate, GateResult, Learning, LearningEvent, Summary, learn};
pub use losses::Epoch;
pub use mining::{Mining, select_puzzles};
pub use network::{fit_network, random_network, reshaped};
pub use openings::Openings;
pub use patterns::fit_patterns;
pub use record::LAMBDA;
pub use selfplay::{Games, SELFPLAY, SelfPlay, SelfPlayError};
