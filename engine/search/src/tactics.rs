//! Short tactics, worked out on the plain rules: which moves there are, and which of them stop a five.

use lianzhu_rules::{Game, Move};

/// The moves worth searching in any position: the points that are not fouls, then any pass.
pub(crate) fn sensible_moves(game: &Game) -> Vec<Move> {
    let points = game.safe_points().into_iter().map(Move::from);
    points.chain(game.can_pass().then_some(Move::Pass)).collect()
}

/// Those of `moves` that the other side cannot answer with a five.
///
/// Taking its winning point is not the only way. In caro a stone at the far end can spoil the five,
/// and in renju a second pass ends the game first.
pub(crate) fn safe_moves(game: &Game, moves: &[Move]) -> Vec<Move> {
    let side = game.to_move();
    let fives = game.board().winning_points(!side);
    let mut board = game.board().clone();
    let is_safe = |next: &Move| {
        let Some(point) = next.point() else {
            return fives.is_empty() || game.moves().last() == Some(&Move::Pass);
        };
        board.set(point, Some(side));
        let stopped = fives.iter().all(|&five| five == point || !board.wins_at(five, !side));
        board.set(point, None);
        stopped || board.wins_at(point, side)
    };
    moves.iter().copied().filter(is_safe).collect()
}
