//! Help with one move, in three steps.

use lianzhu_rules::{Game, Point, Threat};

/// The points in an area.
const AREA: usize = 6;

/// What is given away of a right move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hint {
    /// What it makes; `None` for a quiet move.
    Kind(Option<Threat>),
    /// A few empty points, of which it is one.
    Area(Vec<Point>),
    /// The move.
    Move(Point),
}

impl Hint {
    pub(super) const STEPS: u32 = 3;

    /// The hint after so many were asked for.
    pub(super) fn at_step(step: u32, game: &Game, right: Point) -> Option<Hint> {
        match step {
            0 => None,
            1 => Some(Hint::Kind(game.board().threat(right, game.to_move()))),
            2 => Some(Hint::Area(area(game, right))),
            _ => Some(Hint::Move(right)),
        }
    }
}

/// It lies around some point near the move, so that its middle gives nothing away.
fn area(game: &Game, right: Point) -> Vec<Point> {
    let size = game.rules().size();
    let near: Vec<Point> = size.points().filter(|point| point.distance(right) <= 1).collect();
    let middle = near[(game.stone_count() + size.index(right)) % near.len()];
    let mut points = game.safe_points();
    points.sort_by_key(|&point| (point != right, point.distance(middle), point.distance(right)));
    points.truncate(AREA);
    points.sort_by_key(|&point| size.index(point));
    points
}
