//! An attempt as it is played out on the board: the engine's replies, and the refutation of a wrong
//! move, arrive one stone at a time.

use std::time::{Duration, Instant};

use lianzhu_arena::puzzles::{Attempt, Question, Stage};
use lianzhu_protocol::{Go, Query};
use lianzhu_puzzles::Puzzle;
use lianzhu_rules::{Game, Move, NodeId, Point};

use crate::model::effects::Slot;
use crate::model::engines::{Found, Search};
use crate::model::settings::EngineId;

/// The time between two stones.
const PAUSE: Duration = Duration::from_millis(450);

#[derive(Debug)]
pub struct Solving {
    pub attempt: Attempt,
    /// How many moves of the line are on the board.
    shown: usize,
    last_shown: Instant,
    /// The moves that were enough to win before the solver's last.
    moves_before: Option<u32>,
    /// Whether the engine has been asked for a defence, which it is if it finds no win at the start.
    has_sought_defence: bool,
}

impl Solving {
    pub(super) fn new(attempt: Attempt, now: Instant) -> Solving {
        Solving {
            attempt,
            shown: 0,
            last_shown: now,
            moves_before: None,
            has_sought_defence: false,
        }
    }

    /// The position on the board.
    pub fn game(&self) -> Game {
        let mut game = self.attempt.game().start();
        for &next in self.line().iter().take(self.shown) {
            game.play(next).ok();
        }
        game
    }

    /// The stage, as far as the board has shown it. A wrong move is told before its refutation.
    pub fn stage(&self) -> &Stage {
        let is_behind = self.shown < self.attempt.game().moves().len();
        if is_behind || self.seeks_defence() { &Stage::Waiting } else { self.attempt.stage() }
    }

    /// Whether the solver's last move kept the win, but came no nearer to it.
    pub fn has_lost_time(&self) -> bool {
        self.moves_before.zip(self.attempt.moves_left()).is_some_and(|(before, now)| now >= before)
    }

    pub(super) fn play(&mut self, point: Point, now: Instant) {
        let moves_before = self.attempt.moves_left();
        if *self.stage() == Stage::YourMove && self.attempt.play(point).is_ok() {
            self.moves_before = moves_before;
            self.shown += 1;
            self.last_shown = now;
        }
    }

    pub(super) fn retry(&mut self) {
        if matches!(self.stage(), Stage::Wrong(_)) {
            self.attempt.retry();
            self.moves_before = None;
            self.shown = self.attempt.game().moves().len();
        }
    }

    pub(super) fn take_hint(&mut self) {
        self.retry();
        if *self.stage() == Stage::YourMove {
            self.attempt.take_hint();
        }
    }

    pub(super) fn alarm(&self) -> Option<Instant> {
        (self.shown < self.line().len()).then_some(self.last_shown + PAUSE)
    }

    pub(super) fn settle(&mut self, now: Instant) {
        if self.alarm().is_some_and(|due| due <= now) {
            self.shown += 1;
            self.last_shown = now;
        }
    }

    /// Only our own engine takes the queries.
    pub(super) fn search(&self) -> Option<Search> {
        let question = if self.seeks_defence() {
            let game = self.attempt.game().clone();
            Question { game, query: Some(Query::Puzzle), go: Go::default() }
        } else {
            self.attempt.question()?
        };
        let search = Search::analysing(question.game, NodeId::ROOT, EngineId::DEPUTY, question.go);
        Some(Search { slot: Slot::Deputy, query: question.query, ..search })
    }

    pub(super) fn learn(&mut self, found: Found) {
        match found.response {
            Some(response) if self.seeks_defence() => {
                self.has_sought_defence = true;
                if let Ok(puzzle) = Puzzle::from_answer(self.attempt.game(), &response) {
                    self.attempt = Attempt::new(&puzzle);
                }
            }
            Some(response) => self.attempt.hear_response(&response),
            None if found.answer.is_some() => self.attempt.hear_lines(&found.lines),
            None => {}
        }
    }

    fn seeks_defence(&self) -> bool {
        let is_at_start = self.attempt.game().moves().is_empty();
        *self.attempt.stage() == Stage::Unsolvable && is_at_start && !self.has_sought_defence
    }

    fn line(&self) -> Vec<Move> {
        let mut line = self.attempt.game().moves().to_vec();
        if let Stage::Wrong(refutation) = self.attempt.stage() {
            line.extend(&refutation.line);
        }
        line
    }
}
