//! Building a large tree of stones without asking the rules, as a RenLib library needs.

use std::collections::HashMap;
use std::sync::Arc;

use super::{GameTree, NodeId};
use crate::{Board, IllegalMove, Move, Notes, Point, Rules, Side};

/// The most notes that are remembered in case another node has the same.
const MOST_SHARED: usize = 1 << 16;

/// A tree being built depth first. It takes any move but one on a point that is not empty.
///
/// ```
/// # use lianzhu_rules::{Move, Rules, Sketch};
/// let mut sketch = Sketch::new(Rules::GOMOKU);
/// sketch.place(Move::Pass).unwrap();
/// sketch.place("h8".parse().unwrap()).unwrap();
/// let tree = sketch.finish();
/// assert_eq!(tree.forced_moves().len(), 1);
/// assert_eq!(tree.main_game().moves().len(), 1);
/// ```
#[derive(Debug)]
pub struct Sketch {
    tree: GameTree,
    board: Board,
    /// From the root to where it stands, each node with the notes that it is yet to be given.
    path: Vec<(NodeId, Notes)>,
    /// A proof labels millions of nodes with the same few letters.
    shared: HashMap<String, Arc<Notes>>,
}

impl Sketch {
    /// It stands at an empty board.
    pub fn new(rules: Rules) -> Sketch {
        Sketch {
            tree: GameTree { is_sketch: true, ..GameTree::new(rules) },
            board: Board::new(rules),
            path: vec![(NodeId::ROOT, Notes::default())],
            shared: HashMap::new(),
        }
    }

    /// The number of moves to where it stands.
    pub fn depth(&self) -> usize {
        self.path.len() - 1
    }

    /// Notes to add to those of the node that is this many moves from the root, on the way here.
    pub fn notes_at(&mut self, depth: usize) -> &mut Notes {
        &mut self.path[depth].1
    }

    /// Steps to the continuation with this move, adding it if it is new.
    pub fn place(&mut self, next: Move) -> Result<(), IllegalMove> {
        let depth = self.depth();
        if let Move::Place(point) = next {
            put(&mut self.board, point, Side::BOTH[depth % 2])?;
        }
        let node = self.tree.find_or_attach(self.path[depth].0, next);
        self.path.push((node, Notes::default()));
        Ok(())
    }

    /// Steps back until it stands this many moves from the root.
    pub fn back_to(&mut self, depth: usize) {
        while self.depth() > depth {
            self.leave();
        }
    }

    /// The tree.
    pub fn finish(mut self) -> GameTree {
        self.back_to(0);
        self.leave();
        self.tree
    }

    fn leave(&mut self) {
        let Some((node, notes)) = self.path.pop() else { return };
        if let Some(Move::Place(point)) = self.tree.move_at(node) {
            self.board.set(point, None);
        }
        if notes.is_empty() || !self.tree.notes(node).is_empty() {
            return self.tree.annotate(node, &notes);
        }
        let known = notes.key().and_then(|key| self.shared.get(key)).cloned();
        let notes = known.unwrap_or_else(|| self.share(notes));
        *self.tree.slot(node) = Some(notes);
    }

    fn share(&mut self, notes: Notes) -> Arc<Notes> {
        let notes = Arc::new(notes);
        if self.shared.len() == MOST_SHARED {
            self.shared.retain(|_, notes| Arc::strong_count(notes) > 2);
            if self.shared.len() > MOST_SHARED / 2 {
                self.shared.clear();
            }
        }
        if let Some(key) = notes.key() {
            self.shared.insert(key.to_owned(), Arc::clone(&notes));
        }
        notes
    }
}

/// Puts a stone on an empty point.
pub(super) fn put(board: &mut Board, point: Point, side: Side) -> Result<(), IllegalMove> {
    if !board.size().contains(point) {
        return Err(IllegalMove::OffBoard(point, board.size()));
    }
    if board.get(point).is_some() {
        return Err(IllegalMove::Taken(point));
    }
    board.set(point, Some(side));
    Ok(())
}
