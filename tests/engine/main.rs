//! End-to-end tests of the real `lianzhu` binary.

pub mod driver;

mod arena;
mod check;
mod client;
mod examples;
mod library;
mod play;
mod protocol;
mod puzzles;
mod search;
mod shell;
