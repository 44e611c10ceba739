//! Puzzles of the user's own finding: those of a file, or of the open record.

use lianzhu_arena::puzzles::{Imported, imported};
use lianzhu_records::Collection;
use lianzhu_rules::Game;

use crate::model::document::Document;
use crate::model::reading::warnings;

/// Puzzles that are taken in order.
#[derive(Debug)]
pub struct PuzzleSet {
    pub name: String,
    pub puzzles: Vec<Imported>,
    pub place: usize,
}

/// The puzzles of a file, and what its reader left out or changed.
#[derive(Clone, Debug, Default)]
pub struct ReadSet {
    pub puzzles: Vec<Imported>,
    pub warnings: Vec<String>,
}

impl ReadSet {
    pub fn of(collection: Collection) -> ReadSet {
        ReadSet { puzzles: imported(&collection.games), warnings: warnings(&collection) }
    }
}

/// The puzzles of several games, with the place of the open game's first. A single game gives the
/// position on the board.
pub(super) fn of_document(document: &Document) -> (Vec<Imported>, Option<usize>) {
    let trees = &document.games.trees;
    if trees.len() > 1 {
        let earlier = imported(&trees[..document.index]).len();
        let puzzles = imported(trees);
        let place = (earlier < puzzles.len()).then_some(earlier);
        return (puzzles, place);
    }
    let played = document.game();
    let stones = Game::from_board(played.board().clone(), played.to_move());
    let stones = stones.ok().filter(|_| !played.is_over());
    let puzzle = stones.map(|game| Imported { name: String::new(), comment: String::new(), game });
    (puzzle.into_iter().collect(), None)
}
