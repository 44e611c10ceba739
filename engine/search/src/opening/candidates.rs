//! Which stones are tried, and in what order.

use lianzhu_rules::{Game, Point, distinct_offers};
use rand::RngExt;

use super::analyst::Ranking;
use crate::job::Rng;

/// A point this much further from the stones may still be tried before a nearer one.
const SPREAD: u8 = 3;

/// The natural moves and the idlest, between whose values all others lie, and then the rest by
/// chance, those near the stones mostly first.
pub fn order(game: &Game, allowed: &[Point], natural: &Ranking, rng: &mut Rng) -> Vec<Point> {
    let mut first: Vec<Point> = natural.iter().filter_map(|(next, _)| next.point()).collect();
    first.extend(idlest(game, allowed).filter(|idle| !first.contains(idle)));
    // Of an empty board they tell nothing.
    first.retain(|_| game.stone_count() > 0);
    let mut rest: Vec<Point> = allowed.iter().copied().filter(|at| !first.contains(at)).collect();
    rest.sort_by_cached_key(|&point| {
        256 * u32::from(remoteness(game, point)) + rng.random_range(0..256 * u32::from(SPREAD))
    });
    [first, rest].concat()
}

/// The point furthest from the stones.
pub fn idlest(game: &Game, allowed: &[Point]) -> Option<Point> {
    let centre = game.rules().size().centre();
    allowed.iter().copied().max_by_key(|&point| (remoteness(game, point), point.distance(centre)))
}

/// The fifth moves that can be offered, those near the stones first. Of twins, it has the one
/// nearer the centre.
pub fn fifth_moves(game: &Game) -> Vec<Point> {
    let centre = game.rules().size().centre();
    let mut points = game.safe_points();
    points.sort_by_cached_key(|&point| (remoteness(game, point), point.distance(centre)));
    distinct_offers(game, points)
}

/// The distance to the nearest stone; 0 on an empty board.
fn remoteness(game: &Game, point: Point) -> u8 {
    game.board().stones().map(|(stone, _)| stone.distance(point)).min().unwrap_or(0)
}
