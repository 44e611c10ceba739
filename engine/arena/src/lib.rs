//! What drives engines through the protocol: matches and their statistics, tuning, openings, comparisons
//! and reviews. Results are typed; the front ends put them into words.
//!
//! Internal to Lianzhu: it offers no API to outside programs.

pub mod analysis;
pub mod conformance;
pub mod experiments;
mod labels;
pub mod matches;
pub mod openings;
pub mod puzzles;
pub mod rating;
pub mod referee;
mod seed;
pub mod statistics;
pub mod tuning;
