//! End-to-end tests of the real `lianzhu` binary.

pub mod driver;

mod arena;
mod search;
