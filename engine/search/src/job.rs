//! One search as an algorithm sees it.

use std::cmp::Reverse;

use lianzhu_rules::{Game, IllegalMove, Move, Point, Score};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use crate::budget::Budget;
use crate::memory::Memory;
use crate::tactics::{safe_moves, sensible_moves};
use crate::{Evaluator, Line, Refusal, Report, Request};

/// The generator behind every random choice. It gives the same numbers on every platform.
pub(crate) type Rng = Xoshiro256PlusPlus;

/// An algorithm. It searches until the budget is spent or nothing is left to find. However small
/// the budget, its report has a line.
pub(crate) type Searcher = fn(&mut Job) -> Result<Report, Refusal>;

pub(crate) struct Job<'a> {
    /// Not over.
    pub game: &'a Game,
    pub request: &'a Request,
    /// The moves to choose among, never none: points in reading order, then any pass.
    pub moves: Vec<Move>,
    pub budget: Budget<'a>,
    pub memory: &'a mut Memory,
    pub threads: usize,
    pub progress: &'a mut dyn FnMut(&Report),
}

/// The sensible moves among those `wanted`, or among all if none are. A foul is left in only where
/// the caller asked for nothing else.
pub(crate) fn root_moves(game: &Game, wanted: &[Move]) -> Result<Vec<Move>, IllegalMove> {
    wanted.iter().try_for_each(|&next| game.check(next))?;
    let mut moves = sensible_moves(game);
    moves.retain(|next| wanted.is_empty() || wanted.contains(next));
    if moves.is_empty() {
        moves.extend(wanted.first());
    }
    Ok(moves)
}

impl<'a> Job<'a> {
    /// Runs one stage of the search on a budget made by [`Budget::stage`].
    pub fn in_stage<T>(&mut self, stage: Budget<'a>, run: impl FnOnce(&mut Job) -> T) -> T {
        let whole = std::mem::replace(&mut self.budget, stage);
        let result = run(self);
        let stage = std::mem::replace(&mut self.budget, whole);
        self.budget.absorb(&stage);
        result
    }

    /// The evaluator of the tournament search.
    pub fn strong_evaluator(&self) -> Evaluator {
        self.request.evaluator.unwrap_or_else(|| self.memory.best_evaluator(self.game.rules()))
    }

    pub fn empties(&self) -> usize {
        self.game.rules().size().area() - self.game.stone_count()
    }

    pub fn rng(&self) -> Rng {
        Rng::seed_from_u64(self.request.seed)
    }

    /// How many lines to report.
    pub fn lines_wanted(&self) -> usize {
        self.request.lines.clamp(1, self.moves.len())
    }

    /// The points among the moves.
    pub fn points(&self) -> impl Iterator<Item = Point> + '_ {
        self.moves.iter().filter_map(|next| next.point())
    }

    /// A move that wins at once.
    pub fn winning_move(&self) -> Option<Move> {
        self.points()
            .find(|&point| self.game.board().wins_at(point, self.game.to_move()))
            .map(Move::from)
    }

    /// The best answer to a five that the other side threatens: a move that stops it, if there is
    /// one, and for choice on the winning point itself.
    pub fn blocking_move(&self) -> Option<Move> {
        let fives = self.game.board().winning_points(!self.game.to_move());
        if fives.is_empty() {
            return None;
        }
        let takes_five = |next: &Move| next.point().is_some_and(|point| fives.contains(&point));
        let safe = safe_moves(self.game, &self.moves);
        safe.into_iter().min_by_key(|next| !takes_five(next)).or_else(|| self.direct_block())
    }

    /// A move on a point where the other side would win at once.
    fn direct_block(&self) -> Option<Move> {
        self.points()
            .find(|&point| self.game.board().wins_at(point, !self.game.to_move()))
            .map(Move::from)
    }

    /// The line to give when the budget allowed no search: win, else block, else play centrally.
    pub fn unsearched_line(&self) -> Line {
        if let Some(win) = self.winning_move() {
            return Line::new(Score::Win(1), vec![win]);
        }
        let centre = self.game.rules().size().centre();
        let central = self.points().min_by_key(|point| point.distance(centre)).map(Move::from);
        Line::new(
            Score::Estimate(0),
            vec![self.blocking_move().or(central).unwrap_or(self.moves[0])],
        )
    }

    /// When every move loses at once they are all equal to a search, but a person would still block.
    pub fn block_even_if_lost(&self, report: &mut Report) {
        if report.lines[0].score != Score::Loss(2) {
            return;
        }
        let Some(block) = self.direct_block() else { return };
        if report.lines.iter().any(|line| line.moves[0] == block) {
            report.lines.sort_by_key(|line| Reverse(line.moves[0] == block));
            return;
        }
        let mut game = self.game.clone();
        if game.play(block).is_ok()
            && let Some(&win) = game.board().winning_points(game.to_move()).first()
        {
            report.lines[0].moves = vec![block, win.into()];
        }
    }
}
