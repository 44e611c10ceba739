//! Proofs of a position's result, which the plain rules can check with no search.
//!
//! A win is proven by the winner's strategy, and a draw by a strategy for each side that does not
//! lose. A strategy advises a move wherever its side has the turn, whatever the other has played.

mod check;
mod text;

pub use check::Flaw;
pub use text::ProofError;

use crate::{Direction, Game, Key, Move, Outcome, Point, Rules, Side, Symmetry};

/// A position's result, with the strategies that force it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof {
    /// The position.
    pub start: Situation,
    /// What best play leads to.
    pub result: Outcome,
    /// One for each of [`Proof::goals`].
    pub strategies: Vec<Strategy>,
}

impl Proof {
    /// What must be shown of whom.
    pub fn goals(result: Outcome) -> Vec<(Side, Goal)> {
        match result {
            Outcome::Win(side) => vec![(side, Goal::Win)],
            Outcome::Draw => Side::BOTH.map(|side| (side, Goal::Hold)).into(),
        }
    }
}

/// What a strategy achieves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Goal {
    /// A win.
    Win,
    /// A win or a draw.
    Hold,
}

/// How one side reaches its goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Strategy {
    /// The side.
    pub side: Side,
    /// The goal.
    pub goal: Goal,
    /// Each piece serves its position in every orientation.
    pub advice: Vec<(Situation, Advice)>,
}

impl Strategy {
    /// Whether the goal is plainly reached: the game has ended so, or the side completes a line
    /// now, or it need only hold and the other side has no line left.
    pub fn needs_no_advice(&self, game: &Game) -> bool {
        match game.outcome() {
            Some(Outcome::Win(winner)) => winner == self.side,
            Some(Outcome::Draw) => self.goal == Goal::Hold,
            None if game.to_move() == self.side => {
                let wins = |point| game.board().wins_at(point, self.side);
                game.board().empty_points().any(wins)
            }
            None => self.goal == Goal::Hold && open_lines(game, !self.side).is_empty(),
        }
    }

    /// Whether pairs can serve it. They only block, and a side with fouls may be unable to.
    pub fn may_pair(&self, rules: Rules) -> bool {
        self.goal == Goal::Hold && !rules.has_fouls(self.side)
    }
}

/// What to do in one position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Advice {
    /// With the turn: play this.
    Play(Move),
    /// Without it: answer a stone on either point of a pair with the other. No two pairs share a
    /// point, and every line that the other side can still complete holds one.
    Pair(Vec<[Point; 2]>),
}

/// All of a game that bears on its future.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Situation {
    /// The game.
    pub rules: Rules,
    /// The stones and the side to move.
    pub fen: String,
    /// Whether the last move was a pass, so that another would end the game.
    pub after_pass: bool,
}

impl Situation {
    /// That of a game.
    pub fn of(game: &Game) -> Situation {
        Situation { rules: game.rules(), fen: game.fen(), after_pass: is_after_pass(game) }
    }

    /// What is the same in every orientation, and the symmetry that turns the game to that.
    pub fn key(game: &Game) -> ((Key, bool), Symmetry) {
        let (key, symmetry) = game.canonical();
        ((key, is_after_pass(game)), symmetry)
    }

    /// A game that stands so.
    pub fn game(&self) -> Result<Game, String> {
        let game = Game::from_fen(self.rules, &self.fen).map_err(|error| error.to_string())?;
        if !self.after_pass {
            return Ok(game);
        }
        let before = Game::from_board(game.board().clone(), !game.to_move());
        let mut game = before.map_err(|error| error.to_string())?;
        game.play(Move::Pass).map_err(|error| error.to_string())?;
        Ok(game)
    }
}

fn is_after_pass(game: &Game) -> bool {
    game.moves().last() == Some(&Move::Pass)
}

/// Every row of K points that holds no enemy of `side`. Under all rules, a win needs one.
pub fn open_lines(game: &Game, side: Side) -> Vec<Vec<Point>> {
    let size = game.rules().size();
    let is_open = |point: &Point| game.board().get(*point) != Some(!side);
    let mut lines = Vec::new();
    for start in size.points() {
        for direction in Direction::ALL {
            let points = (0..game.rules().k() as i32)
                .map(|steps| size.offset(start, direction, steps).filter(is_open));
            lines.extend(points.collect::<Option<Vec<Point>>>());
        }
    }
    lines
}
