//! A game with its variations. Nodes are small and stored flat, so that a million take 16 MB and
//! nothing recurses on a deep tree.

mod comments;
mod cursor;
mod merge;
mod replay;
mod rule_change;
mod sketch;
mod transform;
mod turns;

use std::iter::successors;
use std::num::NonZeroU32;
use std::sync::Arc;

use crate::{Game, IllegalMove, Move, Notes, Rules};
pub use cursor::TreeCursor;
use replay::Replay;
pub use rule_change::RuleChangeError;
pub use sketch::Sketch;
pub use transform::{Transform, TransformError};
pub use turns::OpeningError;

/// A node's place in its tree. It is never reused, even after the node is removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeId(NonZeroU32);

impl NodeId {
    /// The starting position of every tree.
    pub const ROOT: NodeId = NodeId(NonZeroU32::MIN);

    fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// A node's children are a chain of siblings, the main line first. No two have the same move.
#[derive(Clone, Copy, Debug, Default)]
struct Node {
    parent: Option<NodeId>,
    first_child: Option<NodeId>,
    next_sibling: Option<NodeId>,
    played: Option<Move>,
}

const _: () = assert!(size_of::<Node>() == 16);

/// A starting position and the lines played from it. Every move in it is legal, unless it was
/// placed by a [`Sketch`] or by [`TreeCursor::force`].
///
/// Methods may panic if they are given a node of another tree.
///
/// ```
/// # use lianzhu_rules::{Game, GameTree, NodeId, Rules};
/// let mut tree = GameTree::from_game(&Game::from_text(Rules::GOMOKU, "h8 i9").unwrap());
/// let first = tree.children(NodeId::ROOT).next().unwrap();
/// let variation = tree.add(first, "h9".parse().unwrap()).unwrap();
/// tree.promote(variation);
/// assert_eq!(tree.main_game(), Game::from_text(Rules::GOMOKU, "h8 h9").unwrap());
/// ```
#[derive(Clone, Debug)]
pub struct GameTree {
    start: Arc<Game>,
    /// Removed nodes keep their slots, but no chain of children leads to them.
    nodes: Vec<Node>,
    /// By node, as far as the last one that has any. Nodes and copies of the tree share them.
    notes: Vec<Option<Arc<Notes>>>,
    /// Whether it may hold forced moves.
    is_sketch: bool,
}

impl GameTree {
    /// An empty board, with Black to move.
    pub fn new(rules: Rules) -> GameTree {
        GameTree::from_game(&Game::new(rules))
    }

    /// The game's set-up stones and side to move, with its moves as the main line.
    pub fn from_game(game: &Game) -> GameTree {
        let mut nodes = Vec::with_capacity(1 + game.moves().len());
        nodes.push(Node::default());
        let start = game.start().into();
        let mut tree = GameTree { start, nodes, notes: Vec::new(), is_sketch: false };
        game.moves().iter().fold(NodeId::ROOT, |node, &next| tree.attach(node, next));
        tree
    }

    /// The rule set.
    pub fn rules(&self) -> Rules {
        self.start.rules()
    }

    /// The position at the root: set-up stones and the side to move.
    pub fn start(&self) -> &Game {
        &self.start
    }

    /// The node before this one; `None` at the root.
    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        self.nodes[node.index()].parent
    }

    /// The move that leads to this node; `None` at the root.
    pub fn move_at(&self, node: NodeId) -> Option<Move> {
        self.nodes[node.index()].played
    }

    /// The continuations, the main one first.
    pub fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> + Clone + '_ {
        let first = self.nodes[node.index()].first_child;
        successors(first, |child| self.nodes[child.index()].next_sibling)
    }

    /// The continuation with this move, if there is one.
    ///
    /// ```
    /// # use lianzhu_rules::{Game, GameTree, NodeId, Rules};
    /// let tree = GameTree::from_game(&Game::from_text(Rules::GOMOKU, "h8 i9").unwrap());
    /// let first = tree.find(NodeId::ROOT, "h8".parse().unwrap()).unwrap();
    /// assert_eq!(tree.move_at(first), "h8".parse().ok());
    /// assert_eq!(tree.line_from(first).last(), Some(tree.main_end()));
    /// assert!(!tree.has_variations());
    /// ```
    pub fn find(&self, node: NodeId, next: Move) -> Option<NodeId> {
        self.children(node).find(|&child| self.move_at(child) == Some(next))
    }

    /// Whether the node can be reached from the root, rather than having been removed.
    pub fn contains(&self, node: NodeId) -> bool {
        let is_linked = |step: &[NodeId]| self.children(step[0]).any(|child| child == step[1]);
        node.index() < self.nodes.len() && self.path(node).windows(2).all(is_linked)
    }

    /// The continuation with this move, which is added last if it is new.
    ///
    /// ```
    /// # use lianzhu_rules::{Game, GameTree, NodeId, Rules};
    /// let mut tree = GameTree::from_game(&Game::from_text(Rules::GOMOKU, "h8 i9").unwrap());
    /// let known = tree.add(NodeId::ROOT, "h8".parse().unwrap()).ok();
    /// assert_eq!(known, tree.parent(tree.main_end()));
    /// assert!(tree.add(tree.main_end(), "h8".parse().unwrap()).is_err());
    /// ```
    pub fn add(&mut self, node: NodeId, next: Move) -> Result<NodeId, IllegalMove> {
        self.cursor(node).play(next)
    }

    /// Removes a node with all that follows it. At the root, it removes every move.
    pub fn remove(&mut self, node: NodeId) {
        let Some(parent) = self.parent(node) else { return self.set_children(node, &[]) };
        let others: Vec<NodeId> = self.children(parent).filter(|&child| child != node).collect();
        self.set_children(parent, &others);
    }

    /// Makes the line through this node the main line.
    pub fn promote(&mut self, node: NodeId) {
        for step in self.path(node).windows(2) {
            let mut siblings: Vec<NodeId> = self.children(step[0]).collect();
            siblings.sort_by_key(|&sibling| sibling != step[1]);
            self.set_children(step[0], &siblings);
        }
    }

    /// Gives a node these continuations, in this order. A removed node keeps all that followed it,
    /// so putting back an earlier list undoes an edit.
    ///
    /// ```
    /// # use lianzhu_rules::{Game, GameTree, NodeId, Rules};
    /// let game = Game::from_text(Rules::GOMOKU, "h8 i9").unwrap();
    /// let mut tree = GameTree::from_game(&game);
    /// let before: Vec<NodeId> = tree.children(NodeId::ROOT).collect();
    /// tree.remove(before[0]);
    /// assert!(!tree.contains(before[0]));
    /// tree.set_children(NodeId::ROOT, &before);
    /// assert_eq!(tree.main_game(), game);
    /// ```
    ///
    /// # Panics
    /// Unless each of them was added to this node, and no two have the same move.
    pub fn set_children(&mut self, node: NodeId, children: &[NodeId]) {
        self.nodes[node.index()].first_child = None;
        for &child in children.iter().rev() {
            let is_new = self.move_at(child).is_some_and(|next| self.find(node, next).is_none());
            assert!(self.parent(child) == Some(node) && is_new, "not a list of its children");
            let next = self.nodes[node.index()].first_child.replace(child);
            self.nodes[child.index()].next_sibling = next;
        }
    }

    /// The nodes from the root to this one, both included.
    pub fn path(&self, node: NodeId) -> Vec<NodeId> {
        let mut path: Vec<_> = successors(Some(node), |&at| self.parent(at)).collect();
        path.reverse();
        path
    }

    /// This node, then its main continuation to the end.
    pub fn line_from(&self, node: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        successors(Some(node), |&at| self.children(at).next())
    }

    /// The last node of the main line.
    pub fn main_end(&self) -> NodeId {
        self.line_from(NodeId::ROOT).last().unwrap_or(NodeId::ROOT)
    }

    /// The game as it stands at a node. It starts from set-up stones after the last forced move on
    /// the way, if there is one, and then has fewer moves than the path.
    ///
    /// ```
    /// # use lianzhu_rules::{Game, GameTree, Rules};
    /// let tree = GameTree::from_game(&Game::from_text(Rules::GOMOKU, "h8 i9").unwrap());
    /// let path = tree.path(tree.main_end());
    /// assert_eq!(tree.game_at(path[1]), Game::from_text(Rules::GOMOKU, "h8").unwrap());
    /// ```
    pub fn game_at(&self, node: NodeId) -> Game {
        Replay::to(self, node).game
    }

    /// The moves of the main line.
    pub fn main_line(&self) -> impl Iterator<Item = Move> + '_ {
        self.line_from(NodeId::ROOT).filter_map(|node| self.move_at(node))
    }

    /// The game at the end of the main line.
    pub fn main_game(&self) -> Game {
        self.game_at(self.main_end())
    }

    /// Every node, depth first with the main line first.
    ///
    /// ```
    /// # use lianzhu_rules::{Game, GameTree, NodeId, Rules};
    /// let mut tree = GameTree::from_game(&Game::from_text(Rules::GOMOKU, "h8 i9").unwrap());
    /// let variation = tree.add(NodeId::ROOT, "a1".parse().unwrap()).unwrap();
    /// assert_eq!(tree.nodes().position(|node| node == variation), Some(3));
    /// ```
    pub fn nodes(&self) -> impl Iterator<Item = NodeId> + '_ {
        successors(Some(NodeId::ROOT), |&node| {
            let mut upwards = successors(Some(node), |&at| self.parent(at));
            let aside = || upwards.find_map(|at| self.nodes[at.index()].next_sibling);
            self.children(node).next().or_else(aside)
        })
    }

    /// Whether any node has more than one continuation.
    pub fn has_variations(&self) -> bool {
        self.line_from(NodeId::ROOT).any(|node| self.children(node).count() > 1)
    }

    /// Gives back spare memory, and shares the starting position with another tree that has it too.
    /// A file may hold a million games, most of them smaller than their empty board.
    ///
    /// ```
    /// # use lianzhu_rules::{GameTree, Rules};
    /// let first = GameTree::new(Rules::GOMOKU);
    /// let mut second = GameTree::new(Rules::GOMOKU);
    /// second.shrink(Some(&first));
    /// assert!(std::ptr::eq(first.start(), second.start()));
    /// ```
    pub fn shrink(&mut self, other: Option<&GameTree>) {
        self.nodes.shrink_to_fit();
        self.notes.shrink_to_fit();
        if let Some(other) = other.filter(|other| other.start == self.start) {
            self.start = Arc::clone(&other.start);
        }
    }

    fn find_or_attach(&mut self, parent: NodeId, next: Move) -> NodeId {
        self.find(parent, next).unwrap_or_else(|| self.attach(parent, next))
    }

    fn attach(&mut self, parent: NodeId, next: Move) -> NodeId {
        self.nodes.push(Node { parent: Some(parent), played: Some(next), ..Node::default() });
        let number = u32::try_from(self.nodes.len()).ok().and_then(NonZeroU32::new);
        let node = NodeId(number.expect("memory runs out before the numbers do"));
        match self.children(parent).last() {
            Some(last) => self.nodes[last.index()].next_sibling = Some(node),
            None => self.nodes[parent.index()].first_child = Some(node),
        }
        node
    }
}

/// Trees are equal if they hold the same lines and notes, in whatever order those were added.
impl PartialEq for GameTree {
    fn eq(&self, other: &GameTree) -> bool {
        self.start == other.start
            && self.nodes().zip(other.nodes()).all(|(ours, theirs)| {
                self.move_at(ours) == other.move_at(theirs)
                    && self.children(ours).count() == other.children(theirs).count()
                    && self.notes(ours) == other.notes(theirs)
            })
    }
}

impl Eq for GameTree {}
