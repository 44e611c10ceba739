//! The self-play folders that a command is given.

use std::path::PathBuf;

use lianzhu_rules::Rules;
use lianzhu_train::Data;

use crate::commands::console;

/// Their games, each once, with a warning of what adds nothing.
pub fn read(folders: &[PathBuf], rule_set: Option<Rules>) -> anyhow::Result<Data> {
    let mut data = Data::read(folders, rule_set)?;
    for folder in data.empty_folders() {
        console::warn(format_args!("{} holds no games to use", folder.display()));
    }
    let copies = data.drop_copies()?;
    if copies > 0 {
        console::warn(format_args!("games that are in two folders count once: {copies} left out"));
    }
    Ok(data)
}
