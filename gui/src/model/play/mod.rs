//! The Play page: a game between two players, each a person or an engine.
//!
//! The referee knows whose turn it is, what the clocks show and who has won. The page reads the
//! time for it, asks the engines, and keeps the game's moves in the document.

mod choosing;
mod coach;
mod signing;
mod time;
mod undo;

use std::time::{Duration, Instant};

use lianzhu_arena::analysis::{AnalysisError, Reason};
use lianzhu_arena::referee::Referee;
use lianzhu_rules::{Action, Foul, Game, GameTree, Move, NodeId, OpeningRule, Point, Rules};
use rand::RngExt;

pub use self::choosing::Refusal;
pub use self::coach::{Check, CheckStage, threats};
use super::course::{Course, Moment};
use super::document::GameId;
use super::effects::{Effect, Job, JobKind, Ticket};
use super::library::Filed;
use super::scoresheet::{DeclaredEnd, Scoresheet, Tally};
use super::session::Bookmark;
use super::settings::{EngineId, GameSetup, Participant, Starter};
use super::shared::{Page, Replacement, Shared};

#[derive(Debug)]
pub enum PlayEvent {
    Move(Move),
    /// Takes a colour, adds stones or declares a number, as the opening rule asks.
    Decide(Action),
    /// Begins to mark fifth moves where that is one choice of several.
    BeginOffer,
    /// Offers the fifth moves that are marked.
    Offer,
    Undo,
    Redo,
    Hint,
    Resign,
    TogglePause,
    /// One move of a paused game between engines.
    Step,
    Again,
    Choose(Rules, OpeningRule),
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
    /// A hint in the opening, where the best stone is seldom the strongest.
    Advice(Action),
    Foul(Point, Foul),
    Refused(Refusal),
}

/// What lasts only until the position changes.
#[derive(Debug, Default)]
pub struct Pending {
    pub note: Option<Note>,
    pub check: Option<Check>,
    stepping: bool,
    /// An engine's turn that waits for the last one to have been seen.
    reply: Option<Action>,
    /// What the player to move had spent when the clock last stopped.
    banked: Duration,
    running_since: Option<Instant>,
}

#[derive(Debug, Default)]
pub struct Play {
    pub sheet: Scoresheet,
    pub pending: Pending,
    pub score: Tally,
    pub opening_awaited: Option<Ticket>,
    /// The document's game that the sheet is about.
    game_id: Option<GameId>,
    /// The last move made here, which Redo leads back to.
    latest: Option<NodeId>,
    /// Unset until a move is made, so that no person's clock runs before they are there.
    last_moved: Option<Instant>,
}

impl Play {
    pub fn referee(&self, shared: &Shared) -> Referee {
        self.sheet.referee(&self.course(shared).turns, shared.settings.game.clock)
    }

    /// Whether the players had a hand in the game, rather than merely opening it.
    pub fn was_played_here(&self) -> bool {
        self.sheet.counts || self.sheet.declared_end.is_some() || self.last_moved.is_some()
    }

    /// Who is to move, unless the game is over or has not begun.
    pub fn mover<'a>(&self, referee: &Referee, shared: &'a Shared) -> Option<&'a Participant> {
        let in_play = referee.outcome().is_none() && self.opening_awaited.is_none();
        in_play.then(|| &shared.settings.game.players[referee.turns().to_act()])
    }

    pub(super) fn update(&mut self, event: PlayEvent, shared: &mut Shared) {
        let referee = self.referee(shared);
        let (turns, to_act) = (referee.turns(), referee.turns().to_act());
        let mover = self.mover(&referee, shared);
        let person_to_move = mover == Some(&Participant::Person);
        let setup = &shared.settings.game;
        match event {
            PlayEvent::Move(next) if person_to_move => self.choose(next, turns, shared),
            PlayEvent::Decide(action) if person_to_move => self.take_turn(action, turns, shared),
            PlayEvent::BeginOffer if person_to_move => {
                self.sheet.offering.get_or_insert_default();
                self.pending.note = None;
            }
            PlayEvent::Offer if person_to_move => self.offer_marked(turns, shared),
            PlayEvent::Hint if person_to_move => {
                self.pending.note = Some(Note::HintAwaited);
                self.pending.check = None;
                self.sheet.is_unaided = false;
            }
            PlayEvent::Resign if mover.is_some() && setup.people() > 0 => {
                self.declare(DeclaredEnd::Resigned(if person_to_move { to_act } else { !to_act }));
            }
            PlayEvent::Undo => self.rewind(self.undo_target(shared), shared),
            PlayEvent::Redo => self.rewind(self.redo_target(shared), shared),
            PlayEvent::TogglePause if setup.people() == 0 => self.sheet.paused ^= true,
            PlayEvent::Step if setup.people() == 0 => {
                self.sheet.paused = true;
                self.pending.stepping = true;
            }
            PlayEvent::Again => shared.proposed = Some(Replacement::Game(setup.clone())),
            PlayEvent::Choose(rules, opening_rule) => {
                let setup = GameSetup { rules, opening_rule, ..setup.clone() };
                shared.proposed = Some(Replacement::Game(setup));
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
                        moves.iter().for_each(|&next| self.advance(Action::Play(next), shared));
                        self.last_moved = None;
                    }
                    Err(error) => shared.engines.trouble = Some((EngineId::OWN, error)),
                }
            }
            _ => {}
        }
    }

    /// The sheet for a game that follows this one.
    pub(super) fn next_sheet(&self, setup: &GameSetup, shared: &mut Shared) -> Scoresheet {
        let before = &shared.settings.game;
        let same_game = (setup.rules, setup.opening_rule) == (before.rules, before.opening_rule);
        let same_contest = same_game && setup.players == before.players;
        let earlier = if same_contest { self.score } else { Tally::default() };
        let second_player_opens = match setup.starter {
            Starter::First => false,
            Starter::Second => true,
            Starter::Alternate => {
                setup == before && self.sheet.counts && !self.sheet.second_player_opens
            }
            Starter::Random => shared.random.random(),
        };
        Scoresheet {
            second_player_opens,
            earlier,
            counts: true,
            is_unaided: true,
            ..Scoresheet::default()
        }
    }

    pub(super) fn begin(&mut self, sheet: Scoresheet, setup: GameSetup, shared: &mut Shared) {
        self.sheet = sheet;
        shared.document.filed = Some(Filed::new(shared.new_entry(None)));
        if setup.balanced_opening && setup.opening_rule == OpeningRule::None {
            let engine = shared.settings.spec(EngineId::OWN);
            let job = Job::Opening(engine, setup.rules, shared.random.random());
            self.opening_awaited = Some(shared.outbox.start(job));
        }
        shared.settings.game = setup;
    }

    pub(super) fn resume(&mut self, bookmark: &Bookmark, shared: &mut Shared) {
        self.sheet = bookmark.sheet.clone();
        if self.sheet.counts && shared.document.filed.is_none() {
            shared.document.filed = Some(Filed::new(shared.new_entry(None)));
        }
        shared.document.head = shared.document.locate(&bookmark.head);
        shared.document.cursor = shared.document.locate(&bookmark.cursor);
        self.score = self.sheet.score(&self.referee(shared));
    }

    /// Makes a position the game's, outside the score, with a person to move if only one plays.
    pub(super) fn take_over(&mut self, node: NodeId, shared: &mut Shared) {
        if self.opening_awaited.take().is_some() {
            shared.outbox.push(Effect::Cancel(JobKind::Opening));
        }
        self.sheet = Scoresheet {
            second_player_opens: self.sheet.second_player_opens,
            earlier: self.score,
            ..Scoresheet::default()
        };
        self.game_id = Some(shared.document.game_id());
        self.latest = None;
        self.rewind(Some(Moment::after(node)), shared);
        self.last_moved = None;
        let setup = &shared.settings.game;
        let engine_to_move = setup.players[self.referee(shared).turns().to_act()].bot().is_some();
        self.sheet.second_player_opens ^= setup.people() == 1 && engine_to_move;
    }

    fn moment(&self, shared: &Shared) -> Moment {
        Moment { node: shared.document.head, decided: self.sheet.decided }
    }

    fn course(&self, shared: &Shared) -> Course {
        Course::to(self.moment(shared), shared.document.tree(), self.sheet.opener())
    }

    /// Only a game that was begun here is its record's main line. Practice in any other is a
    /// variation, or a game of its own where it would lengthen a game that has its result or
    /// overturn one of its decisions.
    fn advance(&mut self, action: Action, shared: &mut Shared) {
        let course = self.course(shared);
        let Moment { node: head, decided } = course.end();
        let document = &mut shared.document;
        let tree = document.tree();
        let filed = document.filed.filter(|_| document.index == 0);
        let is_closed =
            tree.notes(NodeId::ROOT).get("RE").is_some() || filed.is_some_and(|it| it.is_imported);
        let lengthens = is_closed && head == tree.main_end();
        if !self.sheet.counts && filed.is_some() && !is_closed && head == tree.main_end() {
            // An unfinished game of the user's own is taken up again, under the names that it has.
            self.sheet.counts = true;
            self.sheet.is_described = true;
        }
        let overturns = tree
            .decisions(head)
            .unwrap_or_default()
            .get(decided)
            .is_some_and(|&known| known != action);
        if !self.sheet.counts && (lengthens || overturns) {
            document.fork(GameTree::from_turns(&course.turns));
            self.game_id = Some(document.game_id());
        }
        document.act(action, decided, self.sheet.counts);
        let head = document.head;
        if self.sheet.practice.is_none() && (document.filed.is_none() || document.index > 0) {
            self.sheet.practice = Some(shared.new_entry(None));
        }
        let decided = if matches!(action, Action::Play(_)) { 0 } else { decided + 1 };
        self.latest = Some(head);
        self.move_head(Moment { node: head, decided }, shared);
    }

    fn move_head(&mut self, moment: Moment, shared: &mut Shared) {
        shared.document.head = moment.node;
        shared.document.cursor = moment.node;
        self.sheet.decided = moment
            .decided
            .min(shared.document.tree().decisions(moment.node).unwrap_or_default().len());
        self.sheet.offering = None;
        self.pending = Pending::default();
        self.last_moved = Some(shared.now);
    }

    fn declare(&mut self, declared_end: DeclaredEnd) {
        self.sheet.declared_end = Some(declared_end);
        self.pending.note = None;
        self.pending.check = None;
        self.pending.reply = None;
    }
}
