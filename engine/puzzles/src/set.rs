//! The shipped set, and the form of its file: a heading with a version, then a puzzle on each line.

use std::sync::LazyLock;

use crate::Puzzle;

const HEADING: &str = "lianzhu-puzzles 1";

static SHIPPED: LazyLock<Vec<Puzzle>> = LazyLock::new(|| {
    let mut lines = include_str!("../puzzles.txt").lines();
    assert_eq!(lines.next(), Some(HEADING));
    lines.map(|line| line.parse().expect("the shipped puzzles are well formed")).collect()
});

/// The puzzles that come with the program, easiest first.
pub fn shipped() -> &'static [Puzzle] {
    &SHIPPED
}

/// A set as its file holds it.
pub fn set_text(puzzles: &[Puzzle]) -> String {
    let lines: String = puzzles.iter().map(|puzzle| format!("{puzzle}\n")).collect();
    format!("{HEADING}\n{lines}")
}
