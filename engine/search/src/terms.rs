//! Takes an evaluator's value apart, for people to read. No search uses any of this.

use lianzhu_rules::{Breakdown, Game, Point, Term};

use crate::board::{Board, Class};
use crate::memory::Memory;
use crate::pattern::VALUE_UNITS;
use crate::{Evaluator, Refusal};

/// What `pattern` is explained by: the most that a stone on an empty point would make along any
/// line. Each name holds from its class up.
const SHAPES: [(&str, Class); 8] = [
    ("five", Class::Five),
    ("foul", Class::TwoFours),
    ("open-four", Class::OpenFour),
    ("four", Class::Four),
    ("open-three", Class::OpenThree),
    ("three", Class::Three),
    ("open-two", Class::OpenTwo),
    ("two", Class::Two),
];

pub(crate) fn breakdown(
    game: &Game,
    evaluator: Evaluator,
    memory: &mut Memory,
) -> Result<Breakdown, Refusal> {
    let (mut board, mut evaluation) = memory.board(game, evaluator)?;
    let mut breakdown = Breakdown {
        evaluator: evaluator.name().to_owned(),
        value: evaluation.value(&board),
        ..Breakdown::default()
    };
    match evaluator {
        Evaluator::Pattern => breakdown.terms = pattern_terms(&board, memory),
        Evaluator::Network => breakdown.stones = stone_worths(game, breakdown.value, memory)?,
        counting => breakdown.terms = counting.terms(game),
    }
    for point in game.safe_points() {
        let mut after = game.clone();
        if after.play(point.into()).is_ok() && !after.is_over() {
            board.play(board.grid().cell(point));
            breakdown.moves.push((point, -evaluation.value(&board)));
            board.undo();
        }
    }
    Ok(breakdown)
}

fn pattern_terms(board: &Board, memory: &mut Memory) -> Vec<Term> {
    let tables = memory.patterns(board.rules());
    let mover = board.to_move();
    let mut counts = [[0; 2]; SHAPES.len()];
    let mut sums = [0; SHAPES.len()];
    for cell in board.empty_cells() {
        for (place, side) in [mover, !mover].into_iter().enumerate() {
            let code = board.code(cell, side);
            let makes = |&(_, least): &(_, Class)| code.classes().iter().any(|&it| it >= least);
            let Some(shape) = SHAPES.iter().position(makes) else { continue };
            let entry = tables.entries()[side.index()][usize::from(code.0)];
            counts[shape][place] += 1;
            sums[shape] += i32::from(if side == mover { entry.moving } else { entry.waiting });
        }
    }
    let term = |name: &str, counts, sum: i32| Term {
        name: name.to_owned(),
        counts,
        worth: f64::from(sum) / f64::from(VALUE_UNITS),
    };
    let mut terms = Vec::new();
    for (shape, (name, _)) in SHAPES.into_iter().enumerate() {
        if counts[shape] != [0, 0] {
            terms.push(term(name, Some(counts[shape]), sums[shape]));
        }
    }
    let levels = [mover, !mover].map(|side| board.threats(side).level());
    let tempo = i32::from(tables.tempo[mover.index()][levels[0]][levels[1]]);
    terms.push(term("tempo", None, tempo));
    let rest = board.value() * VALUE_UNITS - tempo - sums.iter().sum::<i32>();
    terms.push(term("rest", None, rest));
    terms
}

/// A network's value is no sum of terms, so it is asked what it would say without each stone.
fn stone_worths(
    game: &Game,
    value: i32,
    memory: &mut Memory,
) -> Result<Vec<(Point, i32)>, Refusal> {
    let mut worths = Vec::new();
    for (point, _) in game.board().stones() {
        let mut stones = game.board().clone();
        stones.set(point, None);
        let Ok(without) = Game::from_board(stones, game.to_move()) else { continue };
        let (board, mut evaluation) = memory.board(&without, Evaluator::Network)?;
        worths.push((point, value - evaluation.value(&board)));
    }
    Ok(worths)
}
