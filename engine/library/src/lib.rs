//! The library: games, and what is known of positions, in one SQLite file.
//!
//! Internal to Lianzhu: it offers no API to outside programs.
