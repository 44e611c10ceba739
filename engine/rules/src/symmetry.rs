//! The reflections and rotations of a board, and positions that differ by nothing else.

use crate::{Game, Point, Side, Size};

/// A reflection or rotation that maps a board onto itself.
///
/// ```
/// # use lianzhu_rules::{Point, Size, Symmetry};
/// let (size, point) = (Size::new(15, 15), Point::new(1, 0));
/// assert_eq!(Symmetry::all(size).count(), 8);
/// for symmetry in Symmetry::all(size) {
///     assert_eq!(symmetry.inverse().apply(size, symmetry.apply(size, point)), point);
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Symmetry(u8);

/// The steps that make a symmetry, as its bits, in the order that they are taken.
const FLIP_COLUMNS: u8 = 1;
const FLIP_ROWS: u8 = 2;
const TRANSPOSE: u8 = 4;

impl Symmetry {
    /// The eight symmetries of a square or the four of a rectangle, the identity first.
    pub fn all(size: Size) -> impl Iterator<Item = Symmetry> {
        (0..if size.width == size.height { 8 } else { 4 }).map(Symmetry)
    }

    /// Where a point of the board goes.
    #[inline]
    pub fn apply(self, size: Size, Point { col, row }: Point) -> Point {
        let col = if self.0 & FLIP_COLUMNS == 0 { col } else { size.width - 1 - col };
        let row = if self.0 & FLIP_ROWS == 0 { row } else { size.height - 1 - row };
        if self.0 & TRANSPOSE == 0 { Point::new(col, row) } else { Point::new(row, col) }
    }

    /// The symmetry that undoes this one. All but the two quarter turns undo themselves.
    pub fn inverse(self) -> Symmetry {
        let quarter_turn = [TRANSPOSE | FLIP_COLUMNS, TRANSPOSE | FLIP_ROWS].contains(&self.0);
        if quarter_turn { Symmetry(self.0 ^ FLIP_COLUMNS ^ FLIP_ROWS) } else { self }
    }
}

/// Stones and the side to move, whatever their orientation and the order of the moves.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Key(Vec<(Point, Side)>, Side);

impl Game {
    /// The position's key, and the symmetry that turns the board to the key's orientation.
    ///
    /// ```
    /// # use lianzhu_rules::{Game, Rules};
    /// let key = |moves| Game::from_text(Rules::TICTACTOE, moves).unwrap().canonical().0;
    /// assert_eq!(key("a1 b2 b1"), key("c2 b2 c3"));
    /// assert_ne!(key("a1 b2 b1"), key("a1 b1 b2"));
    /// ```
    pub fn canonical(&self) -> (Key, Symmetry) {
        let size = self.rules().size();
        let image = |symmetry: Symmetry| {
            let stones = self.board().stones();
            let mut stones: Vec<_> =
                stones.map(|(at, side)| (symmetry.apply(size, at), side)).collect();
            stones.sort();
            (Key(stones, self.to_move()), symmetry)
        };
        Symmetry::all(size).map(image).min().expect("every board has the identity")
    }
}
