//! An evaluator at work beside a search's board.

use crate::Evaluator;
use crate::board::{Board, Cell};
use crate::network::{Accumulator, Forecast};
use crate::value::Value;

#[derive(Clone)]
pub(crate) enum Evaluation {
    /// `lines` or `weights`, which count afresh each time.
    Count(Evaluator),
    /// The board itself keeps this one up to date.
    Pattern,
    Network(Box<Accumulator>),
}

impl Evaluation {
    /// Plays a move, with no more work than this evaluator needs.
    #[inline]
    pub fn play(&self, board: &mut Board, cell: Cell) {
        if matches!(self, Evaluation::Pattern) {
            board.play(cell)
        } else {
            board.play_unvalued(cell)
        }
    }

    /// The value for the side to move.
    #[inline]
    pub fn value(&mut self, board: &Board) -> Value {
        self.forecast(board).value()
    }

    #[inline]
    pub fn forecast(&mut self, board: &Board) -> Forecast {
        match self {
            Evaluation::Pattern => Forecast::plain(board.value()),
            Evaluation::Network(accumulator) => accumulator.forecast(board),
            Evaluation::Count(evaluator) => Forecast::plain(count(*evaluator, board)),
        }
    }
}

#[cold]
fn count(evaluator: Evaluator, board: &Board) -> Value {
    let stones =
        board.grid().size.points().filter_map(|point| Some((point, board.lines().get(point)?)));
    evaluator.lead(board.rules(), stones, board.to_move())
}
