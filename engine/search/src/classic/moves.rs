//! The two ways to make a plain search cheaper by its list of moves: fewer of them, and a better order.

use lianzhu_rules::{Direction, Game, Move, Point};

/// Drops the points further than `reach` from every stone, unless that is all of them, and says
/// whether it dropped any. A pass stays.
pub(super) fn keep_near(game: &Game, reach: u8, moves: &mut Vec<Move>) -> bool {
    let mut stones: Vec<Point> = game.board().stones().map(|(point, _)| point).collect();
    if stones.is_empty() {
        stones.push(game.rules().size().centre());
    }
    let is_near = |point| stones.iter().any(|stone| stone.distance(point) <= reach);
    let count = moves.len();
    if moves.iter().any(|next| next.point().is_some_and(is_near)) {
        moves.retain(|next| next.point().is_none_or(is_near));
    }
    moves.len() < count
}

/// Highest for wins, then blocks, then the points on the most and the fullest open lines.
pub(super) fn promise(game: &Game, point: Point) -> (bool, bool, u32) {
    let board = game.board();
    let k = game.rules().k() as i32;
    let line_worth = |direction, start: i32| {
        let mut stones = [0; 2];
        for steps in start..start + k {
            if let Some(owner) = board.get(board.size().offset(point, direction, steps)?) {
                stones[owner.index()] += 1;
            }
        }
        stones.contains(&0).then(|| 4u32.pow(stones[0] + stones[1]))
    };
    let lines = Direction::ALL
        .into_iter()
        .flat_map(|direction| (1 - k..=0).filter_map(move |start| line_worth(direction, start)));
    (board.wins_at(point, game.to_move()), board.wins_at(point, !game.to_move()), lines.sum())
}
