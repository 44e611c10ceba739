//! The ways in which a document changes. Each edit goes into its history.

use std::collections::BTreeSet;
use std::sync::Arc;

use lianzhu_rules::{Action, GameTree, NodeId, RuleChangeError, Rules, Transform, TransformError};

use super::document::Document;
use super::history::{Edit, Games, History, Part, Place};

impl Document {
    pub(super) fn turn_to(&mut self, index: usize) {
        if let Some(tree) = self.games.trees.get(index).filter(|_| index != self.index) {
            self.go_to(Place { index, node: tree.main_end() });
        }
    }

    /// The tree, for a change that is no edit: it is not undone, and not unsaved work.
    pub(super) fn tree_mut(&mut self) -> &mut GameTree {
        let index = self.index;
        &mut self.games_mut().trees[index]
    }

    /// Makes an edit, and moves the cursor to the node that it returns. Of the nodes that are
    /// already there, it may change the notes and the children of `touched`, and of no other.
    pub(super) fn edit(&mut self, touched: &[NodeId], edit: impl FnOnce(&mut GameTree) -> NodeId) {
        let index = self.index;
        let parts = |games: &Games| -> Vec<Part> {
            let distinct = BTreeSet::from_iter(touched);
            distinct.into_iter().flat_map(|&node| Part::of(Place { index, node }, games)).collect()
        };
        let before = parts(&self.games);
        let node = edit(self.tree_mut());
        let pairs = before.into_iter().zip(parts(&self.games));
        let changed = pairs.filter_map(|(before, after)| (before != after).then_some(before));
        self.remember(changed.collect(), Place { index, node });
    }

    /// Sets the comment at the cursor. A run of typing is one edit and a run of erasing another,
    /// so that what was typed and then erased can be got back.
    pub(super) fn comment(&mut self, text: String) {
        let node = self.cursor;
        let length = self.tree().notes(node).comment.len();
        let before = self.history.comment_before_typing(self.place());
        let run = before.map(|before| length.cmp(&before.len()));
        if self.unsaved && run == Some(text.len().cmp(&length)) {
            self.tree_mut().notes_mut(node).comment = text;
        } else {
            self.edit(&[node], |tree| {
                tree.notes_mut(node).comment = text;
                node
            });
        }
        self.typed_revision = Some(self.revision);
    }

    /// Takes a turn at the head, after so many of the decisions that are recorded there. In a file
    /// or among edits it is an edit too.
    pub(super) fn act(&mut self, action: Action, decided: usize, as_main_line: bool) {
        let head = self.head;
        let play = |tree: &mut GameTree| {
            let recorded = tree.decisions(head).unwrap_or_default();
            let mut decisions = recorded[..decided].to_vec();
            let node = match action {
                Action::Play(next) => tree.add(head, next).unwrap_or(head),
                _ if recorded.get(decided) == Some(&action) => return head,
                decision => {
                    decisions.push(decision);
                    head
                }
            };
            if decisions != recorded {
                tree.set_decisions(head, &decisions);
            }
            if as_main_line {
                tree.promote(node);
            }
            node
        };
        self.cursor = head;
        if self.unsaved || self.source.as_ref().is_some_and(|source| source.is_sgf) {
            self.edit(&self.tree().path(head), play);
        } else {
            self.history = History::default();
            self.cursor = play(self.tree_mut());
        }
        self.head = self.cursor;
    }

    /// Turns to the end of a new last game.
    pub(super) fn fork(&mut self, tree: GameTree) {
        let after = Place { index: self.games.trees.len(), node: tree.main_end() };
        self.apply(vec![Part::Appended(Some(tree))], after);
    }

    /// Changes this game's rule. If that was assumed, the other games for which the same was
    /// assumed follow it, as far as their moves allow.
    pub(super) fn set_rules(&mut self, rules: Rules) -> Result<(), RuleChangeError> {
        let Games { trees, assumed } = &*self.games;
        let alike = assumed.iter().copied().filter(|&index| trees[index].rules() == self.rules());
        let chosen = if self.is_rule_assumed() { alike.collect() } else { vec![self.index] };
        let (mut parts, mut assumed) = (Vec::new(), assumed.clone());
        for index in chosen {
            if trees[index].rules() == rules {
                assumed.remove(&index);
                continue;
            }
            let mut tree = trees[index].clone();
            match tree.set_rules(rules) {
                Ok(()) => {
                    assumed.remove(&index);
                    parts.push(Part::Tree(index, tree));
                }
                Err(error) if index == self.index => return Err(error),
                Err(_) => {}
            }
        }
        if self.is_rule_assumed() || rules != self.rules() {
            parts.push(Part::Assumed(assumed));
            self.apply(parts, self.place());
        }
        Ok(())
    }

    pub(super) fn transform(&mut self, transform: Transform) -> Result<(), TransformError> {
        self.tree_mut().transform(transform)?;
        self.transforms += 1;
        self.remember(vec![Part::Transform(self.index, transform.inverse())], self.place());
        Ok(())
    }

    pub(super) fn undo(&mut self) {
        let Some(mut edit) = self.history.done.pop() else { return };
        self.exchange(&mut edit);
        self.go_to(edit.before);
        self.history.undone.push(edit);
    }

    pub(super) fn redo(&mut self) {
        let Some(mut edit) = self.history.undone.pop() else { return };
        self.exchange(&mut edit);
        self.go_to(edit.after);
        self.history.done.push(edit);
    }

    /// Takes in what someone else has added to the first game. Undoing an earlier edit could take
    /// that out again, so those are forgotten.
    pub(super) fn merge(&mut self, theirs: &GameTree) {
        let mut both = self.games.trees[0].clone();
        if both.merge(theirs) && both != self.games.trees[0] {
            self.games_mut().trees[0] = both;
            self.history = History::default();
        }
    }

    pub(super) fn mark_saved(&mut self) {
        self.unsaved = false;
        self.history.mark_saved();
    }

    fn games_mut(&mut self) -> &mut Games {
        self.revision += 1;
        self.is_left_in_file = false;
        Arc::make_mut(&mut self.games)
    }

    pub(super) fn place(&self) -> Place {
        Place { index: self.index, node: self.cursor }
    }

    pub(super) fn go_to(&mut self, Place { index, node }: Place) {
        if index != self.index {
            self.head = node;
        }
        self.index = index;
        self.cursor = node;
    }

    fn apply(&mut self, mut parts: Vec<Part>, after: Place) {
        parts.iter_mut().for_each(|part| part.exchange(self.games_mut()));
        self.remember(parts, after);
    }

    fn remember(&mut self, parts: Vec<Part>, after: Place) {
        if !parts.is_empty() {
            self.history.push(Edit { parts, before: self.place(), after, unsaved: self.unsaved });
            self.unsaved = true;
        }
        self.go_to(after);
    }

    fn exchange(&mut self, edit: &mut Edit) {
        edit.parts.iter_mut().for_each(|part| part.exchange(self.games_mut()));
        self.transforms += u64::from(matches!(edit.parts[..], [Part::Transform(..)]));
        std::mem::swap(&mut self.unsaved, &mut edit.unsaved);
    }
}
