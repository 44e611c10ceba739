//! The files of Yixin-Board and Rapfi: the database of positions, and two small records of a game.
//! All count rows from the top.

mod database;
mod position;
mod saved;

pub(crate) use database::{LZ4, read_db};
pub(crate) use saved::{read_pos, read_sav};
