//! The attacker's moves that are worth trying, and why the others are not.

use lianzhu_rules::{Direction, Side};

use crate::board::{Board, Cell, CellSet, Class, MoveScores, Threats};

/// Which moves the attacker may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Breadth {
    Fours,
    /// Fours, open threes and forced blocks.
    Threats,
    All,
}

impl Breadth {
    pub fn narrower(self) -> Option<Breadth> {
        match self {
            Breadth::Fours => None,
            Breadth::Threats => Some(Breadth::Fours),
            Breadth::All => Some(Breadth::Threats),
        }
    }
}

/// The moves that might win within `moves`, fouls included, or `None` if there are plainly none.
/// The attacker has no five to play, and no unstoppable four unless it faces a five.
pub fn attacks(board: &Board, moves: u32, breadth: Breadth) -> Option<MoveScores> {
    let side = board.to_move();
    let other = board.threats(!side);
    let has_suspects = (board.threats(side) | other).has(Threats::SUSPECT);
    let wanted = match breadth {
        _ if moves == 2 && !has_suspects && !other.has(Threats::FIVE) => return None,
        _ if moves == 2 => Some(board.cells_with(side, Threats::FOUR)),
        Breadth::Fours => Some(board.cells_with(side, Threats::FOUR)),
        _ if other.has(Threats::FIVE) => None,
        Breadth::Threats => Some(board.cells_with(side, Threats::FOUR | Threats::OPEN_THREE)),
        Breadth::All if moves == 3 => double_threats(board),
        Breadth::All => None,
    };
    if wanted.clone().is_some_and(|mut cells| cells.next().is_none()) {
        return None;
    }
    let mut scores = MoveScores::new(board);
    if let Some(cells) = wanted {
        scores.keep(&cells);
    }
    if other.has(Threats::FIVE) {
        scores.keep(&board.five_stoppers());
    } else if other.has(Threats::UNSTOPPABLE) {
        scores.keep(&board.three_defences());
    }
    Some(scores)
}

/// The moves that might win in three, or `None` if any might.
///
/// The second move must be a four with no answer. A new three alone never gives one, since the
/// defender takes the nearest empty point in its line. So the first move is a four, makes two open
/// threes, or makes a three whose line passes through a point that is already a four.
///
/// Fouls add to that. White's three may pass through a point that Black cannot play, and Black's
/// block of an open three may be a foul or make one. And where one foul is all that stands between
/// a four and a win, a stone anywhere may change whether a three behind that foul is real.
fn double_threats(board: &Board) -> Option<CellSet> {
    let side = board.to_move();
    let mut crossings = board.cells_with(side, Threats::FOUR);
    let mut cells = board.cells_with(side, Threats::FOUR | Threats::DOUBLE_THREE);
    if board.rules().has_fouls(!side) {
        board.add_cells_with(side, Threats::OPEN_THREE, &mut cells);
    }
    for suspect in board.cells_with(Side::Black, Threats::SUSPECT) {
        let classes = board.code(suspect, side).classes();
        let decides = match side {
            Side::Black => classes.contains(&Class::OpenFour),
            Side::White => classes.contains(&Class::Four),
        };
        if decides {
            return None;
        }
        match side {
            Side::Black => cells.insert(suspect),
            Side::White => crossings.insert(suspect),
        }
    }
    for crossing in crossings {
        add_threes_through(board, crossing, &mut cells);
    }
    Some(cells)
}

/// Adds the moves that make a three or better in a line through `crossing`.
fn add_threes_through(board: &Board, crossing: Cell, cells: &mut CellSet) {
    let side = board.to_move();
    let grid = board.grid();
    let reach = board.rules().k() as i32;
    let classes = board.code(crossing, side).classes();
    for (index, direction) in Direction::ALL.into_iter().enumerate() {
        if classes[index] < Class::Three {
            continue;
        }
        for steps in -reach..=reach {
            let Some(point) = grid.size.offset(grid.point(crossing), direction, steps) else {
                continue;
            };
            let cell = grid.cell(point);
            if board.is_empty(cell) && board.code(cell, side).classes()[index] >= Class::Three {
                cells.insert(cell);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use lianzhu_rules::{Game, Rules};
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::job::Rng;
    use crate::mate::prover::Prover;
    use crate::memory::Memory;
    use crate::table::Table;

    /// Scatters stones, Black's more often, so that there are many threes and fouls but no fours.
    fn scatter(board: &mut Board, rng: &mut Rng) {
        let side = board.to_move();
        let cells: Vec<Cell> = board.empty_cells().collect();
        let is_calm = |cell: &Cell| {
            let classes = board.code(*cell, side).classes();
            classes.iter().all(|&class| class < Class::Four && !class.is_open_three())
        };
        let passes = rng.random_bool(if side == Side::White { 0.35 } else { 0.1 });
        board.play(
            cells.choose(rng).copied().filter(|it| !passes && is_calm(it)).unwrap_or(Cell::PASS),
        );
    }

    #[test]
    fn no_move_that_is_left_out_wins_in_three() {
        let times: usize = std::env::var("LIANZHU_AUDIT").map_or(1, |it| it.parse().unwrap());
        let mut rng = Rng::seed_from_u64(1);
        let table = Table::new(0).unwrap();
        let games = ["7x7x4", "gomoku:9x9", "standard:9x9", "caro:9x9", "caro-overline:9x9"];
        for name in games.into_iter().chain(["renju:9x9", "renju:10x8", "renju:11x11"]) {
            let rules: Rules = name.parse().unwrap();
            let tables = Memory::default().patterns(rules);
            let mut prover = Prover::new(Board::new(&Game::new(rules), tables), &table);
            prover.give_up_at = u64::MAX;
            let mut wins = 0;
            for _ in 0..100 * times {
                prover.board.undo_to(0);
                for _ in 0..rules.size().area() {
                    scatter(&mut prover.board, &mut rng);
                    let Some(kept) = double_threats(&prover.board) else { continue };
                    if prover.attack(2, Breadth::All) != Ok(None) {
                        continue;
                    }
                    for cell in prover.board.empty_cells().collect::<Vec<_>>() {
                        if prover.wins_by(cell, 3, Breadth::All) == Ok(true) {
                            wins += 1;
                            assert!(kept.contains(cell), "{name}: {cell:?} after {wins} wins");
                        }
                    }
                }
            }
            assert!(wins > 100, "{name}: {wins}");
        }
    }
}
