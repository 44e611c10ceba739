//! Boards for search, evaluators, algorithms and time management. No text and no I/O.
//!
//! Internal to Lianzhu: it offers no API to outside programs.

mod auto;
mod board;
mod budget;
mod checkpoint;
mod claims;
mod class;
mod classic;
mod clock;
mod engine;
mod evaluation;
mod evaluator;
mod extractor;
mod forecast;
mod hashing;
mod job;
mod level;
mod mate;
mod mcts;
mod memory;
pub mod network;
mod opening;
pub mod pattern;
mod prefetch;
mod puct;
mod pvs;
mod registry;
mod report;
mod request;
mod simulations;
mod solve;
mod steps;
mod table;
mod tactics;
mod terms;
mod tree;
mod value;
mod weights_file;

pub use budget::Signals;
pub use checkpoint::CheckpointError;
pub use engine::Engine;
pub use evaluator::Evaluator;
pub use extractor::{Candidate, Extractor, Features};
pub use mate::{Finding, Mate, PUZZLE_NODES};
pub use opening::book;
pub use pvs::{Defences, Parameter};
pub use registry::{ALGORITHMS, Algorithm};
pub use report::{Line, Report};
pub use request::{Clock, Limits, Refusal, Request};
pub use weights_file::WeightsError;
