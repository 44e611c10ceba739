//! Rotating, mirroring and shifting a whole tree.

use std::collections::HashMap;
use std::sync::Arc;

use super::{GameTree, RuleChangeError};
use crate::{Board, Game, Move, Point, Size, Symmetry};

/// A way to move every stone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transform {
    /// A quarter turn clockwise.
    RotateRight,
    /// A quarter turn anticlockwise.
    RotateLeft,
    /// Left and right change places.
    MirrorLeftRight,
    /// Top and bottom change places.
    MirrorTopBottom,
    /// Every stone moves alike.
    Shift {
        /// Columns to the right, or to the left if negative.
        right: i8,
        /// Rows up, or down if negative.
        up: i8,
    },
}

/// Why a tree cannot be transformed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TransformError {
    /// A quarter turn would change the board's shape.
    #[error("only a square board can be rotated")]
    NotSquare,
    /// The stone, label or mark on this point would be lost.
    #[error("{0} would leave the board")]
    OffBoard(Point),
    /// An edge decided whether a move was a foul, so that the game would now end sooner.
    #[error(transparent)]
    Illegal(#[from] RuleChangeError),
    /// The first stones would leave the squares that the opening rule gives them.
    #[error("the opening rule does not allow the stones there")]
    OpeningRule,
}

impl Transform {
    /// The transform that undoes this one.
    pub fn inverse(self) -> Transform {
        match self {
            Transform::RotateRight => Transform::RotateLeft,
            Transform::RotateLeft => Transform::RotateRight,
            Transform::MirrorLeftRight | Transform::MirrorTopBottom => self,
            Transform::Shift { right, up } => {
                Transform::Shift { right: right.saturating_neg(), up: up.saturating_neg() }
            }
        }
    }

    /// The column and row that a point goes to, which a shift may put off the board.
    fn apply(self, size: Size, point: Point) -> [i32; 2] {
        let [col, row] = [point.col, point.row].map(i32::from);
        let mirrored_col = i32::from(size.width) - 1 - col;
        let mirrored_row = i32::from(size.height) - 1 - row;
        match self {
            Transform::RotateRight => [row, mirrored_col],
            Transform::RotateLeft => [mirrored_row, col],
            Transform::MirrorLeftRight => [mirrored_col, row],
            Transform::MirrorTopBottom => [col, mirrored_row],
            Transform::Shift { right, up } => [col + i32::from(right), row + i32::from(up)],
        }
    }

    /// A point that leaves the board comes in at the other side, so that the inverse restores it.
    fn wrapped(self, size: Size, point: Point) -> Point {
        let [col, row] = self.apply(size, point);
        let wrap = |line: i32, side: u8| line.rem_euclid(side.into()) as u8;
        Point::new(wrap(col, size.width), wrap(row, size.height))
    }
}

impl GameTree {
    /// Moves every stone, label, mark and offer, or changes nothing. Nodes keep their ids. Removed
    /// nodes move too, but are not checked: put them back only where the tree stood with them.
    ///
    /// ```
    /// # use lianzhu_rules::{Game, GameTree, Rules, Transform};
    /// let mut tree = GameTree::from_game(&Game::from_text(Rules::GOMOKU, "h8 h9").unwrap());
    /// tree.transform(Transform::RotateRight).unwrap();
    /// assert_eq!(tree.main_game(), Game::from_text(Rules::GOMOKU, "h8 i8").unwrap());
    /// assert!(tree.transform(Transform::Shift { right: 7, up: 0 }).is_err());
    /// ```
    pub fn transform(&mut self, transform: Transform) -> Result<(), TransformError> {
        let size = self.rules().size();
        let is_turn = matches!(transform, Transform::RotateRight | Transform::RotateLeft);
        if is_turn && size.width != size.height {
            return Err(TransformError::NotSquare);
        }
        let mut moved = self.moved(|point| transform.wrapped(size, point));
        if let Transform::Shift { .. } = transform {
            let leaves = |point: Point| {
                let Point { col, row } = transform.wrapped(size, point);
                transform.apply(size, point) != [col, row].map(i32::from)
            };
            if let Some(point) = self.find_point(leaves) {
                return Err(TransformError::OffBoard(point));
            }
            moved.set_rules(self.rules())?;
            if self.check_opening().is_ok() && moved.check_opening().is_err() {
                return Err(TransformError::OpeningRule);
            }
        }
        *self = moved;
        Ok(())
    }

    /// The same tree in another orientation, with the same ids.
    pub fn reoriented(&self, symmetry: Symmetry) -> GameTree {
        self.moved(|point| symmetry.apply(self.rules().size(), point))
    }

    fn moved(&self, to: impl Fn(Point) -> Point) -> GameTree {
        let size = self.rules().size();
        let mut board = Board::new(self.rules());
        for (point, side) in self.start.board().stones() {
            board.set(to(point), Some(side));
        }
        let mut moved = self.clone();
        moved.start = Game::set_up(board, self.start.to_move()).into();
        for node in &mut moved.nodes {
            if let Some(Move::Place(point)) = &mut node.played {
                *point = to(*point);
            }
        }
        // Notes that nodes shared are moved once, and shared again.
        let mut images = HashMap::new();
        for notes in moved.notes.iter_mut().flatten() {
            let image = images.entry(Arc::as_ptr(notes));
            *notes = Arc::clone(image.or_insert_with(|| notes.moved(size, &to).into()));
        }
        moved
    }

    /// A point that has a stone or a note somewhere in the tree, and passes a test.
    fn find_point(&self, test: impl Fn(Point) -> bool) -> Option<Point> {
        let set_up = self.start.board().stones().map(|(point, _)| point);
        let played = self.nodes().filter_map(|node| self.move_at(node)?.point());
        let noted = self.nodes().flat_map(|node| {
            let mut points = Vec::new();
            self.notes(node).moved(self.rules().size(), |point| {
                points.push(point);
                point
            });
            points
        });
        set_up.chain(played).chain(noted).find(|&point| test(point))
    }
}
