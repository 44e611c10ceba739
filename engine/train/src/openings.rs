//! The stones that a self-play game starts from, before it is asked whether they are balanced.

use std::ops::RangeInclusive;

use lianzhu_rules::{Game, Point, Rules};
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

/// On a board of no more points than this, any opening is kept, the empty board too.
pub(crate) const SMALL_AREA: usize = 64;

/// Where self-play games start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Openings {
    /// From a few stones in a patch anywhere on the board, roughly balanced.
    #[default]
    Random,
    /// As tournaments do, and well balanced: from one of renju's 26 named openings, from a cluster at
    /// the edge, or from a patch anywhere.
    Tournament,
}

impl Openings {
    /// Stones to start from, which may be one-sided.
    pub(crate) fn propose(self, rules: Rules, rng: &mut impl Rng) -> Game {
        let size = rules.size();
        let mut game = Game::new(rules);
        let small = size.area() <= SMALL_AREA;
        let kind = if self == Openings::Tournament && !small { rng.random_range(0..4) } else { 3 };
        match kind {
            0 => {
                // The named openings are all the ways to put three stones ever further from the centre.
                for radius in 0..3 {
                    scatter(&mut game, size.centre(), radius, 1..=1, rng);
                }
                scatter(&mut game, size.centre(), 4, 1..=3, rng);
            }
            1 | 2 => {
                let to_edge = |at: u8, length: u8| at.min(length - 1 - at);
                let near_edge = |point: &Point| {
                    to_edge(point.col, size.width).min(to_edge(point.row, size.height)) <= 3
                };
                let rim: Vec<Point> = size.points().filter(near_edge).collect();
                let centre = *rim.choose(rng).expect("every board has an edge");
                scatter(&mut game, centre, rng.random_range(2..=3), 3..=8, rng);
            }
            _ => {
                let centre = size.point(rng.random_range(0..size.area()));
                let radius = rng.random_range(2..=5);
                scatter(&mut game, centre, radius, if small { 0..=4 } else { 1..=9 }, rng);
            }
        }
        game
    }
}

/// Plays some stones at random within `radius` of a point.
fn scatter(
    game: &mut Game,
    centre: Point,
    radius: u8,
    stones: RangeInclusive<i32>,
    rng: &mut impl Rng,
) {
    for _ in 0..rng.random_range(stones) {
        let mut points = game.safe_points();
        points.retain(|point| point.distance(centre) <= radius);
        if let Some(&point) = points.choose(rng) {
            game.play(point.into()).expect("the point is legal");
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use rand::SeedableRng;
    use rand::rngs::Xoshiro256PlusPlus;

    use super::*;

    #[test]
    fn tournament_games_start_from_all_26_named_openings() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let centre = Rules::RENJU.size().centre();
        let mut named = HashSet::new();
        for _ in 0..1500 {
            let game = Openings::Tournament.propose(Rules::RENJU, &mut rng);
            let first = &game.moves()[..game.moves().len().min(3)];
            let distances: Vec<u8> =
                first.iter().map(|stone| stone.point().unwrap().distance(centre)).collect();
            if let [0, 1, 1 | 2] = distances[..] {
                named.insert(Game::from_moves(Rules::RENJU, first.to_vec()).unwrap().canonical().0);
            }
        }
        assert_eq!(named.len(), 26);
    }
}
