//! Stones on a board, and the lines that they make.

use std::fmt;

use crate::{Direction, Point, Rules, Side, Size};

/// Stones under a rule set, with no history and no side to move.
///
/// ```
/// # use lianzhu_rules::{Board, Point, Rules, Side};
/// let mut board = Board::new(Rules::TICTACTOE);
/// board.set(Point::new(1, 1), Some(Side::White));
/// assert_eq!(board.get(Point::new(1, 1)), Some(Side::White));
/// assert_eq!((board.stones().count(), board.empty_points().count()), (1, 8));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    rules: Rules,
    /// In reading order.
    cells: Vec<Option<Side>>,
}

/// An unbroken run of one side's stones, measured in steps from a point inside it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Run {
    pub first: i32,
    pub last: i32,
}

impl Run {
    pub fn len(self) -> usize {
        (self.last - self.first + 1) as usize
    }
}

impl Board {
    /// An empty board.
    pub fn new(rules: Rules) -> Board {
        Board { rules, cells: vec![None; rules.size().area()] }
    }

    /// The rule set.
    #[inline]
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The board's size.
    #[inline]
    pub fn size(&self) -> Size {
        self.rules.size()
    }

    /// The stone on a point; `None` if it is empty or off the board.
    #[inline]
    pub fn get(&self, point: Point) -> Option<Side> {
        if self.size().contains(point) { self.cells[self.size().index(point)] } else { None }
    }

    /// Puts a stone on a point, or clears it.
    ///
    /// # Panics
    /// If the point is off the board.
    #[inline]
    pub fn set(&mut self, point: Point, stone: Option<Side>) {
        assert!(self.size().contains(point), "{point} is off the board");
        let index = self.size().index(point);
        self.cells[index] = stone;
    }

    /// Every stone, in reading order.
    pub fn stones(&self) -> impl Iterator<Item = (Point, Side)> + '_ {
        self.size().points().zip(&self.cells).filter_map(|(point, &stone)| Some((point, stone?)))
    }

    /// Every empty point, in reading order.
    pub fn empty_points(&self) -> impl Iterator<Item = Point> + '_ {
        self.size()
            .points()
            .zip(&self.cells)
            .filter(|(_, stone)| stone.is_none())
            .map(|(point, _)| point)
    }

    /// Whether a stone of `side` on `point` would be part of a winning line.
    ///
    /// ```
    /// # use lianzhu_rules::{Game, Rules, Side};
    /// let game = Game::from_text(Rules::TICTACTOE, "a1 b1 a2 b2").unwrap();
    /// assert!(game.board().wins_at("b3".parse().unwrap(), Side::White));
    /// ```
    pub fn wins_at(&self, point: Point, side: Side) -> bool {
        Direction::ALL
            .into_iter()
            .any(|direction| self.winning_run(point, side, direction).is_some())
    }

    /// The winning line that a stone of `side` on `point` would be part of, from end to end.
    ///
    /// ```
    /// # use lianzhu_rules::{Game, Point, Rules, Side};
    /// let game = Game::from_text(Rules::TICTACTOE, "a1 b1 a2 b2").unwrap();
    /// let line = game.board().winning_line(Point::new(0, 2), Side::Black);
    /// assert_eq!(line.unwrap(), [0, 1, 2].map(|row| Point::new(0, row)));
    /// ```
    pub fn winning_line(&self, point: Point, side: Side) -> Option<Vec<Point>> {
        Direction::ALL.into_iter().find_map(|direction| {
            let run = self.winning_run(point, side, direction)?;
            (run.first..=run.last)
                .map(|steps| self.size().offset(point, direction, steps))
                .collect()
        })
    }

    /// The empty points on which `side` would win at once, in reading order.
    ///
    /// ```
    /// # use lianzhu_rules::{Game, Rules, Side};
    /// let game = Game::from_text(Rules::TICTACTOE, "a1 b1 a2 b2").unwrap();
    /// assert_eq!(game.board().winning_points(Side::Black), ["a3".parse().unwrap()]);
    /// ```
    pub fn winning_points(&self, side: Side) -> Vec<Point> {
        self.empty_points().filter(|&point| self.wins_at(point, side)).collect()
    }

    pub(crate) fn winning_run(
        &self,
        point: Point,
        side: Side,
        direction: Direction,
    ) -> Option<Run> {
        let run = self.run(point, side, direction);
        let enemy_at = |steps| self.stone_along(point, direction, steps) == Some(!side);
        let enclosed = enemy_at(run.first - 1) && enemy_at(run.last + 1);
        self.rules.run_wins(side, run.len(), enclosed).then_some(run)
    }

    /// The run that a stone of `side` on `point` would be part of.
    pub(crate) fn run(&self, point: Point, side: Side, direction: Direction) -> Run {
        let reach = |sign: i32| {
            (1..).take_while(|n| self.stone_along(point, direction, sign * n) == Some(side)).count()
                as i32
        };
        Run { first: -reach(-1), last: reach(1) }
    }

    /// The point some steps along a line, if it is on the board and empty.
    pub(crate) fn empty_along(
        &self,
        point: Point,
        direction: Direction,
        steps: i32,
    ) -> Option<Point> {
        self.size().offset(point, direction, steps).filter(|&point| self.get(point).is_none())
    }

    /// Asks a question of the board with one more stone on it.
    pub(crate) fn with_stone<T>(
        &mut self,
        point: Point,
        side: Side,
        ask: impl FnOnce(&mut Board) -> T,
    ) -> T {
        let before = self.get(point);
        self.set(point, Some(side));
        let answer = ask(self);
        self.set(point, before);
        answer
    }

    fn stone_along(&self, point: Point, direction: Direction, steps: i32) -> Option<Side> {
        self.get(self.size().offset(point, direction, steps)?)
    }
}

/// The board as a diagram with coordinates, without a final line break.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.size();
        for row in (0..size.height).rev() {
            write!(f, "{:>2}", row + 1)?;
            for col in 0..size.width {
                let stone = self.get(Point::new(col, row));
                write!(f, " {}", stone.map_or('.', |side| side.letter().to_ascii_uppercase()))?;
            }
            writeln!(f)?;
        }
        write!(f, "  ")?;
        (0..size.width).try_for_each(|col| write!(f, " {}", char::from(b'a' + col)))
    }
}
