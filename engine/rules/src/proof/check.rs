//! Plays every strategy of a proof against every legal move.

use std::collections::{HashMap, HashSet};

use super::{Advice, Goal, Proof, Situation, Strategy, open_lines};
use crate::{Game, Key, Move, Point, Side, Symmetry};

/// The first thing wrong with a proof.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    /// The result needs a strategy that is not there.
    #[error("there is no strategy for {} to {}", .0.letter(), .1)]
    NoStrategy(Side, Goal),
    /// It would go unchecked.
    #[error("it has a strategy that its result does not need, or has one twice")]
    SpareStrategy,
    /// A position cannot be set up.
    #[error("'{0}' is not a position: {1}")]
    Position(String, String),
    /// One position has two pieces of advice.
    #[error("'{0}' is advised twice, perhaps in another orientation")]
    Repeated(String),
    /// A strategy fails.
    #[error("the strategy for {} fails {}, at '{fen}': {cause}", side.letter(), after(moves))]
    Fails {
        /// Whose it is.
        side: Side,
        /// The play that leads to the failure.
        moves: Vec<Move>,
        /// The position there.
        fen: String,
        /// What is wrong there.
        cause: String,
    },
}

fn after(moves: &[Move]) -> String {
    match moves {
        [] => "at once".to_owned(),
        _ => format!("after {}", words(moves)),
    }
}

fn words(items: &[impl ToString]) -> String {
    items.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

impl Proof {
    /// Checks the proof, and returns the number of positions that it passes through.
    pub fn check(&self) -> Result<usize, Flaw> {
        let start = game_of(&self.start)?;
        let mut positions = 0;
        for (side, goal) in Proof::goals(self.result) {
            let is_it = |strategy: &&Strategy| strategy.side == side && strategy.goal == goal;
            let strategy =
                self.strategies.iter().find(is_it).ok_or(Flaw::NoStrategy(side, goal))?;
            let mut checker = Checker { strategy, advice: index(strategy)?, sound: HashSet::new() };
            let mut game = start.clone();
            checker.check(&mut game).map_err(|cause| {
                let moves = game.moves()[start.moves().len()..].to_vec();
                Flaw::Fails { side, moves, fen: game.fen(), cause }
            })?;
            positions += checker.sound.len();
        }
        if self.strategies.len() > Proof::goals(self.result).len() {
            return Err(Flaw::SpareStrategy);
        }
        Ok(positions)
    }
}

fn game_of(situation: &Situation) -> Result<Game, Flaw> {
    situation.game().map_err(|cause| Flaw::Position(situation.fen.clone(), cause))
}

/// The advice by its position's key, with the symmetry that turns it to the key's orientation.
type Index<'a> = HashMap<(Key, bool), (&'a Advice, Symmetry)>;

fn index(strategy: &Strategy) -> Result<Index<'_>, Flaw> {
    let mut index = HashMap::new();
    for (situation, advice) in &strategy.advice {
        let (key, symmetry) = Situation::key(&game_of(situation)?);
        if index.insert(key, (advice, symmetry)).is_some() {
            return Err(Flaw::Repeated(situation.fen.clone()));
        }
    }
    Ok(index)
}

struct Checker<'a> {
    strategy: &'a Strategy,
    advice: Index<'a>,
    /// The positions from which the strategy has been seen to reach its goal.
    sound: HashSet<(Key, bool)>,
}

impl Checker<'_> {
    /// After an error, the game stands where the strategy fails.
    fn check(&mut self, game: &mut Game) -> Result<(), String> {
        if self.strategy.needs_no_advice(game) {
            return Ok(());
        }
        if game.is_over() {
            return Err(format!("the game is over, and it did not {}", self.strategy.goal));
        }
        let (key, symmetry) = Situation::key(game);
        if self.sound.contains(&key) {
            return Ok(());
        }
        let has_turn = game.to_move() == self.strategy.side;
        let moves = match (has_turn, self.advice_for(game, &key, symmetry)?) {
            (true, Some(Advice::Play(next))) => vec![next],
            (true, _) => return Err("no move is advised".to_owned()),
            (false, Some(Advice::Pair(pairs))) => {
                self.check_pairs(game, &pairs)?;
                Vec::new()
            }
            (false, Some(Advice::Play(_))) => return Err("it advises the other side".to_owned()),
            (false, None) => {
                let points = game.legal_points().into_iter().map(Move::from);
                points.chain(game.can_pass().then_some(Move::Pass)).collect()
            }
        };
        for next in moves {
            game.play(next).map_err(|illegal| illegal.to_string())?;
            self.check(game)?;
            game.undo();
        }
        self.sound.insert(key);
        Ok(())
    }

    /// The advice in the game's own orientation.
    fn advice_for(
        &self,
        game: &Game,
        key: &(Key, bool),
        symmetry: Symmetry,
    ) -> Result<Option<Advice>, String> {
        let Some(&(advice, written)) = self.advice.get(key) else { return Ok(None) };
        let size = game.rules().size();
        let turn = |point: Point| match size.contains(point) {
            true => Ok(symmetry.inverse().apply(size, written.apply(size, point))),
            false => Err(format!("{point} is off the board")),
        };
        Ok(Some(match advice {
            Advice::Play(Move::Pass) => Advice::Play(Move::Pass),
            Advice::Play(Move::Place(point)) => Advice::Play(turn(*point)?.into()),
            Advice::Pair(pairs) => {
                let turned = pairs.iter().map(|&[one, other]| Ok([turn(one)?, turn(other)?]));
                Advice::Pair(turned.collect::<Result<_, String>>()?)
            }
        }))
    }

    fn check_pairs(&self, game: &Game, pairs: &[[Point; 2]]) -> Result<(), String> {
        if !self.strategy.may_pair(game.rules()) {
            return Err("pairs serve only a side that need not win, and has no fouls".to_owned());
        }
        let mut paired = HashSet::new();
        for &point in pairs.as_flattened() {
            if game.board().get(point).is_some() {
                return Err(format!("{point} is in a pair, but is taken"));
            }
            if !paired.insert(point) {
                return Err(format!("{point} is paired twice"));
            }
        }
        for line in open_lines(game, game.to_move()) {
            if !pairs.iter().any(|pair| pair.iter().all(|point| line.contains(point))) {
                return Err(format!("the line {} holds no pair", words(&line)));
            }
        }
        Ok(())
    }
}
