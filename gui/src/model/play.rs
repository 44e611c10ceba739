//! The Play page: a game between two players, each a person or an engine.
//!
//! The referee knows whose turn it is, what the clocks show and who has won. This file reads the
//! time for it, asks the engines, and keeps the game's moves in the document.

use std::time::{Duration, Instant};

use lianzhu_arena::analysis::{AnalysisError, Reason, explain};
use lianzhu_arena::referee::Referee;
use lianzhu_protocol::Go;
use lianzhu_rules::{ByPlayer, Foul, Game, Move, NodeId, Player, Point, Rules};
use rand::RngExt;

use super::document::foul_of;
use super::effects::{Effect, Job, JobKind, Slot, Ticket};
use super::engines::{Found, Search};
use super::scoresheet::{Forfeit, Scoresheet, Tally};
use super::session::Bookmark;
use super::settings::{EngineId, GameSetup, Participant, Starter};
use super::shared::{Page, Replacement, Shared};

/// The least time between a move and an engine's reply, so that each can be seen to arrive.
const PAUSE: Duration = Duration::from_millis(400);
const HINT_MS: u64 = 500;

#[derive(Debug)]
pub enum PlayEvent {
    Move(Move),
    Undo,
    Redo,
    Hint,
    Resign,
    TogglePause,
    /// One move of a paused game between engines.
    Step,
    Again,
    Choose(Rules),
    Start(Box<GameSetup>),
    /// Plays on from a position of the open game.
    From(NodeId),
    Opened(Ticket, Result<Option<Game>, AnalysisError>),
}

/// Something to tell the person to move.
#[derive(Clone, Debug, PartialEq)]
pub enum Note {
    HintAwaited,
    Hint(Move, Reason),
    Foul(Point, Foul),
}

/// What lasts only until the position changes.
#[derive(Debug, Default)]
pub struct Pending {
    pub note: Option<Note>,
    stepping: bool,
    /// An engine's move that waits for the last one to have been seen.
    reply: Option<Move>,
    /// What the player to move had spent when the clock last stopped.
    banked: Duration,
    running_since: Option<Instant>,
}

#[derive(Debug, Default)]
pub struct Play {
    pub sheet: Scoresheet,
    pub pending: Pending,
    pub opening_awaited: Option<Ticket>,
    /// Unset until a move is made, so that no person's clock runs before they are there.
    last_moved: Option<Instant>,
}

impl Play {
    pub fn referee(&self, shared: &Shared) -> Referee {
        self.referee_at(shared.document.head, shared)
    }

    pub fn score(&self, shared: &Shared) -> Tally {
        self.sheet.score(&self.referee(shared))
    }

    /// Whether the players had a hand in the game, rather than merely opening it.
    pub fn was_played_here(&self) -> bool {
        self.sheet.counts || self.sheet.forfeit.is_some() || self.last_moved.is_some()
    }

    /// Who is to move, unless the game is over or has not begun.
    pub fn mover<'a>(&self, referee: &Referee, shared: &'a Shared) -> Option<&'a Participant> {
        let in_play = referee.outcome().is_none() && self.opening_awaited.is_none();
        in_play.then(|| &shared.settings.game.players[referee.turns().to_act()])
    }

    /// The time spent on this turn so far.
    pub fn thinking(&self, now: Instant) -> Duration {
        self.pending.banked + self.pending.running_since.map_or(Duration::ZERO, |since| now - since)
    }

    /// Where Undo leads: to a person's turn, if a person plays.
    pub fn undo_target(&self, shared: &Shared) -> Option<NodeId> {
        let head = shared.document.head;
        if matches!(self.sheet.forfeit, Some(Forfeit::Resigned(_))) {
            return Some(head);
        }
        let path = shared.document.tree().path(head);
        self.resting_places(&path, self.sheet.opening, shared).pop()
    }

    pub fn redo_target(&self, shared: &Shared) -> Option<NodeId> {
        let head = shared.document.head;
        let line = shared.document.line(head);
        let later = self.resting_places(&line, shared.document.tree().path(head).len(), shared);
        let target = *later.first().or(line.last())?;
        (target != head && self.sheet.forfeit.is_none()).then_some(target)
    }

    pub(super) fn update(&mut self, event: PlayEvent, shared: &mut Shared) {
        let referee = self.referee(shared);
        let (game, to_act) = (referee.game(), referee.turns().to_act());
        let mover = self.mover(&referee, shared);
        let person_to_move = mover == Some(&Participant::Person);
        let setup = &shared.settings.game;
        match event {
            PlayEvent::Move(next) if person_to_move && game.check(next).is_ok() => {
                if let Some((point, foul)) = foul_of(game, next) {
                    self.pending.note = Some(Note::Foul(point, foul));
                } else {
                    self.sheet.record_time(game.moves().len(), self.thinking(shared.now));
                    self.advance(next, shared);
                }
            }
            PlayEvent::Hint if person_to_move => self.pending.note = Some(Note::HintAwaited),
            PlayEvent::Resign if mover.is_some() && setup.people() > 0 => {
                self.forfeit(Forfeit::Resigned(if person_to_move { to_act } else { !to_act }));
            }
            PlayEvent::Undo => self.rewind(self.undo_target(shared), shared),
            PlayEvent::Redo => self.rewind(self.redo_target(shared), shared),
            PlayEvent::TogglePause if setup.people() == 0 => self.sheet.paused ^= true,
            PlayEvent::Step if setup.people() == 0 => {
                self.sheet.paused = true;
                self.pending.stepping = true;
            }
            PlayEvent::Again => shared.proposed = Some(Replacement::Game(setup.clone())),
            PlayEvent::Choose(rules) => {
                shared.proposed = Some(Replacement::Game(GameSetup { rules, ..setup.clone() }));
            }
            PlayEvent::Start(setup) => shared.proposed = Some(Replacement::Game(*setup)),
            PlayEvent::From(node) if shared.document.tree().contains(node) => {
                self.take_over(node, shared);
                self.sheet.paused = false;
                shared.page = Page::Play;
            }
            PlayEvent::Opened(ticket, opening) if self.opening_awaited == Some(ticket) => {
                self.opening_awaited = None;
                match opening {
                    Ok(opening) => {
                        let moves = opening.as_ref().map_or(&[][..], Game::moves);
                        self.sheet.opening = moves.len();
                        moves.iter().for_each(|&next| self.advance(next, shared));
                        self.last_moved = None;
                    }
                    Err(error) => shared.engines.trouble = Some((EngineId::OWN, error)),
                }
            }
            _ => {}
        }
    }

    /// Ends the game if the time of the player to move has run out.
    pub(super) fn watch_clock(&mut self, shared: &Shared) {
        if self.running_clock(shared) == Some(Duration::ZERO) {
            self.forfeit(Forfeit::OutOfTime(self.referee(shared).turns().to_act()));
        }
    }

    pub(super) fn alarm(&self, shared: &Shared) -> Option<Instant> {
        if self.pending.reply.is_some() && self.may_move(shared) {
            return Some(self.reply_due(shared.now));
        }
        let part_of_second = self.running_clock(shared)?.subsec_millis();
        Some(shared.now + Duration::from_millis(u64::from(part_of_second) + 1))
    }

    pub(super) fn settle(&mut self, shared: &mut Shared) {
        let document = &shared.document;
        if !document.tree().contains(document.head) {
            self.take_over(document.cursor, shared);
        }
        let due = self.may_move(shared) && shared.now >= self.reply_due(shared.now);
        if let Some(reply) = self.pending.reply.take_if(|_| due) {
            self.advance(reply, shared);
        }
        let mover = self.mover(&self.referee(shared), shared);
        let running = mover.is_some_and(|it| it.bot().is_some() || self.last_moved.is_some())
            && self.may_move(shared)
            && self.pending.reply.is_none()
            && shared.engines.trouble.is_none();
        if running != self.pending.running_since.is_some() {
            self.pending.banked = self.thinking(shared.now);
            self.pending.running_since = running.then_some(shared.now);
        }
    }

    /// The move or the hint that an engine should be looking for.
    pub(super) fn search(&self, shared: &Shared) -> Option<Search> {
        let referee = self.referee(shared);
        let player = referee.turns().to_act();
        let (slot, engine, go) = match self.mover(&referee, shared)? {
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
            Participant::Person => return None,
        };
        Some(Search { slot, engine, go, node: shared.document.head, game: referee.game().clone() })
    }

    pub(super) fn learn(&mut self, Found { search, lines, spent }: Found) {
        let Some(spent) = spent else { return };
        let best = lines[0].pv[0];
        if search.slot == Slot::Analyst {
            self.pending.note = Some(Note::Hint(best, explain(&search.game, best, lines.first())));
        } else {
            self.sheet.record_time(search.game.moves().len(), spent);
            self.pending.reply = Some(best);
        }
    }

    /// The sheet for a game that follows this one.
    pub(super) fn next_sheet(&self, setup: &GameSetup, shared: &mut Shared) -> Scoresheet {
        let before = &shared.settings.game;
        let same_contest = (setup.rules, &setup.players) == (before.rules, &before.players);
        let earlier = if same_contest { self.score(shared) } else { Tally::default() };
        let second_player_is_black = match setup.starter {
            Starter::First => false,
            Starter::Second => true,
            Starter::Alternate => {
                setup == before && self.sheet.counts && !self.sheet.second_player_is_black
            }
            Starter::Random => shared.random.random(),
        };
        Scoresheet { second_player_is_black, earlier, counts: true, ..Scoresheet::default() }
    }

    pub(super) fn begin(&mut self, sheet: Scoresheet, setup: GameSetup, shared: &mut Shared) {
        self.sheet = sheet;
        if setup.balanced_opening {
            let engine = shared.settings.spec(EngineId::OWN);
            let job = Job::Opening(engine, setup.rules, shared.random.random());
            self.opening_awaited = Some(shared.outbox.start(job));
        }
        shared.settings.game = setup;
    }

    pub(super) fn resume(&mut self, bookmark: &Bookmark, shared: &mut Shared) {
        self.sheet = bookmark.sheet.clone();
        shared.document.head = shared.document.locate(&bookmark.head);
    }

    /// Adds the game to the score. What is played after this does not count.
    pub(super) fn close_sheet(&mut self, shared: &Shared) {
        self.sheet = Scoresheet {
            second_player_is_black: self.sheet.second_player_is_black,
            earlier: self.score(shared),
            ..Scoresheet::default()
        };
    }

    /// Makes a position the game's, outside the score, with a person to move if only one plays.
    pub(super) fn take_over(&mut self, node: NodeId, shared: &mut Shared) {
        if self.opening_awaited.take().is_some() {
            shared.outbox.push(Effect::Cancel(JobKind::Opening));
        }
        self.close_sheet(shared);
        self.rewind(Some(node), shared);
        self.last_moved = None;
        let setup = &shared.settings.game;
        let engine_to_move = setup.players[self.referee(shared).turns().to_act()].bot().is_some();
        self.sheet.second_player_is_black ^= setup.people() == 1 && engine_to_move;
    }

    /// Writes the players and the result of a game that was begun here into its record.
    pub(super) fn sign(&self, shared: &mut Shared) {
        if self.sheet.counts {
            let referee = self.referee_at(shared.document.tree().main_end(), shared);
            let names = Player::BOTH.map(|player| (shared.words.player)(shared, player));
            let notes = shared.document.tree_mut().notes_mut(NodeId::ROOT);
            referee.sign(notes, ByPlayer(names.each_ref().map(String::as_str)));
        }
    }

    fn referee_at(&self, node: NodeId, shared: &Shared) -> Referee {
        self.sheet.referee(&shared.document.tree().game_at(node), shared.settings.game.clock)
    }

    /// Where Undo and Redo may stop on a line, from a ply on and short of its end.
    fn resting_places(&self, line: &[NodeId], from: usize, shared: &Shared) -> Vec<NodeId> {
        let setup = &shared.settings.game;
        let rests = |player| setup.people() == 0 || setup.players[player] == Participant::Person;
        let referee = self.referee_at(line[line.len() - 1], shared);
        let turns = line.iter().zip(referee.turns().history()).skip(from);
        turns.filter(|(_, (player, _))| rests(*player)).map(|(&node, _)| node).collect()
    }

    fn advance(&mut self, next: Move, shared: &mut Shared) {
        let document = &mut shared.document;
        let head = document.head;
        document.unsaved |= document.tree().find(head, next).is_none() && document.file.is_some();
        if let Ok(node) = document.tree_mut().add(head, next) {
            document.tree_mut().promote(node);
            self.move_head(node, shared);
        }
    }

    fn rewind(&mut self, target: Option<NodeId>, shared: &mut Shared) {
        let Some(node) = target else { return };
        self.sheet.forfeit = None;
        self.sheet.paused = shared.settings.game.people() == 0;
        self.move_head(node, shared);
    }

    fn move_head(&mut self, node: NodeId, shared: &mut Shared) {
        shared.document.head = node;
        shared.document.cursor = node;
        self.pending = Pending::default();
        self.last_moved = Some(shared.now);
    }

    fn forfeit(&mut self, forfeit: Forfeit) {
        self.sheet.forfeit = Some(forfeit);
        self.pending.note = None;
        self.pending.reply = None;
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
