//! The position that `minimax` and `alphabeta` walk through the game tree. As they play and undo
//! moves it counts the nodes, records the tree and keeps the best line, so that they need not.

use std::cmp::Reverse;

use lianzhu_rules::{Bound, Game, Move, Outcome, Score, StepKind};

use super::moves::{keep_near, promise};
use super::node::{Node, Variation};
use super::recorder::Recorder;
use crate::board::Board;
use crate::budget::Budget;
use crate::evaluation::Evaluation;
use crate::hashing::mix;
use crate::job::Job;
use crate::table::{Entry, Table};
use crate::tactics::sensible_moves;
use crate::value::{self, PROVEN, Value, loss_at};
use crate::{Evaluator, Line, Refusal, Report};

/// A limit was reached, and the search must leave its work unfinished.
pub(super) struct Stopped;

/// An algorithm: the value of a position, looking so many plies ahead.
pub(super) type Search = fn(&mut Position, u32) -> Result<Value, Stopped>;

pub(super) struct Position<'a> {
    game: Game,
    evaluator: Evaluator,
    /// Follows the game when the evaluator needs the fast board.
    fast: Option<(Board, Evaluation)>,
    /// The current node, and those above it from the root down.
    node: Node,
    above: Vec<Node>,
    root_moves: Vec<Move>,
    /// The root's moves that this pass has finished.
    results: Vec<Variation>,
    pub lines_wanted: usize,
    pub budget: Budget<'a>,
    pub near: Option<u8>,
    pub ordering: bool,
    pub table: Option<&'a Table>,
    pub recorder: Recorder,
    pub cutoffs: u64,
    /// Whether this pass had to guess at a game that was not over.
    pub met_horizon: bool,
    /// Whether `near` has left a move out.
    narrowed: bool,
}

/// What the algorithms call.
impl Position<'_> {
    /// The value of the game to the side to move, if it is over.
    pub fn result(&self) -> Option<Value> {
        self.game.outcome().map(|outcome| match outcome {
            // Fouls are never tried, so the winner is the side that has just moved.
            Outcome::Win(_) => loss_at(self.ply()),
            Outcome::Draw => 0,
        })
    }

    /// The evaluator's guess at the value to the side to move.
    pub fn evaluate(&mut self) -> Value {
        self.met_horizon = true;
        let game = &self.game;
        match &mut self.fast {
            Some((board, evaluation)) => evaluation.value(board),
            None => self.evaluator.lead(game.rules(), game.board().stones(), game.to_move()),
        }
    }

    /// The moves to try, in reading order unless ordering is on.
    pub fn moves(&mut self) -> Vec<Move> {
        let game = &self.game;
        let mut moves =
            if self.ply() == 0 { self.root_moves.clone() } else { sensible_moves(game) };
        if let Some(reach) = self.near {
            self.narrowed |= keep_near(game, reach, &mut moves);
        }
        if self.ordering {
            let hint = self.entry().map(|entry| entry.best);
            moves.sort_by_cached_key(|&next| {
                let hinted = hint == Some(self.code(next));
                Reverse((hinted, next.point().map(|point| promise(game, point))))
            });
        }
        self.node.untried = moves.iter().rev().copied().collect();
        moves
    }

    /// Plays the next of [`Position::moves`].
    pub fn play(&mut self, next: Move) -> Result<(), Stopped> {
        let mut child = self.enter(self.node.id.map(|parent| (parent, next)))?;
        let key = mix(u64::from(self.code(next)) << 1 | self.game.to_move().index() as u64);
        child.hash =
            if next == Move::Pass { mix(self.node.hash ^ key) } else { self.node.hash ^ key };
        self.node.untried.pop();
        self.above.push(std::mem::replace(&mut self.node, child));
        self.game.play(next).expect("the moves listed are legal");
        if let Some((board, _)) = &mut self.fast {
            board.play(board.grid().cell_of_move(next));
        }
        Ok(())
    }

    /// Takes back the last move, which proved to be worth `value` to the side that played it.
    pub fn undo(&mut self, value: Value) {
        self.cutoffs += u64::from(!self.node.untried.is_empty());
        let child = self.leave(Some(-value));
        let mut moves = child.best.map(|best| best.moves).unwrap_or_default();
        moves.extend(self.game.undo());
        if let Some((board, _)) = &mut self.fast {
            board.undo();
        }
        if self.ply() == 0 {
            self.results.push(Variation { value, moves: moves.clone() });
        }
        if self.node.best.as_ref().is_none_or(|best| value > best.value) {
            self.node.best = Some(Variation { value, moves });
        }
        if let Some(id) = self.node.id {
            self.record_update(id);
        }
    }

    /// Notes the window that the current node was entered with.
    pub fn note_window(&mut self, alpha: Value, beta: Value) {
        self.node.window = Some([alpha, beta]);
    }

    /// The value from an earlier visit, if the table is on and has one that is good enough. A win
    /// or loss inside the window is searched again, since its line is needed.
    pub fn recall(&mut self, depth: u32, alpha: Value, beta: Value) -> Option<Value> {
        let entry =
            self.entry().filter(|entry| u32::from(entry.depth) == depth && self.ply() > 0)?;
        let value = value::from_table(entry.value, self.ply());
        let enough = match entry.bound {
            Bound::Exact => value.abs() < PROVEN || value <= alpha || value >= beta,
            Bound::Lower => value >= beta,
            Bound::Upper => value <= alpha,
        };
        self.node.recalled = enough.then_some(entry.bound);
        enough.then_some(value)
    }

    /// Puts the current node's value and best move in the table, if that is on.
    pub fn remember(&self, depth: u32, value: Value) {
        let best = self.node.best.as_ref().and_then(|best| best.moves.last());
        if let Some((table, &best)) = self.table.zip(best) {
            let bound = self.node.bound(value);
            let value = value::to_table(value, self.ply());
            let entry = Entry { best: self.code(best), value, depth: depth as u16, bound };
            table.put(self.node.hash, entry);
        }
    }
}

/// What starts the algorithms, and reads their results.
impl<'a> Position<'a> {
    pub fn new(job: &mut Job<'a>, evaluator: Evaluator) -> Result<Position<'a>, Refusal> {
        let fast = (!evaluator.counts()).then(|| job.memory.board(job.game, evaluator));
        Ok(Position {
            game: job.game.clone(),
            evaluator,
            fast: fast.transpose()?,
            node: Node::default(),
            above: Vec::new(),
            root_moves: job.moves.clone(),
            results: Vec::new(),
            lines_wanted: job.lines_wanted(),
            budget: job.budget.clone(),
            near: None,
            ordering: false,
            table: None,
            recorder: Recorder::default(),
            cutoffs: 0,
            met_horizon: false,
            narrowed: false,
        })
    }

    /// Searches the root once. No pass may follow one that was stopped.
    pub fn run_pass(&mut self, depth: u32, search: Search) -> Result<(), Stopped> {
        self.met_horizon = false;
        self.results.clear();
        self.node = self.enter(None)?;
        let value = search(self, depth).ok();
        while self.ply() > 0 {
            self.leave(None);
        }
        self.leave(value);
        value.map(|_| ()).ok_or(Stopped)
    }

    /// What this pass found, if it got as far as one line.
    pub fn report(&mut self, depth: u32, finished: bool) -> Option<Report> {
        self.results.sort_by_key(|result| Reverse(result.value));
        let exhaustive = finished && !self.met_horizon && !self.narrowed;
        let line = |Variation { value, moves }: &Variation| {
            let score = match value::to_score(*value) {
                // Below the root, `near` may have left out the loser's defence.
                Score::Win(3..) | Score::Loss(3..) if self.narrowed => value::to_estimate(*value),
                Score::Estimate(0) if exhaustive => Score::Draw,
                score => score,
            };
            Line::new(score, moves.iter().rev().copied().collect())
        };
        let mut lines: Vec<Line> = self.results.iter().map(line).collect();
        let ceilings = lines.iter().map(|line| (line.moves[0], line.score)).collect();
        lines.truncate(self.lines_wanted);
        (!lines.is_empty()).then(|| Report { ceilings, ..Report::new(depth, lines, &self.budget) })
    }

    /// Counts a new node, and gives it a place in the record while there is room.
    fn enter(&mut self, from: Option<(usize, Move)>) -> Result<Node, Stopped> {
        if !self.budget.visit() {
            return Err(Stopped);
        }
        Ok(Node { id: self.recorder.open(from), ..Node::default() })
    }

    /// Completes the current node's record, goes up to its parent, and returns the node left.
    fn leave(&mut self, value: Option<Value>) -> Node {
        if let Some(id) = self.node.id {
            self.record_leaving(id, value);
        }
        std::mem::replace(&mut self.node, self.above.pop().unwrap_or_default())
    }

    #[cold]
    fn record_leaving(&mut self, id: usize, value: Option<Value>) {
        let ply = self.ply();
        self.recorder.close(id, self.node.detail(ply, value));
        if let Some((steps, value)) = self.recorder.steps.as_mut().zip(value) {
            steps.push(id, self.node.returning(ply, value, self.game.is_over()));
        }
    }

    /// Records what the last child's value has done to the current node.
    #[cold]
    fn record_update(&mut self, id: usize) {
        let ply = self.ply();
        let Some((steps, best)) = self.recorder.steps.as_mut().zip(self.node.best.as_ref()) else {
            return;
        };
        let ranks = self.lines_wanted > 1;
        steps.push(id, self.node.updating(ply, best.value, ply > 0 || !ranks));
        if let Some(because) = self.node.cut_off_by(best.value, &self.above, ranks) {
            steps.push(id, StepKind::Cutoff { because });
        }
    }

    fn ply(&self) -> usize {
        self.above.len()
    }

    fn entry(&self) -> Option<Entry> {
        self.table?.get(self.node.hash)
    }

    /// A move in the ten bits that the table has for one.
    fn code(&self, next: Move) -> u16 {
        next.point().map_or(1023, |point| self.game.rules().size().index(point) as u16)
    }
}
