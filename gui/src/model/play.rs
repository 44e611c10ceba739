//! A game between two players, each a person or an engine, and their running score.

use std::time::Instant;

use lianzhu_arena::analysis::{AnalysisError, Reason};
use lianzhu_rules::{Foul, Game, GameTree, Move, NodeId, Outcome, Point, Rules, Side};
use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::clock::Ledger;
use super::files::Replacement;
use super::{Bot, Document, Effect, EngineId, GameSetup, Job, JobKind, Model};
use super::{Page, Starter, Ticket};
use crate::i18n::tr;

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
    /// Plays on from the position being studied.
    FromCursor,
    Opened(Ticket, Result<Option<Game>, AnalysisError>),
}

/// An ending that the board does not show.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Forfeit {
    /// Each holds the player that lost.
    Resigned(usize),
    OutOfTime(usize),
}

/// Something to tell the person to move.
#[derive(Clone, Debug, PartialEq)]
pub enum Note {
    HintAwaited,
    Hint(Move, Reason),
    Foul(Point, Foul),
}

/// The part of a game that comes back after a restart.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Standing {
    pub second_player_is_black: bool,
    /// Each player's wins, then the draws, in the games before this one.
    pub(super) earlier: [u32; 3],
    /// Whether this game was begun here, and so counts for the score.
    pub counts: bool,
    pub forfeit: Option<Forfeit>,
    pub paused: bool,
    /// The plies of the opening, which cannot be taken back.
    opening: usize,
    pub ledger: Ledger,
}

#[derive(Clone, Debug)]
pub struct Play {
    pub standing: Standing,
    /// Where the game stands. Studying other positions does not move it.
    pub head: NodeId,
    pub note: Option<Note>,
    pub opening_awaited: Option<Ticket>,
    pub(super) stepping: bool,
    /// An engine's move that waits for the last one to have been seen.
    pub(super) held: Option<Move>,
    /// Unset until a move is made, so that no person's clock runs before they are there.
    pub(super) last_moved: Option<Instant>,
}

impl Default for Play {
    fn default() -> Play {
        Play {
            standing: Standing::default(),
            head: NodeId::ROOT,
            note: None,
            opening_awaited: None,
            stepping: false,
            held: None,
            last_moved: None,
        }
    }
}

impl Play {
    /// Whether the players had a hand in the game, rather than merely opening it.
    pub fn was_played_here(&self) -> bool {
        self.standing.counts || self.standing.forfeit.is_some() || self.last_moved.is_some()
    }

    pub fn player_of(&self, side: Side) -> usize {
        side.index() ^ usize::from(self.standing.second_player_is_black)
    }

    pub fn side_of(&self, player: usize) -> Side {
        Side::BOTH[player ^ usize::from(self.standing.second_player_is_black)]
    }
}

impl Model {
    pub fn game(&self) -> Game {
        self.document.tree().game_at(self.play.head)
    }

    pub fn bot_of(&self, side: Side) -> Option<&Bot> {
        self.settings.game.players[self.play.player_of(side)].as_ref()
    }

    pub fn people(&self) -> usize {
        self.settings.game.players.iter().filter(|player| player.is_none()).count()
    }

    pub fn player_name(&self, player: usize) -> String {
        match &self.settings.game.players[player] {
            Some(bot) => self.bot_name(bot),
            None if self.people() == 1 => tr!("you"),
            None => tr!("player-number", number = (player + 1)),
        }
    }

    pub fn outcome(&self, game: &Game) -> Option<Outcome> {
        match self.play.standing.forfeit {
            Some(Forfeit::Resigned(loser) | Forfeit::OutOfTime(loser)) => {
                Some(Outcome::Win(!self.play.side_of(loser % 2)))
            }
            None => game.outcome(),
        }
    }

    /// Each player's wins, then the draws. Taking back a finished game takes back its point.
    pub fn score(&self) -> [u32; 3] {
        let mut score = self.play.standing.earlier;
        let column = match self.outcome(&self.game()).filter(|_| self.play.standing.counts) {
            Some(Outcome::Win(side)) => self.play.player_of(side),
            Some(Outcome::Draw) => 2,
            None => return score,
        };
        score[column] = score[column].saturating_add(1);
        score
    }

    pub fn is_in_play(&self, game: &Game) -> bool {
        self.outcome(game).is_none() && self.play.opening_awaited.is_none()
    }

    pub fn awaits_person(&self, game: &Game) -> bool {
        self.is_in_play(game) && self.bot_of(game.to_move()).is_none()
    }

    /// Where Undo leads: to a person's turn, if a person plays.
    pub fn undo_target(&self) -> Option<NodeId> {
        if matches!(self.play.standing.forfeit, Some(Forfeit::Resigned(_))) {
            return Some(self.play.head);
        }
        let path = self.document.tree().path(self.play.head);
        let mut earlier = (self.play.standing.opening..path.len() - 1).rev();
        earlier.find(|&ply| self.is_resting_place(ply)).map(|ply| path[ply])
    }

    pub fn redo_target(&self) -> Option<NodeId> {
        let tree = self.document.tree();
        let later: Vec<_> = tree.line_from(self.play.head).skip(1).collect();
        let mut plies = later.iter().zip(tree.path(self.play.head).len()..);
        let rest = plies.find(|&(_, ply)| self.is_resting_place(ply)).map(|(node, _)| node);
        rest.or(later.last()).copied().filter(|_| self.play.standing.forfeit.is_none())
    }

    pub(super) fn on_play(&mut self, event: PlayEvent) {
        let game = self.game();
        match event {
            PlayEvent::Move(next) if self.awaits_person(&game) => {
                let forbidden = next.point().filter(|_| game.rules().has_fouls(game.to_move()));
                match forbidden.and_then(|point| Some((point, game.board().foul(point)?))) {
                    Some((point, foul)) => self.play.note = Some(Note::Foul(point, foul)),
                    None if game.check(next).is_ok() => {
                        let spent = self.play.standing.ledger.this_turn(self.now);
                        self.play.standing.ledger.record(game.moves().len(), spent);
                        self.advance(next);
                    }
                    None => {}
                }
            }
            PlayEvent::Hint if self.awaits_person(&game) => {
                self.play.note = Some(Note::HintAwaited)
            }
            PlayEvent::Resign if self.is_in_play(&game) && self.people() > 0 => {
                let side = if self.awaits_person(&game) { game.to_move() } else { !game.to_move() };
                self.play.standing.forfeit = Some(Forfeit::Resigned(self.play.player_of(side)));
                (self.play.note, self.play.held) = (None, None);
            }
            PlayEvent::Undo => self.undo_target().into_iter().for_each(|node| self.rewind(node)),
            PlayEvent::Redo => self.redo_target().into_iter().for_each(|node| self.rewind(node)),
            PlayEvent::TogglePause if self.people() == 0 => self.play.standing.paused ^= true,
            PlayEvent::Step if self.people() == 0 => {
                (self.play.standing.paused, self.play.stepping) = (true, true);
            }
            PlayEvent::Again => self.replace(Replacement::Game(self.settings.game.clone())),
            PlayEvent::Choose(rules) => {
                self.replace(Replacement::Game(GameSetup { rules, ..self.settings.game.clone() }));
            }
            PlayEvent::Start(setup) => self.replace(Replacement::Game(*setup)),
            PlayEvent::FromCursor => {
                self.take_over(self.document.cursor);
                self.play.standing.paused = false;
                self.show(Page::Play);
            }
            PlayEvent::Opened(ticket, opening) if self.play.opening_awaited == Some(ticket) => {
                self.play.opening_awaited = None;
                match opening {
                    Ok(opening) => {
                        let moves = opening.as_ref().map_or(&[][..], Game::moves);
                        self.play.standing.opening = moves.len();
                        moves.iter().for_each(|&next| self.advance(next));
                        self.play.last_moved = None;
                    }
                    Err(error) => self.engines.trouble = Some((EngineId::OWN, error)),
                }
            }
            _ => {}
        }
    }

    pub(super) fn new_game(&mut self, setup: GameSetup) {
        let before = &self.settings.game;
        let same_contest = (setup.rules, &setup.players) == (before.rules, &before.players);
        let earlier = if same_contest { self.score() } else { [0; 3] };
        let second_player_is_black = match setup.starter {
            Starter::First => false,
            Starter::Second => true,
            Starter::Alternate => {
                setup == *before
                    && self.play.standing.counts
                    && !self.play.standing.second_player_is_black
            }
            Starter::Random => self.random.random(),
        };
        self.settings.game = setup;
        let rules = self.settings.game.rules;
        self.open(Document::new(vec![GameTree::new(rules)]), Page::Play);
        self.play.standing =
            Standing { second_player_is_black, earlier, counts: true, ..Standing::default() };
        if self.settings.game.balanced_opening {
            let (engine, seed) = (self.spec(EngineId::OWN), self.random.random());
            self.play.opening_awaited = Some(self.start_job(Job::Opening { engine, rules, seed }));
        }
    }

    /// Makes a position the game's, outside the score, with a person to move if only one plays.
    pub(super) fn take_over(&mut self, node: NodeId) {
        if self.play.opening_awaited.take().is_some() {
            self.effects.push(Effect::Cancel(JobKind::Opening));
        }
        let to_move = self.document.tree().game_at(node).to_move();
        let swap = self.people() == 1 && self.bot_of(to_move).is_some();
        self.play.standing = Standing {
            second_player_is_black: self.play.standing.second_player_is_black ^ swap,
            earlier: self.score(),
            ..Standing::default()
        };
        self.rewind(node);
        self.play.last_moved = None;
    }

    pub(super) fn advance(&mut self, next: Move) {
        let head = self.play.head;
        let known = self.document.tree().find(head, next).is_some();
        self.document.unsaved |= !known && self.document.file.is_some();
        let tree = self.document.tree_mut();
        if let Ok(node) = tree.add(head, next) {
            tree.promote(node);
            self.move_head(node);
        }
    }

    fn rewind(&mut self, node: NodeId) {
        self.play.standing.forfeit = None;
        self.play.standing.paused = self.people() == 0;
        self.move_head(node);
    }

    fn move_head(&mut self, node: NodeId) {
        self.play.standing.ledger.restart_turn();
        (self.play.head, self.document.cursor) = (node, node);
        (self.play.note, self.play.held, self.play.stepping) = (None, None, false);
        self.play.last_moved = Some(self.now);
    }

    fn is_resting_place(&self, ply: usize) -> bool {
        let side = Side::BOTH[(self.document.tree().start().to_move().index() + ply) % 2];
        self.people() == 0 || self.bot_of(side).is_none()
    }
}
