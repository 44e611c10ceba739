//! A game with its variations and notes. Nodes are stored flat, so nothing recurses on a deep tree.

use crate::{Game, IllegalMove, Move, Rules};

/// A node's place in its tree. It stays valid until that node is removed, and is never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeId(usize);

impl NodeId {
    /// The starting position of every tree.
    pub const ROOT: NodeId = NodeId(0);
}

/// Something that a file says of a node, named as in SGF: `PB` is Black's name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Property {
    /// Capital letters.
    pub name: String,
    /// Never empty.
    pub values: Vec<String>,
}

/// What is written about a position, apart from its stones.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes {
    /// Free text; empty if there is none.
    pub comment: String,
    /// Each name at most once, in the order first given.
    pub properties: Vec<Property>,
}

impl Notes {
    /// The first value of a property.
    pub fn get(&self, name: &str) -> Option<&str> {
        let property = self.properties.iter().find(|property| property.name == name)?;
        property.values.first().map(String::as_str)
    }

    /// Gives a property this one value.
    pub fn set(&mut self, name: &str, value: impl Into<String>) {
        let values = vec![value.into()];
        match self.properties.iter_mut().find(|property| property.name == name) {
            Some(property) => property.values = values,
            None => self.properties.push(Property { name: name.to_owned(), values }),
        }
    }

    /// Forgets a property.
    pub fn remove(&mut self, name: &str) {
        self.properties.retain(|property| property.name != name);
    }

    /// Adds a paragraph to the comment.
    pub fn append_comment(&mut self, text: &str) {
        if !self.comment.is_empty() && !text.is_empty() {
            self.comment.push('\n');
        }
        self.comment.push_str(text);
    }
}

#[derive(Clone, Debug)]
struct Node {
    /// The parent and the move from there; `None` for the root.
    from: Option<(NodeId, Move)>,
    /// The main line first. No two have the same move.
    children: Vec<NodeId>,
    notes: Notes,
}

/// A starting position and the lines played from it. Every move in it is legal.
///
/// Methods panic if they are given a node of another tree.
///
/// ```
/// # use lianzhu_rules::{Game, GameTree, NodeId, Rules};
/// let mut tree = GameTree::from_game(&Game::from_text(Rules::GOMOKU, "h8 i9").unwrap());
/// let first = tree.children(NodeId::ROOT)[0];
/// let variation = tree.add(first, "h9".parse().unwrap()).unwrap();
/// tree.promote(variation);
/// assert_eq!(tree.main_game(), Game::from_text(Rules::GOMOKU, "h8 h9").unwrap());
/// ```
#[derive(Clone, Debug)]
pub struct GameTree {
    start: Game,
    /// Removed nodes keep their slots, but no child list leads to them.
    nodes: Vec<Node>,
}

impl GameTree {
    /// An empty board, with Black to move.
    pub fn new(rules: Rules) -> GameTree {
        GameTree::from_game(&Game::new(rules))
    }

    /// The game's set-up stones and side to move, with its moves as the main line.
    pub fn from_game(game: &Game) -> GameTree {
        let root = Node { from: None, children: Vec::new(), notes: Notes::default() };
        let mut tree = GameTree { start: game.start(), nodes: vec![root] };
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
        self.nodes[node.0].from.map(|(parent, _)| parent)
    }

    /// The move that leads to this node; `None` at the root.
    pub fn move_at(&self, node: NodeId) -> Option<Move> {
        self.nodes[node.0].from.map(|(_, played)| played)
    }

    /// The continuations, the main one first.
    pub fn children(&self, node: NodeId) -> &[NodeId] {
        &self.nodes[node.0].children
    }

    /// The continuation with this move, if there is one.
    pub fn find(&self, node: NodeId, next: Move) -> Option<NodeId> {
        self.children(node).iter().copied().find(|&child| self.move_at(child) == Some(next))
    }

    /// A node's comment and properties. Those of the root describe the whole game.
    pub fn notes(&self, node: NodeId) -> &Notes {
        &self.nodes[node.0].notes
    }

    /// A node's comment and properties, to change them.
    pub fn notes_mut(&mut self, node: NodeId) -> &mut Notes {
        &mut self.nodes[node.0].notes
    }

    /// The continuation with this move, which is added last if it is new.
    pub fn add(&mut self, node: NodeId, next: Move) -> Result<NodeId, IllegalMove> {
        self.cursor(node).play(next)
    }

    /// Removes a node with all that follows it. At the root, it removes every move.
    pub fn remove(&mut self, node: NodeId) {
        match self.parent(node) {
            Some(parent) => self.nodes[parent.0].children.retain(|&child| child != node),
            None => self.nodes[node.0].children.clear(),
        }
    }

    /// Makes the line through this node the main line.
    pub fn promote(&mut self, node: NodeId) {
        for step in self.path(node).windows(2) {
            let siblings = &mut self.nodes[step[0].0].children;
            if let Some(place) = siblings.iter().position(|&child| child == step[1]) {
                siblings[..=place].rotate_right(1);
            }
        }
    }

    /// The nodes from the root to this one, both included.
    pub fn path(&self, node: NodeId) -> Vec<NodeId> {
        let mut path: Vec<_> = std::iter::successors(Some(node), |&at| self.parent(at)).collect();
        path.reverse();
        path
    }

    /// This node, then its main continuation to the end.
    pub fn line_from(&self, node: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        std::iter::successors(Some(node), |&at| self.children(at).first().copied())
    }

    /// The last node of the main line.
    pub fn main_end(&self) -> NodeId {
        self.line_from(NodeId::ROOT).last().unwrap_or(NodeId::ROOT)
    }

    /// The game as it stands at a node.
    pub fn game_at(&self, node: NodeId) -> Game {
        let mut game = self.start.clone();
        for next in self.path(node).into_iter().filter_map(|at| self.move_at(at)) {
            game.play(next).expect("every move in a tree is legal");
        }
        game
    }

    /// The game at the end of the main line.
    pub fn main_game(&self) -> Game {
        self.game_at(self.main_end())
    }

    /// Every node, depth first with the main line first.
    pub fn nodes(&self) -> impl Iterator<Item = NodeId> + '_ {
        let mut waiting = vec![NodeId::ROOT];
        std::iter::from_fn(move || {
            let node = waiting.pop()?;
            waiting.extend(self.children(node).iter().rev());
            Some(node)
        })
    }

    /// Whether any node has more than one continuation.
    pub fn has_variations(&self) -> bool {
        self.line_from(NodeId::ROOT).any(|node| self.children(node).len() > 1)
    }

    /// A place from which to add many moves without replaying the game for each.
    pub fn cursor(&mut self, node: NodeId) -> TreeCursor<'_> {
        TreeCursor { game: self.game_at(node), node, tree: self }
    }

    fn attach(&mut self, parent: NodeId, next: Move) -> NodeId {
        let node = NodeId(self.nodes.len());
        let from = Some((parent, next));
        self.nodes.push(Node { from, children: Vec::new(), notes: Notes::default() });
        self.nodes[parent.0].children.push(node);
        node
    }
}

/// Trees are equal if they hold the same lines and notes, in whatever order those were added.
impl PartialEq for GameTree {
    fn eq(&self, other: &GameTree) -> bool {
        self.start == other.start
            && self.nodes().zip(other.nodes()).all(|(ours, theirs)| {
                self.move_at(ours) == other.move_at(theirs)
                    && self.children(ours).len() == other.children(theirs).len()
                    && self.notes(ours) == other.notes(theirs)
            })
    }
}

impl Eq for GameTree {}

/// A node of a tree, together with the game at that node.
#[derive(Debug)]
pub struct TreeCursor<'a> {
    tree: &'a mut GameTree,
    node: NodeId,
    game: Game,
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
