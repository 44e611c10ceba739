//! The bookkeeping of a walk through the game tree, kept out of the algorithms so that they read
//! as they do in a textbook: listing and making moves, and scoring leaves.

use std::cmp::Reverse;

use lianzhu_rules::{Bound, Direction, Game, Move, Outcome, Point, Score};

use super::recorder::Recorder;
use crate::board::Board;
use crate::budget::Budget;
use crate::evaluation::Evaluation;
use crate::hashing::mix;
use crate::job::{Job, sensible_moves};
use crate::table::{Entry, Table};
use crate::value::{self, INFINITY, PROVEN, Value, loss_at};
use crate::{Evaluator, Line, Refusal};

/// A value for the side to move, and the play that leads to it.
#[derive(Clone)]
pub(super) struct Found {
    pub value: Value,
    /// Last move first.
    moves: Vec<Move>,
}

impl Found {
    /// Worse than any move.
    pub const NOTHING: Found = Found::leaf(-INFINITY);

    pub const fn leaf(value: Value) -> Found {
        Found { value, moves: Vec::new() }
    }
}

pub(super) struct Walk<'a> {
    pub game: Game,
    pub ply: usize,
    hash: u64,
    evaluator: Evaluator,
    /// Follows the game when the evaluator needs the fast board.
    patterns: Option<(Board, Evaluation)>,
    root_moves: Vec<Move>,
    /// Whether more lines than the best are wanted.
    ranking: bool,
    /// The root's moves that this pass has finished.
    results: Vec<Found>,
    pub budget: Budget<'a>,
    pub near: Option<u8>,
    pub ordering: bool,
    pub table: Option<&'a Table>,
    pub recorder: Option<Recorder>,
    pub cutoffs: u64,
    /// Whether this pass had to guess at a game that was not over.
    pub met_horizon: bool,
    /// Whether `near` has left a move out.
    narrowed: bool,
}

impl<'a> Walk<'a> {
    pub fn new(job: &mut Job<'a>, evaluator: Evaluator) -> Result<Walk<'a>, Refusal> {
        Ok(Walk {
            game: job.game.clone(),
            ply: 0,
            hash: 0,
            evaluator,
            patterns: (!evaluator.counts())
                .then(|| job.memory.board(job.game, evaluator))
                .transpose()?,
            root_moves: job.moves.clone(),
            ranking: job.lines_wanted() > 1,
            results: Vec::new(),
            budget: job.budget.clone(),
            near: None,
            ordering: false,
            table: None,
            recorder: None,
            cutoffs: 0,
            met_horizon: false,
            narrowed: false,
        })
    }

    pub fn begin_pass(&mut self, recorder: Option<Recorder>) {
        (self.recorder, self.met_horizon) = (recorder, false);
        self.results.clear();
    }

    /// The value of a finished game, or the evaluator's guess if no depth is left.
    pub fn leaf_value(&mut self, depth: u32) -> Option<Value> {
        let side = self.game.to_move();
        match self.game.outcome() {
            // Fouls are never tried, so the winner is the side that has just moved.
            Some(Outcome::Win(_)) => Some(loss_at(self.ply)),
            Some(Outcome::Draw) => Some(0),
            None if depth > 0 => None,
            None => {
                self.met_horizon = true;
                Some(match &mut self.patterns {
                    Some((board, evaluation)) => evaluation.value(board),
                    None => {
                        self.evaluator.lead(self.game.rules(), self.game.board().stones(), side)
                    }
                })
            }
        }
    }

    /// The moves to try, in reading order unless ordering is on.
    pub fn moves(&mut self) -> Vec<Move> {
        let mut moves =
            if self.ply == 0 { self.root_moves.clone() } else { sensible_moves(&self.game) };
        if let Some(near) = self.near {
            let mut stones: Vec<Point> =
                self.game.board().stones().map(|(point, _)| point).collect();
            if stones.is_empty() {
                stones.push(self.game.rules().size().centre());
            }
            let is_near = |next: &Move| {
                next.point()
                    .is_some_and(|point| stones.iter().any(|stone| stone.distance(point) <= near))
            };
            if moves.iter().any(is_near) {
                self.narrowed |= !moves.iter().all(is_near);
                moves.retain(is_near);
            }
        }
        if self.ordering {
            let hint = self.entry().map(|entry| entry.best);
            moves.sort_by_cached_key(|&next| {
                Reverse((
                    hint == Some(self.code(next)),
                    next.point().map(|point| self.promise(point)),
                ))
            });
        }
        moves
    }

    /// Plays a move, searches on, and takes it back. The result is for the side that played it.
    pub fn after(
        &mut self,
        next: Move,
        search: impl FnOnce(&mut Walk<'a>) -> Option<Found>,
    ) -> Option<Found> {
        let key = mix(u64::from(self.code(next)) << 1 | self.game.to_move().index() as u64);
        let hash = self.hash;
        self.game.play(next).ok()?;
        if let Some((board, _)) = &mut self.patterns {
            board.play(board.grid().cell_of_move(next));
        }
        (self.ply, self.hash) =
            (self.ply + 1, if next == Move::Pass { mix(hash ^ key) } else { hash ^ key });
        let found = search(self);
        (self.ply, self.hash) = (self.ply - 1, hash);
        if let Some((board, _)) = &mut self.patterns {
            board.undo();
        }
        self.game.undo();

        let mut found = found?;
        found.value = -found.value;
        found.moves.push(next);
        if self.ply == 0 {
            self.results.push(found.clone());
        }
        Some(found)
    }

    /// Whether this is the root of a search that needs each move's own value, not just the best.
    pub fn ranks_every_move(&self) -> bool {
        self.ranking && self.ply == 0
    }

    /// The best lines of this pass, if it got as far as one. Only what is sure is called proven.
    pub fn lines(&mut self, wanted: usize, finished: bool) -> Option<Vec<Line>> {
        self.results.sort_by_key(|found| Reverse(found.value));
        let lines = self.results.iter().take(wanted).map(|found| {
            let score = match value::to_score(found.value) {
                Score::Win(3..) | Score::Loss(3..) if self.narrowed => {
                    value::to_estimate(found.value)
                }
                Score::Loss(_) if !finished => value::to_estimate(found.value),
                Score::Estimate(0) if finished && !self.met_horizon && !self.narrowed => {
                    Score::Draw
                }
                score => score,
            };
            Line::new(score, found.moves.iter().rev().copied().collect())
        });
        Some(lines.collect::<Vec<_>>()).filter(|lines| !lines.is_empty())
    }

    /// Wins first, then blocks, then the points on the most and the fullest open lines.
    fn promise(&self, point: Point) -> (bool, bool, u32) {
        let (board, side, k) =
            (self.game.board(), self.game.to_move(), self.game.rules().k() as i32);
        let line_worth = |direction, start: i32| {
            let mut stones = [0; 2];
            for steps in start..start + k {
                if let Some(owner) = board.get(board.size().offset(point, direction, steps)?) {
                    stones[owner.index()] += 1;
                }
            }
            stones.contains(&0).then(|| 4u32.pow(stones[0] + stones[1]))
        };
        let lines = Direction::ALL.into_iter().flat_map(|direction| {
            (1 - k..=0).filter_map(move |start| line_worth(direction, start))
        });
        (board.wins_at(point, side), board.wins_at(point, !side), lines.sum())
    }

    /// A move in the ten bits that the table has for one.
    fn code(&self, next: Move) -> u16 {
        next.point().map_or(1023, |point| self.game.rules().size().index(point) as u16)
    }
}

/// The transposition table, when it is on.
impl Walk<'_> {
    /// The position's value from an earlier visit, if that is good enough for this one. A win or
    /// loss inside the window is searched again, since its line is needed.
    pub fn recall(&mut self, depth: u32, alpha: Value, beta: Value) -> Option<(Value, Bound)> {
        let entry = self.entry().filter(|entry| u32::from(entry.depth) == depth && self.ply > 0)?;
        let value = value::from_table(entry.value, self.ply);
        let enough = match entry.bound {
            Bound::Exact => value.abs() < PROVEN || value <= alpha || value >= beta,
            Bound::Lower => value >= beta,
            Bound::Upper => value <= alpha,
        };
        enough.then_some((value, entry.bound))
    }

    pub fn remember(&self, depth: u32, best: &Found, bound: Bound) {
        if let Some((table, &next)) = self.table.zip(best.moves.last()) {
            let value = value::to_table(best.value, self.ply);
            table
                .put(self.hash, Entry { best: self.code(next), value, depth: depth as u16, bound });
        }
    }

    fn entry(&self) -> Option<Entry> {
        self.table?.get(self.hash)
    }
}
