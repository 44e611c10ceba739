//! An evaluator at work beside a search's board.

use crate::Evaluator;
use crate::board::{Board, Cell};
use crate::forecast::Forecast;
use crate::network::Accumulator;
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
        match self {
            Evaluation::Pattern => board.play(cell),
            Evaluation::Count(_) => board.play_unvalued(cell),
            Evaluation::Network(accumulator) => {
                accumulator.prefetch(board.hash_after(cell));
                board.play_unvalued(cell);
            }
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
    evaluator.lead(board.rules(), board.stones(), board.to_move())
}
