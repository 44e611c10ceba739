//! The passing of time in a game: clocks, an engine's turn, and the pause before its reply.

use std::time::{Duration, Instant};

use lianzhu_protocol::Go;
use lianzhu_rules::{Game, Move, Side};

use super::engines::{Purpose, Question};
use super::{Forfeit, Model, Note, Page};

/// The least time between a move and an engine's reply, so that each can be seen to arrive.
const PAUSE: Duration = Duration::from_millis(400);

impl Model {
    /// A side's next turn, as the ledger counts plies.
    pub fn ply_of(game: &Game, side: Side) -> usize {
        game.moves().len() + usize::from(side != game.to_move())
    }

    /// What a side has on its clock, if the game has clocks.
    pub fn time_left(&self, game: &Game, side: Side) -> Option<Duration> {
        let ledger = &self.play.standing.ledger;
        let left = ledger.remaining(Model::ply_of(game, side), self.settings.game.clock?);
        let flagged = Some(Forfeit::OutOfTime(self.play.player_of(side)));
        Some(match side == game.to_move() {
            _ if self.play.standing.forfeit == flagged => Duration::ZERO,
            true => left.saturating_sub(ledger.this_turn(self.now)),
            false => left,
        })
    }

    /// When the next [`super::Event::Tick`] is due. With none due, the program sleeps.
    pub fn alarm(&self) -> Option<Instant> {
        if self.play.held.is_some() && self.may_move() {
            return Some(self.reply_due());
        }
        self.settings.game.clock.filter(|_| self.play.standing.ledger.is_running())?;
        let game = self.game();
        let part_of_second = self.time_left(&game, game.to_move())?.subsec_millis();
        Some(self.now + Duration::from_millis(u64::from(part_of_second) + 1))
    }

    pub(super) fn keep_time(&mut self) {
        if self.play.standing.ledger.is_running() && self.settings.game.clock.is_some() {
            let game = self.game();
            if self.time_left(&game, game.to_move()) == Some(Duration::ZERO) {
                let loser = self.play.player_of(game.to_move());
                self.play.standing.forfeit = Some(Forfeit::OutOfTime(loser));
                self.play.note = None;
            }
        }
    }

    pub(super) fn settle_clock(&mut self) {
        let due = self.may_move() && self.now >= self.reply_due();
        if let Some(reply) = self.play.held.take_if(|_| due) {
            self.advance(reply);
        }
        let game = self.game();
        let running = self.may_move()
            && self.play.held.is_none()
            && (self.play.last_moved.is_some() || !self.awaits_person(&game))
            && self.engines.trouble.is_none()
            && self.is_in_play(&game);
        self.play.standing.ledger.run(running, self.now);
    }

    pub(super) fn play_question(&self) -> Option<Question> {
        let game = self.game();
        let purpose = match self.bot_of(game.to_move()) {
            _ if !self.is_in_play(&game) || !self.may_move() || self.play.held.is_some() => None,
            Some(_) => Some(Purpose::Move(self.play.player_of(game.to_move()))),
            None => (self.play.note == Some(Note::HintAwaited)).then_some(Purpose::Hint),
        };
        Some(Question { purpose: purpose?, node: self.play.head })
    }

    /// A search with the game's clocks in place of its time per move, if the game has clocks.
    pub(super) fn timed(&self, go: Go) -> Go {
        let Some(control) = self.settings.game.clock else { return go };
        let game = self.game();
        let left = |side| self.time_left(&game, side).map(|left| left.as_millis() as i64);
        let increment = Some(i64::from(control.increment_seconds) * 1000);
        Go {
            p1time: left(Side::Black),
            p2time: left(Side::White),
            p1inc: increment,
            p2inc: increment,
            movetime: None,
            ..go
        }
    }

    pub(super) fn hold_reply(&mut self, reply: Move, spent: Duration) {
        let ply = self.game().moves().len();
        self.play.standing.ledger.record(ply, spent);
        self.play.held = Some(reply);
    }

    fn reply_due(&self) -> Instant {
        self.play.last_moved.filter(|_| !self.play.stepping).map_or(self.now, |last| last + PAUSE)
    }

    fn may_move(&self) -> bool {
        let paused = self.play.standing.paused && self.people() == 0 && !self.play.stepping;
        self.page == Page::Play && !paused
    }
}
