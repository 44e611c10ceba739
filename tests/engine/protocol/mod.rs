//! The engine's side of the protocol and its dialects.

mod commands;
mod errors;
mod eval_file;
mod gomocup;
mod manual;
mod openings;
mod order;
mod pondering;
mod transcripts;
mod tutorial;
mod yixin;
