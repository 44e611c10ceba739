//! Boards for search, evaluators, algorithms and time management. No text and no I/O.
//!
//! Internal to Lianzhu: it offers no API to outside programs.

mod budget;
mod engine;
mod evaluator;
mod random;
mod registry;
mod report;
mod request;
mod trace;

pub use budget::Signals;
pub use engine::{Engine, Refusal};
pub use evaluator::Evaluator;
pub use registry::{ALGORITHMS, Algorithm};
pub use report::{Line, Report, Score, Verdict};
pub use request::{Clock, Limits, Request};
pub use trace::{Bound, Trace, TraceDetail, TraceNode};
