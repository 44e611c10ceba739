//! The Play page: a game between two players, each a person or an engine.
//!
//! The referee knows whose turn it is, what the clocks show and who has won. The page reads the
//! time for it, asks the engines, and keeps the game's moves in the document.

mod time;

use std::time::{Duration, Instant};

use lianzhu_arena::analysis::{AnalysisError, Reason};
use lianzhu_arena::referee::Referee;
use lianzhu_rules::{ByPlayer, Foul, Game, Move, NodeId, Player, Point, Rules};
use rand::RngExt;

use super::document::{GameId, foul_of};
use super::effects::{Effect, Job, JobKind, Ticket};
use super::scoresheet::{DeclaredEnd, Scoresheet, Tally};
use super::session::Bookmark;
use super::settings::{EngineId, GameSetup, Participant, Starter};
use super::shared::{Page, Replacement, Shared};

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
        self.referee_at(shared.document.head, shared)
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

    /// Where Undo leads: to a person's turn, if a person plays.
    pub fn undo_target(&self, shared: &Shared) -> Option<NodeId> {
        let head = shared.document.head;
        if matches!(self.sheet.declared_end, Some(DeclaredEnd::Resigned(_))) {
            return Some(head);
        }
        let path = shared.document.tree().path(head);
        self.resting_places(&path, self.sheet.opening, shared).pop()
    }

    pub fn redo_target(&self, shared: &Shared) -> Option<NodeId> {
        let head = shared.document.head;
        let tree = shared.document.tree();
        let latest = self.latest.filter(|&it| tree.contains(it) && tree.path(it).contains(&head));
        let line = shared.document.line(latest.unwrap_or(head));
        let later = self.resting_places(&line, tree.path(head).len(), shared);
        let target = *later.first().or(line.last())?;
        (target != head && self.sheet.declared_end.is_none()).then_some(target)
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
            PlayEvent::Choose(rules) => {
                shared.proposed = Some(Replacement::Game(GameSetup { rules, ..setup.clone() }));
            }
            PlayEvent::Start(setup) => shared.proposed = Some(Replacement::Game(*setup)),
            PlayEvent::From(node) if shared.document.tree().contains(node) => {
                self.sign(shared);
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

    /// The sheet for a game that follows this one.
    pub(super) fn next_sheet(&self, setup: &GameSetup, shared: &mut Shared) -> Scoresheet {
        let before = &shared.settings.game;
        let same_contest = (setup.rules, &setup.players) == (before.rules, &before.players);
        let earlier = if same_contest { self.score } else { Tally::default() };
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
        shared.document.cursor = shared.document.locate(&bookmark.cursor);
        self.score = self.sheet.score(&self.referee(shared));
    }

    /// Makes a position the game's, outside the score, with a person to move if only one plays.
    pub(super) fn take_over(&mut self, node: NodeId, shared: &mut Shared) {
        if self.opening_awaited.take().is_some() {
            shared.outbox.push(Effect::Cancel(JobKind::Opening));
        }
        self.sheet = Scoresheet {
            second_player_is_black: self.sheet.second_player_is_black,
            earlier: self.score,
            ..Scoresheet::default()
        };
        self.game_id = Some(shared.document.game_id());
        self.latest = None;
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

    /// Only a game that was begun here is its record's main line. Practice in any other is a
    /// variation, or a game of its own where it would lengthen a game that has its result.
    fn advance(&mut self, next: Move, shared: &mut Shared) {
        let document = &mut shared.document;
        let has_result = document.tree().notes(NodeId::ROOT).get("RE").is_some();
        if !self.sheet.counts && has_result && document.head == document.tree().main_end() {
            document.fork();
            self.game_id = Some(document.game_id());
        }
        document.play(next, self.sheet.counts);
        self.latest = Some(document.head);
        self.move_head(document.head, shared);
    }

    fn rewind(&mut self, target: Option<NodeId>, shared: &mut Shared) {
        let Some(node) = target else { return };
        self.sheet.declared_end = None;
        self.sheet.paused = shared.settings.game.people() == 0;
        self.move_head(node, shared);
    }

    fn move_head(&mut self, node: NodeId, shared: &mut Shared) {
        shared.document.head = node;
        shared.document.cursor = node;
        self.pending = Pending::default();
        self.last_moved = Some(shared.now);
    }

    fn declare(&mut self, declared_end: DeclaredEnd) {
        self.sheet.declared_end = Some(declared_end);
        self.pending.note = None;
        self.pending.reply = None;
    }
}
