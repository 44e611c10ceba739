//! A puzzle's theme and difficulty, from what the prover found and the plain rules.

use lianzhu_rules::{Game, Move, Point, Side, Threat};

use crate::{Puzzle, Theme};

const EASIEST: u32 = 400;
const HARDEST: u32 = 2800;
/// What each of the winner's own choices adds to the difficulty. Forced blocks add nothing, and nor
/// do the last four and the five.
const FOUR: u32 = 170;
const THREE: u32 = 260;
const QUIET_MOVE: u32 = 480;
/// For each first move that makes a threat but is no solution, up to [`MOST_DECOYS`].
const DECOY: u32 = 15;
const MOST_DECOYS: usize = 20;
/// A foul, or the other side's attack, is harder to see than one's own lines.
const INDIRECT: u32 = 250;

/// What was proven.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A win, for which fours are enough.
    Fours,
    /// Any other win.
    Threats,
    /// That every other move loses.
    Defence,
}

/// What the prover knows of a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proven {
    /// A win or a defence.
    pub kind: Kind,
    /// As [`Puzzle::length`].
    pub length: u32,
    /// As [`Puzzle::solutions`], in any order.
    pub solutions: Vec<Point>,
    /// The quickest attack against the longest defence. In a defence it starts with the best of the
    /// moves that fail.
    pub line: Vec<Move>,
}

impl Puzzle {
    /// Gives a proven position its theme and difficulty.
    pub fn new(game: Game, proven: Proven) -> Puzzle {
        let Proven { kind, length, mut solutions, line } = proven;
        let size = game.rules().size();
        solutions.sort_by_key(|&point| size.index(point));
        let winner = if kind == Kind::Defence { !game.to_move() } else { game.to_move() };
        let attack = Attack::along(&game, &line, winner);
        let threat = |point| game.board().threat(point, game.to_move());
        let is_double = |&point: &Point| {
            matches!(
                threat(point),
                Some(Threat::DoubleThree | Threat::FourThree | Threat::DoubleFour)
            )
        };
        let theme = match kind {
            Kind::Defence => Theme::Defence,
            _ if attack.ends_in_foul => Theme::Foul,
            _ if length <= 3 && solutions.iter().all(is_double) => Theme::Double,
            Kind::Fours => Theme::Fours,
            Kind::Threats => Theme::Threes,
        };

        let is_decoy = |point: &Point| !solutions.contains(point) && threat(*point).is_some();
        let decoys = game.board().empty_points().filter(is_decoy).take(MOST_DECOYS).count();
        let indirect = if matches!(theme, Theme::Foul | Theme::Defence) { INDIRECT } else { 0 };
        let difficulty = EASIEST + attack.effort + DECOY * decoys as u32 + indirect;
        Puzzle { game, theme, length, solutions, difficulty: difficulty.min(HARDEST) }
    }
}

/// What the winner does in a line.
struct Attack {
    effort: u32,
    /// Whether the last four had one answer, which was forbidden.
    ends_in_foul: bool,
}

impl Attack {
    fn along(start: &Game, line: &[Move], winner: Side) -> Attack {
        let mut attack = Attack { effort: 0, ends_in_foul: false };
        let mut game = start.clone();
        for (index, &next) in line.iter().enumerate() {
            let board = game.board();
            if game.to_move() != winner {
                let fives = board.winning_points(winner);
                attack.ends_in_foul =
                    matches!(fives[..], [only] if board.is_forbidden(only, !winner));
            } else if let Some(point) = next.point()
                && index + 3 < line.len()
                && board.winning_points(!winner).is_empty()
            {
                attack.effort += match board.threat(point, winner) {
                    None => QUIET_MOVE,
                    Some(Threat::OpenThree | Threat::DoubleThree) => THREE,
                    Some(_) => FOUR,
                };
            }
            if game.play(next).is_err() {
                break;
            }
        }
        attack
    }
}
