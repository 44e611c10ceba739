//! Where a board and its points lie in the space given to it.

use lianzhu_rules::{Board, Point, Size};

use crate::view::{Scene, Style};

/// Small boards stop growing here: a larger X is no easier to read.
const LARGEST_CELL: f64 = 210.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Geometry {
    pub size: Size,
    /// The distance between neighbouring points: a whole number, so that lines stay sharp.
    pub cell: f64,
    /// The corner of the top left point's square.
    pub left: f64,
    pub top: f64,
    /// The width of the rim around the squares.
    pub rim: f64,
}

impl Geometry {
    /// The largest board that fits, centred.
    pub fn fit(scene: &Scene, width: f64, height: f64) -> Geometry {
        let size = scene.board.size();
        let (columns, rows) = (f64::from(size.width), f64::from(size.height));
        let short = width.min(height);
        let rim = match (Style::of(scene.board.rules()), scene.coordinates) {
            (Style::Cells, true) => (short * 0.05).clamp(16.0, 28.0),
            (Style::Stones, true) => (short * 0.03).clamp(13.0, 40.0),
            (_, false) => short * 0.02,
        }
        .round();
        let cell = ((width - 2.0 * rim) / columns).min((height - 2.0 * rim) / rows);
        // Thumbnails cannot spare the pixels that rounding down would cost.
        let cell = if cell < 8.0 { cell.max(0.5) } else { cell.floor().min(LARGEST_CELL) };
        let left = ((width - cell * columns) / 2.0).floor();
        let top = ((height - cell * rows) / 2.0).floor();
        Geometry { size, cell, left, top, rim }
    }

    /// The stones and a little around them, filling a square.
    pub fn close_up(self, board: &Board, side: f64) -> Geometry {
        let places = || board.stones().map(|(point, _)| self.size.to_top_left(point));
        let range = |of: fn((u8, u8)) -> u8| places().map(of).min().zip(places().map(of).max());
        let (Some(across), Some(down)) = (range(|it| it.0), range(|it| it.1)) else { return self };
        let span = (across.1 - across.0).max(down.1 - down.0).max(4) + 3;
        let cell = side / f64::from(span);
        let corner = |(first, last): (u8, u8), points: u8| {
            let centred = (f64::from(first + last + 1) - f64::from(span)) / 2.0;
            -cell * centred.min(f64::from(points) - f64::from(span)).max(0.0)
        };
        let (left, top) = (corner(across, self.size.width), corner(down, self.size.height));
        if cell > self.cell { Geometry { cell, left, top, rim: 0.0, ..self } } else { self }
    }

    /// The board with its rim, as left, top, width and height.
    pub fn outline(&self) -> (f64, f64, f64, f64) {
        let span = |points: u8| self.cell * f64::from(points) + 2.0 * self.rim;
        (self.left - self.rim, self.top - self.rim, span(self.size.width), span(self.size.height))
    }

    /// The middle of a point: of a pixel too, where the board has room for that.
    pub fn centre(&self, point: Point) -> (f64, f64) {
        let (x, y) = self.size.to_top_left(point);
        let half = if self.cell < 8.0 { self.cell / 2.0 } else { (self.cell / 2.0).floor() + 0.5 };
        (self.left + f64::from(x) * self.cell + half, self.top + f64::from(y) * self.cell + half)
    }

    pub fn point_at(&self, x: f64, y: f64) -> Option<Point> {
        let index = |offset: f64| (offset / self.cell).floor() as i64;
        self.size.from_top_left(index(x - self.left), index(y - self.top))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_board_fits_and_a_click_finds_the_point_drawn_there() {
        for game in ["tictactoe", "gomoku", "26x3x3", "3x26x3", "8x8x5", "renju:26x26"] {
            for (width, height) in [(300.0, 300.0), (461.0, 900.0), (2400.0, 1301.0)] {
                let board = Board::new(game.parse().unwrap());
                let scene = Scene { coordinates: true, ..Scene::bare(board) };
                let geometry = Geometry::fit(&scene, width, height);
                let (left, top, across, down) = geometry.outline();
                assert!(left >= 0.0 && top >= 0.0 && left + across <= width, "{game}");
                assert!(top + down <= height, "{game}");
                assert_eq!(geometry.point_at(left + 1.0, top + 1.0), None);
                for point in geometry.size.points() {
                    let (x, y) = geometry.centre(point);
                    assert_eq!(geometry.point_at(x, y), Some(point));
                }
            }
        }
    }
}
