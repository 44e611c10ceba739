//! The files of other programs that people study with.

mod collections;
mod damaged;
mod real;
mod renlib;
mod sgf;
mod yixin;

use std::path::{Path, PathBuf};

use lianzhu_records::{Collection, Format, Input, InputFormat, ReadError, ReadOptions, to_text};
use lianzhu_rules::{GameTree, NodeId, Player, Point};

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/study").join(name)
}

fn read_sample(name: &str) -> Collection {
    lianzhu_records::read_file(&sample(name), None).unwrap()
}

fn read_as(format: InputFormat, bytes: &[u8]) -> Result<Collection, ReadError> {
    Input::from_reader(None, bytes, Some(format))?.collect(ReadOptions::default())
}

fn lines(games: &[GameTree]) -> Vec<String> {
    to_text(games, Format::Moves).unwrap().lines().map(str::to_owned).collect()
}

fn warnings(collection: &Collection) -> Vec<String> {
    collection.warnings.iter().map(ToString::to_string).collect()
}

fn point(text: &str) -> Point {
    text.parse().unwrap()
}

/// The node after some moves.
fn at(tree: &GameTree, moves: &str) -> NodeId {
    let step = |node, word: &str| tree.find(node, word.parse().unwrap()).expect(moves);
    moves.split_whitespace().fold(NodeId::ROOT, step)
}

fn facts<const N: usize>(tree: &GameTree, names: [&str; N]) -> [String; N] {
    names.map(|name| tree.notes(NodeId::ROOT).get(name).unwrap_or_default().to_owned())
}

/// The opening rule, then the main line's stones and decisions.
fn words(tree: &GameTree) -> String {
    let turns = tree.turns_at(tree.main_end(), Player::First).unwrap();
    let words: Vec<String> = turns.history().iter().map(|(_, action)| action.to_string()).collect();
    format!("{}: {}", turns.opening_rule(), words.join(" "))
}
