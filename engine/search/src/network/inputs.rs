//! A game as the network sees it, for training.

use std::sync::Arc;

use lianzhu_rules::{Game, Move, Point, Rules, Side};

use super::Shape;
use super::vocabulary::Vocabulary;
use super::words::{PointWords, Words};
use crate::board::{Board, CellSet, Tables};
use crate::pattern::{Weights, halos};

/// Turns the games of one rule set into inputs.
pub struct Reader {
    tables: Arc<Tables>,
    /// The words that the inputs are in.
    pub vocabulary: Vocabulary,
}

/// Follows one game, and tells what changes from one position to a later one.
pub struct Replay<'a> {
    vocabulary: &'a Vocabulary,
    board: Board,
    words: Words,
    /// The cells whose words may have changed since they were last told.
    stale: CellSet,
}

/// What the network needs of a position, besides its points' words.
pub struct Inputs {
    /// Whose view comes first.
    pub to_move: Side,
    /// Which of the [`CONTEXTS`](super::CONTEXTS) it is.
    pub context: usize,
    /// The moves that the search would choose among.
    pub candidates: Vec<Point>,
    /// The last two stones played.
    recent: [Option<Point>; 2],
}

impl Reader {
    /// A reader for this rule set, on any board.
    pub fn new(rules: Rules, shape: Shape) -> Reader {
        Reader {
            tables: Arc::new(Tables::new(rules, &Weights::untrained(rules))),
            vocabulary: Vocabulary::new(rules, shape),
        }
    }

    /// Starts at the empty board, all of whose points count as changed.
    pub fn replay(&self, rules: Rules) -> Replay<'_> {
        let board = Board::new(&Game::new(rules), Arc::clone(&self.tables));
        let (stale, words) =
            (board.empty_cells().collect(), Words::new(&self.vocabulary, board.grid()));
        Replay { vocabulary: &self.vocabulary, board, words, stale }
    }
}

impl Replay<'_> {
    /// Plays a legal move.
    pub fn play(&mut self, next: Move) {
        let (grid, side) = (self.board.grid(), self.board.to_move());
        self.board.play_unvalued(grid.cell_of_move(next));
        if let Some(point) = next.point() {
            let changes = self.words.play(self.vocabulary, grid, (point, side));
            changes.for_each(|change| self.stale.insert(change.cell));
        }
    }

    /// The points that may have changed since the last call, each with its words as Black sees them
    /// unless it has none.
    pub fn changes(&mut self) -> impl Iterator<Item = (Point, Option<PointWords>)> {
        let Replay { vocabulary, board, words, stale } = self;
        stale.map(|cell| {
            let point = board.grid().point(cell);
            (point, words.at(vocabulary, point))
        })
    }

    /// The position's inputs, unless no search would evaluate it.
    pub fn inputs(&mut self) -> Option<Inputs> {
        let grid = self.board.grid();
        let candidates = self.board.quiet_moves()?;
        Some(Inputs {
            to_move: self.board.to_move(),
            context: context(&self.board),
            candidates: candidates.into_iter().map(|cell| grid.point(cell)).collect(),
            recent: self.board.recent().map(|cell| grid.move_of_cell(cell).point()),
        })
    }
}

impl Inputs {
    /// The halo weights of a move.
    #[inline]
    pub fn halos(&self, point: Point) -> [Option<usize>; 2] {
        halos(self.recent, point)
    }
}

/// The strongest threats of the side to move and of the other.
#[inline]
pub(super) fn context(board: &Board) -> usize {
    8 * board.threats(board.to_move()).level() + board.threats(!board.to_move()).level()
}
