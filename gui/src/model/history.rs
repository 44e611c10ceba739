//! Edits, kept so that they can be undone and redone.
//!
//! An edit holds only the parts that it changed, as they were on its other side. Exchanging them
//! with the games' undoes it, and exchanging them again redoes it.

use std::collections::BTreeSet;
use std::mem::swap;

use lianzhu_rules::{GameTree, NodeId, Notes, Transform};

/// Every game of a file.
#[derive(Clone, Debug)]
pub struct Games {
    /// Never empty.
    pub trees: Vec<GameTree>,
    /// The places of those whose rule neither the file nor the user has named.
    pub assumed: BTreeSet<usize>,
}

/// A node of one of the games.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    pub index: usize,
    pub node: NodeId,
}

#[derive(Debug, PartialEq)]
pub enum Part {
    /// A removed node keeps all that follows it, so its parent's list is enough to bring it back.
    Children(Place, Vec<NodeId>),
    Notes(Place, Notes),
    Tree(usize, GameTree),
    /// What leads to the other side. It is known to fit.
    Transform(usize, Transform),
    Assumed(BTreeSet<usize>),
    /// A game after the last; `None` while it is among the games.
    Appended(Option<GameTree>),
}

impl Part {
    /// All that an edit can change about a node.
    pub fn of(place: Place, games: &Games) -> [Part; 2] {
        let tree = &games.trees[place.index];
        let children = Part::Children(place, tree.children(place.node).collect());
        [children, Part::Notes(place, tree.notes(place.node).clone())]
    }

    pub fn exchange(&mut self, games: &mut Games) {
        match self {
            Part::Children(Place { index, node }, children) => {
                let present = games.trees[*index].children(*node).collect();
                games.trees[*index].set_children(*node, children);
                *children = present;
            }
            Part::Notes(place, notes) => {
                swap(notes, games.trees[place.index].notes_mut(place.node))
            }
            Part::Tree(index, tree) => swap(tree, &mut games.trees[*index]),
            Part::Transform(index, transform) => {
                games.trees[*index].transform(*transform).expect("it undoes one that fitted");
                *transform = transform.inverse();
            }
            Part::Assumed(assumed) => swap(assumed, &mut games.assumed),
            Part::Appended(slot) => match slot.take() {
                Some(tree) => games.trees.push(tree),
                None => *slot = games.trees.pop(),
            },
        }
    }
}

#[derive(Debug)]
pub struct Edit {
    pub parts: Vec<Part>,
    /// Where the cursor stood before it, and after.
    pub before: Place,
    pub after: Place,
    /// Whether the document is unsaved on its other side.
    pub unsaved: bool,
}

#[derive(Debug, Default)]
pub struct History {
    /// The latest last, in both.
    pub done: Vec<Edit>,
    pub undone: Vec<Edit>,
}

impl History {
    pub fn push(&mut self, edit: Edit) {
        self.done.push(edit);
        self.undone.clear();
    }

    /// The comment as it was before the latest edit, if that changed these notes and nothing else.
    pub fn comment_before_typing(&self, place: Place) -> Option<&str> {
        let latest = self.done.last().filter(|_| self.undone.is_empty())?;
        match &latest.parts[..] {
            [Part::Notes(at, notes)] if *at == place => Some(&notes.comment),
            _ => None,
        }
    }

    /// Every state but the present one now differs from the file.
    pub fn mark_saved(&mut self) {
        self.done.iter_mut().chain(&mut self.undone).for_each(|edit| edit.unsaved = true);
    }
}
