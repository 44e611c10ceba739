//! Fifth moves that are the same by the symmetry of the stones.

use crate::{Game, Point, Side, Size, Symmetry};

/// Whether two moves make the same shape, once it is turned, mirrored and shifted. The order of the
/// moves and the distance to the edge do not count.
///
/// ```
/// # use lianzhu_rules::{Game, Rules, twins};
/// let game = Game::from_text(Rules::RENJU, "h8 h9 h10 f9").unwrap();
/// assert!(twins(&game, "i8".parse().unwrap(), "i10".parse().unwrap()));
/// ```
pub fn twins(game: &Game, one: Point, other: Point) -> bool {
    shape(game, one) == shape(game, other)
}

/// These moves in order, without any that is the twin of an earlier one.
pub fn distinct_offers(game: &Game, points: impl IntoIterator<Item = Point>) -> Vec<Point> {
    let mut shapes = std::collections::HashSet::new();
    points.into_iter().filter(|&point| shapes.insert(shape(game, point))).collect()
}

/// The stones after a move, in the least of their eight orientations, pushed into the corner.
fn shape(game: &Game, next: Point) -> Vec<(Point, Side)> {
    let square = Size::new(Size::MAX_SIDE, Size::MAX_SIDE);
    let stones: Vec<_> = game.board().stones().chain([(next, game.to_move())]).collect();
    let image = |symmetry: Symmetry| {
        let mut image: Vec<_> =
            stones.iter().map(|&(point, side)| (symmetry.apply(square, point), side)).collect();
        let left = image.iter().map(|(point, _)| point.col).min().unwrap_or(0);
        let bottom = image.iter().map(|(point, _)| point.row).min().unwrap_or(0);
        for (point, _) in &mut image {
            *point = Point::new(point.col - left, point.row - bottom);
        }
        image.sort();
        image
    };
    Symmetry::all(square).map(image).min().expect("a square has symmetries")
}
