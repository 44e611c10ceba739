//! The game that is open: its tree, its file, its edits, and the places being played and studied.

use std::collections::BTreeSet;
use std::sync::Arc;

use lianzhu_rules::{Foul, Game, GameTree, Move, NodeId, Player, Point, Rules, Turns};

use super::course::{Course, Moment};
use super::draft::Draft;
use super::history::{Games, History};
use super::library::{Filed, Study};
use super::source::Source;

/// Changes when what is known of the nodes no longer holds: with another game, another rule, or
/// stones that have been turned or shifted.
pub type GameId = (usize, Rules, u64);

#[derive(Debug)]
pub struct Document {
    /// The thread that writes them shares them for as long as it writes, and only an edit in that
    /// time makes a copy.
    pub games: Arc<Games>,
    /// Grows with every change to `games`, and from one document to the next.
    pub revision: u64,
    /// The revision that the latest typing made.
    pub typed_revision: Option<u64>,
    /// How often a game has been turned or shifted, or that has been undone.
    pub transforms: u64,
    pub index: usize,
    /// The position on the Play page. Studying other positions does not move it.
    pub head: NodeId,
    /// The position on the Analyse and Lab pages.
    pub cursor: NodeId,
    pub draft: Option<Draft>,
    pub source: Option<Source>,
    /// Whether it holds work that no file of the user's does. A game merely played is not work.
    pub unsaved: bool,
    /// Whether it is a large RenLib tree just as it was read. Reading that again is ten times as
    /// quick as restoring it, so it is not stored.
    pub is_left_in_file: bool,
    pub filed: Option<Filed>,
    pub study: Option<Study>,
    pub history: History,
}

impl Document {
    /// Opens the first game, at the end of its main line.
    pub fn new(games: impl Into<Arc<Games>>) -> Document {
        let games = games.into();
        Document {
            cursor: games.trees[0].main_end(),
            games,
            revision: 0,
            typed_revision: None,
            transforms: 0,
            index: 0,
            head: NodeId::ROOT,
            draft: None,
            source: None,
            unsaved: false,
            is_left_in_file: false,
            filed: None,
            study: None,
            history: History::default(),
        }
    }

    pub fn of(tree: GameTree) -> Document {
        Document::new(Games { trees: vec![tree], assumed: BTreeSet::new() })
    }

    pub fn tree(&self) -> &GameTree {
        &self.games.trees[self.index]
    }

    pub fn rules(&self) -> Rules {
        self.tree().rules()
    }

    pub fn game(&self) -> Game {
        self.tree().game_at(self.cursor)
    }

    /// The turns that lead to a node, with all that was decided there.
    pub fn turns_at(&self, node: NodeId) -> Turns {
        Course::to(Moment::after(node), self.tree(), Player::First).turns
    }

    pub fn game_id(&self) -> GameId {
        (self.index, self.rules(), self.transforms)
    }

    pub fn is_rule_assumed(&self) -> bool {
        self.games.assumed.contains(&self.index)
    }

    /// Whether it is a new game that nothing has happened in.
    pub fn is_blank(&self) -> bool {
        let tree = self.tree();
        let is_empty = tree.main_end() == NodeId::ROOT && tree.start().stone_count() == 0;
        is_empty && self.source.is_none() && !self.unsaved
    }

    /// Whether all of it is in the library, which takes every change.
    pub fn is_filed(&self) -> bool {
        self.games.trees.len() == 1 && self.filed.is_some_and(|filed| filed.is_kept)
    }

    /// Whether it holds work that neither its file nor, if it has none, the library does.
    pub fn is_unsaved(&self) -> bool {
        self.unsaved && (self.source.is_some() || !self.is_filed())
    }

    /// Whether stones have been set up that the game does not hold.
    pub fn has_drafted(&self) -> bool {
        self.draft.as_ref().is_some_and(|draft| draft.position.board != *self.game().board())
    }

    /// The line through a node, from the root to its end.
    pub fn line(&self, node: NodeId) -> Vec<NodeId> {
        let mut line = self.tree().path(node);
        line.extend(self.tree().line_from(node).skip(1));
        line
    }

    /// The moves to a node: a name for it that survives being written to disk.
    pub fn address(&self, node: NodeId) -> String {
        let moves = self.tree().path(node).into_iter().filter_map(|at| self.tree().move_at(at));
        moves.map(|played| played.to_string()).collect::<Vec<_>>().join(" ")
    }

    /// The node at an address, or the last one on the way there.
    pub fn locate(&self, address: &str) -> NodeId {
        let moves = address.split_whitespace().map_while(|word| word.parse::<Move>().ok());
        let nodes = moves.scan(NodeId::ROOT, |node, next| {
            *node = self.tree().find(*node, next)?;
            Some(*node)
        });
        nodes.last().unwrap_or(NodeId::ROOT)
    }
}

/// Why a move is forbidden, if it is. The rules allow it as a way to lose; the window does not.
pub fn foul_of(game: &Game, next: Move) -> Option<(Point, Foul)> {
    let point = next.point().filter(|_| game.rules().has_fouls(game.to_move()))?;
    Some((point, game.board().foul(point)?))
}
