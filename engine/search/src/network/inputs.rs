//! A game as the network sees it, for training.

use std::sync::Arc;

use lianzhu_rules::{Game, Move, Point, Rules, Side};

use super::Shape;
use super::vocabulary::Vocabulary;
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
        let mut stale = CellSet::default();
        board.empty_cells().for_each(|cell| stale.insert(cell));
        Replay { vocabulary: &self.vocabulary, board, stale }
    }
}

impl Replay<'_> {
    /// Plays a legal move.
    pub fn play(&mut self, next: Move) {
        let grid = self.board.grid();
        let cell = grid.cell_of_move(next);
        self.board.play_unvalued(cell);
        if next != Move::Pass {
            self.stale.insert(cell);
            let reach = self.vocabulary.reach();
            let stones = self.vocabulary.sees_stones();
            self.board
                .lines()
                .each_neighbour(grid, cell, reach, stones, |_, near, _| self.stale.insert(near));
        }
    }

    /// The points that may have changed since the last call, each with its words as Black sees them
    /// unless it has none.
    pub fn changes(&mut self) -> impl Iterator<Item = (Point, Option<[u16; 4]>)> {
        let Replay { vocabulary, board, stale } = self;
        stale.map(|cell| {
            let point = board.grid().point(cell);
            let has_words = vocabulary.sees_stones() || board.is_empty(cell);
            (point, has_words.then(|| vocabulary.words_at(board.lines(), point)))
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
