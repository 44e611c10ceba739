//! Short random openings, which keep two deterministic engines from repeating one game.

use lianzhu_rules::{Game, Point, Rules};

use crate::seed;

/// How many random stones a game can take without often being decided by them.
pub fn short_length(rules: Rules) -> usize {
    match rules.k() {
        3 => 1,
        4 => 2,
        _ => 3,
    }
}

/// Up to `stones` random moves within three points of the centre. The game is never over.
pub fn random_opening(rules: Rules, stones: usize, seed: u64) -> Game {
    scatter(rules, stones, rules.size().centre(), seed)
}

/// As [`random_opening`], around any point.
pub(super) fn scatter(rules: Rules, stones: usize, middle: Point, seed: u64) -> Game {
    const REACH: u8 = 3;
    let mut game = Game::new(rules);
    let mut points: Vec<Point> =
        rules.size().points().filter(|point| point.distance(middle) <= REACH).collect();
    while game.stone_count() < stones && !points.is_empty() {
        let choice = seed::derive(&[seed, points.len() as u64]) % points.len() as u64;
        if game.play(points.swap_remove(choice as usize).into()).is_ok() && game.is_over() {
            game.undo();
        }
    }
    game
}
