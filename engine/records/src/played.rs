//! What the collections of played games have in common: a line of moves and some facts about it.

use lianzhu_rules::{Ending, GameTree, Move, NodeId, Notes, Rules};

use crate::Fault;
use crate::problem::excerpt;

/// The tree of a game from the empty board. Play may go on after a foul, as it does when White
/// does not claim it.
pub(crate) fn replay(
    rules: Rules,
    moves: impl IntoIterator<Item = Result<Move, Fault>>,
) -> Result<GameTree, Fault> {
    let mut tree = GameTree::new(rules);
    let mut cursor = tree.cursor(NodeId::ROOT);
    for (number, next) in (1..).zip(moves) {
        let played = match cursor.game().ending() {
            Some(Ending::Foul(_)) => cursor.force(next?),
            _ => cursor.play(next?),
        };
        played.map_err(|cause| Fault::Illegal { number, cause, rules })?;
    }
    if cursor.depth() == 0 { Err(Fault::NoMoves) } else { Ok(tree) }
}

pub(crate) fn read_move(word: &str) -> Result<Move, Fault> {
    word.parse().map_err(|_| Fault::unexpected("a point such as h8", word))
}

/// Sets the properties whose values say something.
pub(crate) fn describe<'a>(root: &mut Notes, facts: impl IntoIterator<Item = (&'a str, &'a str)>) {
    for (name, value) in facts {
        if !["", "?", "-"].contains(&value.trim()) {
            root.add(name, [value.trim()]);
        }
    }
}

/// What has no property of its own, as lines for the game's description: `swap: R`.
pub(crate) fn remarks<'a>(facts: impl IntoIterator<Item = (&'a str, &'a str)>) -> String {
    let given = facts.into_iter().filter(|(_, value)| !value.trim().is_empty());
    given.map(|(name, value)| format!("{name}: {}\n", value.trim())).collect()
}

/// How a skipped game is named: `game 7 (Ann - Bob)`.
pub(crate) fn name(number: impl std::fmt::Display, black: &str, white: &str) -> String {
    if black.is_empty() && white.is_empty() {
        return format!("game {number}");
    }
    format!("game {number} ({} - {})", excerpt(black), excerpt(white))
}
