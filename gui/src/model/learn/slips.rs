//! A beginner's mistakes. They are too plain to make puzzles, and lead back to a lesson instead.

use std::collections::BTreeSet;

use lianzhu_rules::{Game, Move, Side, Threat};
use serde::{Deserialize, Serialize};

use super::LESSONS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Slip {
    MissedFive,
    LeftFour,
    LeftOpenThree,
}

impl Slip {
    /// The kinds that one side made in a game.
    pub fn all_in(game: &Game, side: Side) -> BTreeSet<Slip> {
        let mut slips = BTreeSet::new();
        let mut position = game.start();
        for &played in game.moves() {
            if position.to_move() == side {
                slips.extend(Slip::of(&position, played));
            }
            position.play(played).ok();
        }
        slips
    }

    /// The number of the lesson that teaches it.
    pub fn lesson(self) -> usize {
        let name = match self {
            Slip::MissedFive => "fives",
            Slip::LeftFour => "fours",
            Slip::LeftOpenThree => "threes",
        };
        LESSONS.iter().position(|lesson| lesson.name == name).expect("the tests open each")
    }

    /// A threat that no move stops is no slip, and nor is a four that puts an open three off.
    fn of(position: &Game, played: Move) -> Option<Slip> {
        let side = position.to_move();
        let after = |next: Move| {
            let mut game = position.clone();
            game.play(next).ok().map(|()| game).filter(|game| !game.is_over())
        };
        let outcome = after(played)?;
        if strongest(position, side) == Some(Threat::Five) {
            return Some(Slip::MissedFive);
        }
        let danger = strongest(position, !side);
        let slip = match danger? {
            Threat::Five => Slip::LeftFour,
            Threat::OpenFour if strongest(&outcome, side) != Some(Threat::Five) => {
                Slip::LeftOpenThree
            }
            _ => return None,
        };
        let is_stopped = |game: &Game| strongest(game, !side) < danger;
        let mut others = position.safe_points().into_iter().filter_map(|point| after(point.into()));
        (!is_stopped(&outcome) && others.any(|game| is_stopped(&game))).then_some(slip)
    }
}

/// The most that a side could make with one stone.
fn strongest(game: &Game, side: Side) -> Option<Threat> {
    game.board().empty_points().filter_map(|point| game.board().threat(point, side)).max()
}

#[cfg(test)]
mod tests {
    use lianzhu_rules::Rules;

    use super::*;

    #[test]
    fn only_what_could_have_been_helped_is_a_slip() {
        for (moves, side, slips) in [
            ("h8 a1 i8 a3 j8 a5 k8 l8 g8", Side::White, &[Slip::LeftOpenThree][..]),
            ("h8 g8 i8 a1 j8 a3 k8 a5 o1 l8", Side::White, &[Slip::LeftFour]),
            ("h8 g8 i8 a1 j8 a3 k8 a5 o1 l8", Side::Black, &[Slip::MissedFive]),
            ("h8 g8 i8 a1 j8 a3 k8 a5 l8", Side::Black, &[]),
            ("h8 a1 i8 a2 o15 a3 j8 a4 a5 k8", Side::White, &[]),
        ] {
            let game = Game::from_text(Rules::GOMOKU, moves).unwrap();
            assert!(Slip::all_in(&game, side).iter().eq(slips), "{moves}");
        }
        let all = [Slip::MissedFive, Slip::LeftFour, Slip::LeftOpenThree];
        assert_eq!(all.map(Slip::lesson), [0, 1, 2]);
    }
}
