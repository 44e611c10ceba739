//! Threats by the names that players give them.
//!
//! The names are those of five in a row. With another K, a "four" is a line one stone short of
//! winning and a "three" is one that is two short.

use crate::{Board, Direction, Point, Side};

/// The strongest thing that one stone makes, weakest first.
///
/// ```
/// # use lianzhu_rules::Threat;
/// assert!(Threat::OpenThree < Threat::FourThree);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Threat {
    /// A line that can become an open four.
    OpenThree,
    /// A line with one winning point.
    Four,
    /// Two open threes.
    DoubleThree,
    /// A four and an open three.
    FourThree,
    /// Two fours.
    DoubleFour,
    /// An unbroken line that wins at either end.
    OpenFour,
    /// A winning line.
    Five,
}

/// The fours that one stone is part of along one line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fours {
    None,
    One,
    /// One four with two winning points.
    Open,
    /// Two fours that share the line, such as `X.XXX.X`.
    Two,
}

impl Fours {
    pub fn count(self) -> usize {
        match self {
            Fours::None => 0,
            Fours::One | Fours::Open => 1,
            Fours::Two => 2,
        }
    }
}

impl Board {
    /// What a stone of `side` on the empty `point` would make. A foul makes nothing.
    ///
    /// ```
    /// # use lianzhu_rules::{Game, Rules, Side, Threat};
    /// let game = Game::from_text(Rules::GOMOKU, "h8 a1 i8 a2").unwrap();
    /// let threat = game.board().threat("j8".parse().unwrap(), Side::Black);
    /// assert_eq!(threat, Some(Threat::OpenThree));
    /// ```
    pub fn threat(&self, point: Point, side: Side) -> Option<Threat> {
        if self.wins_at(point, side) {
            return Some(Threat::Five);
        }
        if self.is_forbidden(point, side) {
            return None;
        }
        self.clone().with_stone(point, side, |board| {
            let fours = Direction::ALL.map(|direction| board.fours(point, side, direction));
            if fours.contains(&Fours::Open) {
                return Some(Threat::OpenFour);
            }
            let threes = (Direction::ALL.into_iter().zip(fours))
                .filter(|&(direction, four)| {
                    four == Fours::None && board.has_real_three(point, side, direction)
                })
                .count();
            match (fours.iter().map(|four| four.count()).sum(), threes) {
                (0, 0) => None,
                (0, 1) => Some(Threat::OpenThree),
                (0, _) => Some(Threat::DoubleThree),
                (1, 0) => Some(Threat::Four),
                (1, _) => Some(Threat::FourThree),
                _ => Some(Threat::DoubleFour),
            }
        })
    }

    /// The fours along `direction` that the stone on `point` is part of. Only the two points that
    /// touch its run can complete a line through it.
    pub(crate) fn fours(&self, point: Point, side: Side, direction: Direction) -> Fours {
        let run = self.run(point, side, direction);
        let wins = |steps| {
            self.empty_along(point, direction, steps)
                .is_some_and(|end| self.winning_run(end, side, direction).is_some())
        };
        match (wins(run.first - 1), wins(run.last + 1)) {
            (false, false) => Fours::None,
            (true, true) if run.len() + 1 == self.rules().k() => Fours::Open,
            (true, true) => Fours::Two,
            _ => Fours::One,
        }
    }

    /// The points that would turn the stone on `point` into an open four along `direction`.
    pub(crate) fn open_four_points(
        &mut self,
        point: Point,
        side: Side,
        direction: Direction,
    ) -> [Option<Point>; 2] {
        let run = self.run(point, side, direction);
        [run.first - 1, run.last + 1].map(|steps| {
            self.empty_along(point, direction, steps).filter(|&next| {
                self.with_stone(next, side, |board| {
                    board.fours(point, side, direction) == Fours::Open
                })
            })
        })
    }

    /// Whether the stone on `point` is part of a three that can really become an open four. For a
    /// side with fouls, the point that does so must be neither a five nor a foul.
    pub(crate) fn has_real_three(
        &mut self,
        point: Point,
        side: Side,
        direction: Direction,
    ) -> bool {
        self.open_four_points(point, side, direction).into_iter().flatten().any(|next| {
            !self.rules().has_fouls(side)
                || (!self.wins_at(next, side) && self.foul_in_place(next).is_none())
        })
    }
}
