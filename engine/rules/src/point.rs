//! Sides, points, moves and board sizes, with their notation.

use std::fmt;
use std::ops::Not;
use std::str::FromStr;

/// A colour of stones, never a person.
///
/// ```
/// # use lianzhu_rules::Side;
/// assert_eq!(!Side::Black, Side::White);
/// assert_eq!((Side::White.index(), Side::White.letter()), (1, 'o'));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Side {
    /// The first player: X, `p1`, and `w` in the protocol's clocks.
    Black,
    /// The second player: O, `p2`, and `b` in the protocol's clocks.
    White,
}

impl Side {
    /// Both sides, in playing order.
    pub const BOTH: [Side; 2] = [Side::Black, Side::White];

    /// 0 for Black and 1 for White, to index a pair.
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The side's letter in a FEN.
    pub const fn letter(self) -> char {
        match self {
            Side::Black => 'x',
            Side::White => 'o',
        }
    }
}

impl Not for Side {
    type Output = Side;

    #[inline]
    fn not(self) -> Side {
        match self {
            Side::Black => Side::White,
            Side::White => Side::Black,
        }
    }
}

/// A point, which parses without a board and is checked against one later.
///
/// ```
/// # use lianzhu_rules::Point;
/// assert_eq!("H8".parse(), Ok(Point::new(7, 7)));
/// assert_eq!(Point::new(1, 0).to_string(), "b1");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point {
    /// The column from the left, counting from 0.
    pub col: u8,
    /// The row from the bottom, counting from 0.
    pub row: u8,
}

impl Point {
    /// The point in a column from the left and a row from the bottom, both counting from 0.
    #[inline]
    pub const fn new(col: u8, row: u8) -> Point {
        Point { col, row }
    }

    /// How many king's moves apart two points are.
    ///
    /// ```
    /// # use lianzhu_rules::Point;
    /// assert_eq!(Point::new(0, 0).distance(Point::new(2, 3)), 3);
    /// ```
    #[inline]
    pub fn distance(self, other: Point) -> u8 {
        self.col.abs_diff(other.col).max(self.row.abs_diff(other.row))
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = char::from(b'a'.saturating_add(self.col));
        f.pad(&format!("{letter}{}", u16::from(self.row) + 1))
    }
}

/// Text that names no point on any board.
///
/// ```
/// # use lianzhu_rules::{Point, PointError};
/// assert_eq!("h27".parse::<Point>(), Err(PointError("h27".to_owned())));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("'{0}' is not a point: expected a column letter and a row from 1 to 26, such as b2")]
pub struct PointError(pub String);

impl FromStr for Point {
    type Err = PointError;

    fn from_str(text: &str) -> Result<Point, PointError> {
        let digit = |byte: &u8| byte - b'0';
        let (letter, row) = match text.as_bytes() {
            [letter, ones @ b'1'..=b'9'] => (letter, digit(ones)),
            [letter, tens @ b'1'..=b'2', ones @ b'0'..=b'9'] => {
                (letter, digit(tens) * 10 + digit(ones))
            }
            _ => return Err(PointError(text.to_owned())),
        };
        if !letter.is_ascii_alphabetic() || row > Size::MAX_SIDE {
            return Err(PointError(text.to_owned()));
        }
        Ok(Point::new(letter.to_ascii_lowercase() - b'a', row - 1))
    }
}

/// What a side does with its turn.
///
/// ```
/// # use lianzhu_rules::{Move, Point};
/// assert_eq!("PASS".parse(), Ok(Move::Pass));
/// assert_eq!("b1".parse::<Move>().unwrap().point(), Some(Point::new(1, 0)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Move {
    /// A stone on a point.
    Place(Point),
    /// No stone. Only renju allows it.
    Pass,
}

impl Move {
    /// The point played, unless the move is a pass.
    #[inline]
    pub const fn point(self) -> Option<Point> {
        match self {
            Move::Place(point) => Some(point),
            Move::Pass => None,
        }
    }
}

impl From<Point> for Move {
    fn from(point: Point) -> Move {
        Move::Place(point)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Place(point) => point.fmt(f),
            Move::Pass => f.pad("pass"),
        }
    }
}

impl FromStr for Move {
    type Err = PointError;

    fn from_str(text: &str) -> Result<Move, PointError> {
        if text.eq_ignore_ascii_case("pass") {
            Ok(Move::Pass)
        } else {
            text.parse().map(Move::Place)
        }
    }
}

/// One of the four ways that a line can run.
///
/// ```
/// # use lianzhu_rules::Direction;
/// assert_eq!(Direction::Falling.step(), (1, -1));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Left to right.
    Row,
    /// Bottom to top.
    Column,
    /// Bottom left to top right.
    Rising,
    /// Top left to bottom right.
    Falling,
}

impl Direction {
    /// All four.
    pub const ALL: [Direction; 4] =
        [Direction::Row, Direction::Column, Direction::Rising, Direction::Falling];

    /// One step, as columns to the right and rows up.
    #[inline]
    pub const fn step(self) -> (i32, i32) {
        match self {
            Direction::Row => (1, 0),
            Direction::Column => (0, 1),
            Direction::Rising => (1, 1),
            Direction::Falling => (1, -1),
        }
    }
}

/// The width and height of a board.
///
/// ```
/// # use lianzhu_rules::{Point, Size};
/// let size = Size::new(6, 5);
/// assert_eq!((size.area(), size.to_string().as_str()), (30, "6x5"));
/// assert!(!size.contains(Point::new(0, 5)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    /// The number of columns.
    pub width: u8,
    /// The number of rows.
    pub height: u8,
}

impl Size {
    /// The shortest side that a board may have.
    pub const MIN_SIDE: u8 = 3;
    /// The longest side that a board may have: one column for each letter.
    pub const MAX_SIDE: u8 = 26;

    /// A board of `width` columns and `height` rows.
    pub const fn new(width: u8, height: u8) -> Size {
        Size { width, height }
    }

    /// The number of points.
    #[inline]
    pub const fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    /// Whether the point lies on the board.
    #[inline]
    pub const fn contains(self, point: Point) -> bool {
        point.col < self.width && point.row < self.height
    }

    /// The centre, or the point just right of and below it where a side is even.
    ///
    /// ```
    /// # use lianzhu_rules::Size;
    /// assert_eq!(Size::new(20, 20).centre().to_string(), "k10");
    /// ```
    pub const fn centre(self) -> Point {
        Point::new(self.width / 2, (self.height - 1) / 2)
    }

    /// A point's place in reading order: the top row first, left to right.
    ///
    /// ```
    /// # use lianzhu_rules::Size;
    /// let size = Size::new(3, 3);
    /// assert_eq!(size.index("a1".parse().unwrap()), 6);
    /// assert_eq!(size.point(6).to_string(), "a1");
    /// ```
    #[inline]
    pub const fn index(self, point: Point) -> usize {
        (self.height - 1 - point.row) as usize * self.width as usize + point.col as usize
    }

    /// The point at a place in reading order.
    #[inline]
    pub const fn point(self, index: usize) -> Point {
        let width = self.width as usize;
        Point::new((index % width) as u8, self.height - 1 - (index / width) as u8)
    }

    /// Every point, in reading order.
    ///
    /// ```
    /// # use lianzhu_rules::Size;
    /// assert_eq!(Size::new(3, 3).points().nth(1).unwrap().to_string(), "b3");
    /// ```
    pub fn points(self) -> impl Iterator<Item = Point> + Clone {
        (0..self.height)
            .rev()
            .flat_map(move |row| (0..self.width).map(move |col| Point::new(col, row)))
    }

    /// The point `x` columns from the left and `y` rows from the top, counting from 0, as SGF and
    /// the Gomocup protocol give it.
    ///
    /// ```
    /// # use lianzhu_rules::Size;
    /// let size = Size::new(15, 15);
    /// let point = size.from_top_left(1, 0).unwrap();
    /// assert_eq!((point.to_string().as_str(), size.to_top_left(point)), ("b15", (1, 0)));
    /// ```
    pub fn from_top_left(self, x: i64, y: i64) -> Option<Point> {
        let (col, y) = (u8::try_from(x).ok()?, u8::try_from(y).ok()?);
        (col < self.width && y < self.height).then(|| Point::new(col, self.height - 1 - y))
    }

    /// The inverse of [`Size::from_top_left`], for a point on the board.
    pub const fn to_top_left(self, point: Point) -> (u8, u8) {
        (point.col, self.height - 1 - point.row)
    }

    /// The point `steps` along a direction (backwards if negative), if it is on the board.
    ///
    /// ```
    /// # use lianzhu_rules::{Direction, Point, Size};
    /// let along = |steps| Size::new(3, 3).offset(Point::new(0, 0), Direction::Rising, steps);
    /// assert_eq!((along(2), along(3)), (Some(Point::new(2, 2)), None));
    /// ```
    #[inline]
    pub fn offset(self, point: Point, direction: Direction, steps: i32) -> Option<Point> {
        let (right, up) = direction.step();
        let col = u8::try_from(i32::from(point.col) + right * steps).ok()?;
        let row = u8::try_from(i32::from(point.row) + up * steps).ok()?;
        Some(Point::new(col, row)).filter(|&point| self.contains(point))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}
