//! Renju's forbidden points for Black.

use crate::{Board, Direction, Point, Side};

/// Why a point is forbidden to Black.
///
/// ```
/// # use lianzhu_rules::Foul;
/// assert_eq!(Foul::DoubleThree.to_string(), "double three");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
pub enum Foul {
    /// Six or more in a row.
    #[strum(to_string = "overline")]
    Overline,
    /// Two fours at once.
    #[strum(to_string = "double four")]
    DoubleFour,
    /// Two threes at once, each of which could really become an open four.
    #[strum(to_string = "double three")]
    DoubleThree,
}

impl Board {
    /// The foul that a Black stone on `point` would be. There are none outside renju, and none on
    /// a point that is taken or off the board.
    ///
    /// ```
    /// # use lianzhu_rules::{Foul, Game, Rules};
    /// let game = Game::from_text(Rules::RENJU, "h8 a1 i8 a3 j9 a5 j10 a7").unwrap();
    /// assert_eq!(game.board().foul("j8".parse().unwrap()), Some(Foul::DoubleThree));
    /// ```
    pub fn foul(&self, point: Point) -> Option<Foul> {
        let playable = self.size().contains(point) && self.get(point).is_none();
        if playable && self.rules().has_fouls(Side::Black) {
            self.clone().foul_in_place(point)
        } else {
            None
        }
    }

    /// Whether `side` would lose by playing on `point`.
    ///
    /// ```
    /// # use lianzhu_rules::{Game, Rules, Side};
    /// let game = Game::from_text(Rules::RENJU, "h8 a1 i8 a3 j9 a5 j10 a7").unwrap();
    /// let forbidden = |side| game.board().is_forbidden("j8".parse().unwrap(), side);
    /// assert_eq!(Side::BOTH.map(forbidden), [true, false]);
    /// ```
    pub fn is_forbidden(&self, point: Point, side: Side) -> bool {
        self.rules().has_fouls(side) && self.foul(point).is_some()
    }

    /// Every point forbidden to Black, in reading order.
    ///
    /// ```
    /// # use lianzhu_rules::{Game, Rules};
    /// let game = Game::from_text(Rules::RENJU, "h8 a1 i8 a3 j9 a5 j10 a7").unwrap();
    /// assert_eq!(game.board().forbidden_points(), ["j8".parse().unwrap()]);
    /// ```
    pub fn forbidden_points(&self) -> Vec<Point> {
        if !self.rules().has_fouls(Side::Black) {
            return Vec::new();
        }
        let mut board = self.clone();
        self.empty_points().filter(|&point| board.foul_in_place(point).is_some()).collect()
    }

    /// [`Board::foul`] for an empty point of a renju board, which it leaves as it found it.
    pub(crate) fn foul_in_place(&mut self, point: Point) -> Option<Foul> {
        const BLACK: Side = Side::Black;
        let directions = || Direction::ALL.into_iter();
        if self.wins_at(point, BLACK) {
            return None;
        }
        if directions().any(|direction| self.run(point, BLACK, direction).len() > self.rules().k())
        {
            return Some(Foul::Overline);
        }
        self.with_stone(point, BLACK, |board| {
            if directions()
                .map(|direction| board.fours(point, BLACK, direction).count())
                .sum::<usize>()
                > 1
            {
                return Some(Foul::DoubleFour);
            }
            // Whether a three is real depends on further fouls, so count the apparent ones first.
            let apparent = directions()
                .filter(|&direction| board.open_four_points(point, BLACK, direction) != [None; 2]);
            if apparent.count() < 2 {
                return None;
            }
            let real =
                directions().filter(|&direction| board.has_real_three(point, BLACK, direction));
            (real.take(2).count() == 2).then_some(Foul::DoubleThree)
        })
    }
}
