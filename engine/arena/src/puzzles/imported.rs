//! The positions that a file sets as puzzles.

use lianzhu_records::{KIND, PUZZLE};
use lianzhu_rules::{Game, GameTree, NodeId};

/// A position to be won, whose answer is not yet known.
#[derive(Clone, Debug, PartialEq)]
pub struct Imported {
    /// The record's name, or nothing. Its text is the file's.
    pub name: String,
    /// What the file says of the position.
    pub comment: String,
    /// The stones and the side to move, with no history.
    pub game: Game,
}

/// The puzzles of a file's records, in order.
pub fn imported(trees: &[GameTree]) -> Vec<Imported> {
    let mut found = Vec::new();
    for tree in trees {
        let name = tree.notes(NodeId::ROOT).get("GN").unwrap_or_default();
        for node in puzzle_nodes(tree) {
            let played = tree.game_at(node);
            let stones = Game::from_board(played.board().clone(), played.to_move());
            if let Some(game) =
                stones.ok().filter(|_| !played.is_over() && played.stone_count() > 0)
            {
                let comment = tree.notes(node).comment.to_string();
                found.push(Imported { name: name.to_owned(), comment, game });
            }
        }
    }
    found
}

/// Whether a record says that it is a puzzle. Its moves then only lead to the position, in an
/// order that means nothing.
pub fn is_puzzle(tree: &GameTree) -> bool {
    tree.notes(NodeId::ROOT).get(KIND) == Some(PUZZLE)
}

/// Where a record has its puzzles. Set-up stones are one, and the moves after them its answer. A
/// library has one at the end of each line that ends in a comment. Any other has its last position.
pub fn puzzle_nodes(tree: &GameTree) -> Vec<NodeId> {
    if tree.start().stone_count() > 0 && !is_puzzle(tree) {
        return vec![NodeId::ROOT];
    }
    let is_commented_end = |&node: &NodeId| {
        tree.children(node).next().is_none() && !tree.notes(node).comment.is_empty()
    };
    let ends: Vec<NodeId> = tree.nodes().filter(is_commented_end).collect();
    if ends.is_empty() { vec![tree.main_end()] } else { ends }
}
