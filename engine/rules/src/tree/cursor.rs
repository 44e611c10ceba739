//! Adding many moves to a tree.

use super::{GameTree, NodeId, Replay};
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
    replay: Replay,
}

impl GameTree {
    /// A place from which to add many moves without replaying the game for each.
    pub fn cursor(&mut self, node: NodeId) -> TreeCursor<'_> {
        TreeCursor { replay: Replay::to(self, node), node, tree: self }
    }
}

impl TreeCursor<'_> {
    /// Where it stands.
    pub fn node(&self) -> NodeId {
        self.node
    }

    /// The game there.
    pub fn game(&self) -> &Game {
        &self.replay.game
    }

    /// The number of moves from the root.
    pub fn depth(&self) -> usize {
        self.replay.depth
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
        if self.tree.find(self.node, next).is_none() {
            self.game().check(next)?;
        }
        self.force(next)
    }

    /// As [`TreeCursor::play`], for any move that [`Game::force`] takes.
    pub fn force(&mut self, next: Move) -> Result<NodeId, IllegalMove> {
        self.tree.is_sketch |= self.replay.force(next)?;
        self.node = self.tree.find_or_attach(self.node, next);
        Ok(self.node)
    }

    /// Steps back one move, unless it stands at the root.
    pub fn back(&mut self) -> Option<Move> {
        let last = self.tree.move_at(self.node);
        self.node = self.tree.parent(self.node)?;
        self.replay.undo();
        last
    }
}
