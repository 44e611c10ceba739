//! The notes of a tree's nodes.

use std::sync::Arc;

use super::{GameTree, NodeId};
use crate::Notes;

impl GameTree {
    /// A node's comment and properties. Those of the root describe the whole game.
    pub fn notes(&self, node: NodeId) -> &Notes {
        self.notes.get(node.index()).and_then(Option::as_deref).unwrap_or(Notes::NONE)
    }

    /// A node's comment and properties, to change them.
    ///
    /// ```
    /// # use lianzhu_rules::{Game, GameTree, Rules};
    /// let mut tree = GameTree::from_game(&Game::from_text(Rules::GOMOKU, "h8 i9").unwrap());
    /// tree.notes_mut(tree.main_end()).append_comment("Indirect");
    /// assert_eq!(tree.notes(tree.main_end()).comment, "Indirect");
    /// ```
    pub fn notes_mut(&mut self, node: NodeId) -> &mut Notes {
        Arc::make_mut(self.slot(node).get_or_insert_default())
    }

    /// Adds to a node's notes.
    ///
    /// ```
    /// # use lianzhu_rules::{GameTree, NodeId, Notes, Rules};
    /// let mut more = Notes::default();
    /// more.append_comment("Even");
    /// let mut tree = GameTree::new(Rules::GOMOKU);
    /// tree.annotate(NodeId::ROOT, &more);
    /// tree.cursor(NodeId::ROOT).annotate(&more);
    /// assert_eq!(tree.notes(NodeId::ROOT).comment, "Even\nEven");
    /// ```
    pub fn annotate(&mut self, node: NodeId, more: &Notes) {
        if !more.is_empty() {
            self.notes_mut(node).append(more);
        }
    }

    /// The nodes whose comments hold a text, in any letter case, in the order of
    /// [`GameTree::nodes`].
    ///
    /// ```
    /// # use lianzhu_rules::{Game, GameTree, Rules};
    /// let mut tree = GameTree::from_game(&Game::from_text(Rules::GOMOKU, "h8 i9").unwrap());
    /// tree.notes_mut(tree.main_end()).append_comment("Чёрные выигрывают");
    /// assert!(tree.search_comments("чёрные").eq([tree.main_end()]));
    /// ```
    pub fn search_comments(&self, text: &str) -> impl Iterator<Item = NodeId> + use<'_> {
        let wanted = text.to_lowercase();
        self.nodes().filter(move |&node| {
            let comment = &self.notes(node).comment;
            !comment.is_empty() && comment.to_lowercase().contains(&wanted)
        })
    }

    pub(super) fn slot(&mut self, node: NodeId) -> &mut Option<Arc<Notes>> {
        self.notes.resize(self.notes.len().max(node.index() + 1), None);
        &mut self.notes[node.index()]
    }
}
