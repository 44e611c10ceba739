//! Adding many moves to a tree.

use super::{GameTree, NodeId};
use crate::{Game, IllegalMove, Move, Notes};

/// A node of a tree, together with the game at that node.
///
/// ```
/// # use lianzhu_rules::{GameTree, NodeId, Rules};
/// let mut tree = GameTree::new(Rules::TICTACTOE);
/// let mut cursor = tree.cursor(NodeId::ROOT);
/// cursor.play("b2".parse().unwrap()).unwrap();
/// cursor.back();
/// cursor.play("a1".parse().unwrap()).unwrap();
/// assert_eq!(tree.children(NodeId::ROOT).count(), 2);
/// ```
#[derive(Debug)]
pub struct TreeCursor<'a> {
    tree: &'a mut GameTree,
    node: NodeId,
    game: Game,
}

impl GameTree {
    /// A place from which to add many moves without replaying the game for each.
    pub fn cursor(&mut self, node: NodeId) -> TreeCursor<'_> {
        TreeCursor { game: self.game_at(node), node, tree: self }
    }
}

impl TreeCursor<'_> {
    /// Where it stands.
    pub fn node(&self) -> NodeId {
        self.node
    }

    /// The game there.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The notes there.
    pub fn notes_mut(&mut self) -> &mut Notes {
        self.tree.notes_mut(self.node)
    }

    /// Adds to the notes there.
    pub fn annotate(&mut self, more: &Notes) {
        self.tree.annotate(self.node, more);
    }

    /// Steps to the continuation with this move, adding it if it is new.
    pub fn play(&mut self, next: Move) -> Result<NodeId, IllegalMove> {
        self.game.play(next)?;
        self.node =
            self.tree.find(self.node, next).unwrap_or_else(|| self.tree.attach(self.node, next));
        Ok(self.node)
    }

    /// Steps back one move, unless it stands at the root.
    pub fn back(&mut self) -> Option<Move> {
        self.node = self.tree.parent(self.node)?;
        self.game.undo()
    }
}
