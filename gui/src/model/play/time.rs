//! The passing of time in a game: clocks, an engine's turn, and the pause before its reply.

use std::time::{Duration, Instant};

use lianzhu_arena::analysis::explain;
use lianzhu_protocol::Go;
use lianzhu_rules::Action;

use super::{Note, Play};
use crate::model::effects::Slot;
use crate::model::engines::{Found, Search};
use crate::model::scoresheet::DeclaredEnd;
use crate::model::settings::{EngineId, Participant};
use crate::model::shared::{Page, Shared};

/// The least time between a move and an engine's reply, so that each can be seen to arrive.
const PAUSE: Duration = Duration::from_millis(400);
const HINT_MS: u64 = 500;

impl Play {
    /// The time spent on this turn so far.
    pub fn thinking(&self, now: Instant) -> Duration {
        self.pending.banked + self.pending.running_since.map_or(Duration::ZERO, |since| now - since)
    }

    /// Ends the game if the time of the player to move has run out.
    pub(in crate::model) fn watch_clock(&mut self, shared: &Shared) {
        if self.running_clock(shared) == Some(Duration::ZERO) {
            self.declare(DeclaredEnd::OutOfTime(self.referee(shared).turns().to_act()));
        }
    }

    pub(in crate::model) fn alarm(&self, shared: &Shared) -> Option<Instant> {
        if self.pending.reply.is_some() && self.may_move(shared) {
            return Some(self.reply_due(shared.now));
        }
        let part_of_second = self.running_clock(shared)?.subsec_millis();
        Some(shared.now + Duration::from_millis(u64::from(part_of_second) + 1))
    }

    pub(in crate::model) fn settle(&mut self, shared: &mut Shared) {
        let document = &shared.document;
        if self.game_id != Some(document.game_id()) || !document.tree().contains(document.head) {
            self.take_over(document.cursor, shared);
        }
        let due = self.may_move(shared) && shared.now >= self.reply_due(shared.now);
        if let Some(reply) = self.pending.reply.take_if(|_| due) {
            self.advance(reply, shared);
        }
        self.settle_check(shared);
        self.sign(shared);
        let referee = self.referee(shared);
        let is_studied = matches!(shared.page, Page::Analyse | Page::Lab);
        if (is_studied || shared.settings.coach) && referee.game().stone_count() > 0 {
            self.sheet.is_unaided = false;
        }
        self.score = self.sheet.score(&referee);
        let mover = self.mover(&referee, shared);
        let running = mover.is_some_and(|it| it.bot().is_some() || self.last_moved.is_some())
            && self.may_move(shared)
            && self.pending.reply.is_none()
            && shared.engines.trouble.is_none();
        if running != self.pending.running_since.is_some() {
            self.pending.banked = self.thinking(shared.now);
            self.pending.running_since = running.then_some(shared.now);
        }
    }

    /// The turn or the hint that an engine should be looking for.
    pub(in crate::model) fn search(&self, shared: &Shared) -> Option<Search> {
        let referee = self.referee(shared);
        let (turns, player) = (referee.turns(), referee.turns().to_act());
        let (mut slot, mut engine, mut go) = match self.mover(&referee, shared)? {
            _ if !self.may_move(shared) || self.pending.reply.is_some() => return None,
            Participant::Engine(bot) => {
                let mut go = referee.request(player, &bot.go(), self.pending.banked);
                go.movetime.take_if(|_| shared.settings.game.clock.is_some());
                (Slot::Player(player), bot.engine, go)
            }
            Participant::Person if self.pending.note == Some(Note::HintAwaited) => {
                let go = Go { movetime: Some(HINT_MS), ..Go::default() };
                (Slot::Analyst, shared.settings.analyst, go)
            }
            Participant::Person => {
                return self.pending.check.as_ref()?.search(turns.game(), shared.document.head);
            }
        };
        if turns.in_opening() && shared.engines.declined.contains(&engine) {
            slot = Slot::Deputy;
            engine = EngineId::DEPUTY;
            // Ours may not have the other engine's algorithms.
            go = Go { algo: None, eval: None, ..go };
        }
        Some(Search {
            slot,
            engine,
            go,
            node: shared.document.head,
            turns: turns.clone(),
            query: None,
        })
    }

    pub(in crate::model) fn learn(&mut self, found: Found) {
        let Some((best, spent)) = found.answer else { return };
        if let Some(check) = &mut self.pending.check {
            return check.learn(&found);
        }
        let Found { search, lines, .. } = found;
        if self.pending.note != Some(Note::HintAwaited) {
            self.sheet.record_time(search.turns.history().len(), spent);
            self.pending.reply = Some(best);
            return;
        }
        if let Action::Offer(offer) = best {
            self.sheet.offering = Some(offer.points().to_vec());
        }
        self.pending.note = Some(match best {
            Action::Play(next) if !search.turns.in_opening() => {
                Note::Hint(next, explain(search.turns.game(), next, lines.first()))
            }
            _ => Note::Advice(best),
        });
    }

    /// What the player to move has left, if there is a clock and it is running.
    fn running_clock(&self, shared: &Shared) -> Option<Duration> {
        shared.settings.game.clock.and(self.pending.running_since)?;
        let referee = self.referee(shared);
        referee.time_left(referee.turns().to_act(), self.thinking(shared.now))
    }

    fn reply_due(&self, now: Instant) -> Instant {
        self.last_moved.filter(|_| !self.pending.stepping).map_or(now, |last| last + PAUSE)
    }

    fn may_move(&self, shared: &Shared) -> bool {
        let watching = shared.settings.game.people() == 0;
        shared.page == Page::Play && !(watching && self.sheet.paused && !self.pending.stepping)
    }
}
