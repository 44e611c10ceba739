//! Putting two versions of one record together, so that nothing of either is lost.

use super::{GameTree, NodeId};
use crate::{Notes, Symmetry};

impl GameTree {
    /// Adds every move and note of another version that this one lacks, turned to lie as this one
    /// does. Ids stay as they are. It changes nothing and returns `false` if the other has other
    /// rules or starts elsewhere.
    ///
    /// ```
    /// # use lianzhu_rules::{Game, GameTree, Rules};
    /// let tree = |moves| GameTree::from_game(&Game::from_text(Rules::GOMOKU, moves).unwrap());
    /// let mut ours = tree("h8 i9 i7");
    /// assert!(ours.merge(&tree("h8 g9 g7 a1")));
    /// assert_eq!(ours, tree("h8 i9 i7 o1"));
    /// ```
    pub fn merge(&mut self, other: &GameTree) -> bool {
        let Some(other) = self.aligned(other).filter(|other| other.rules() == self.rules()) else {
            return false;
        };
        self.is_sketch |= other.is_sketch;
        self.merge_notes(NodeId::ROOT, other.notes(NodeId::ROOT));
        let mut path = vec![NodeId::ROOT];
        for (theirs, next, number) in other.moves() {
            path.truncate(number);
            let parent = path[number - 1];
            let ours = self.find(parent, next).unwrap_or_else(|| self.attach(parent, next));
            self.merge_notes(ours, other.notes(theirs));
            path.push(ours);
        }
        true
    }

    /// Whether one of its lines is the whole of another tree's main line, in some orientation.
    pub fn holds_main_line_of(&self, other: &GameTree) -> bool {
        self.aligned(other).is_some_and(|other| self.followed(&other) == other.main_line().count())
    }

    /// Another tree with the same start, turned so that this one follows its main line furthest.
    fn aligned(&self, other: &GameTree) -> Option<GameTree> {
        let stones = |tree: &GameTree| tree.start().board().stones().collect::<Vec<_>>();
        let starts_alike = |turned: &GameTree| {
            turned.rules().size() == self.rules().size()
                && turned.start().to_move() == self.start().to_move()
                && stones(turned) == stones(self)
        };
        let images = Symmetry::all(other.rules().size()).map(|turn| other.reoriented(turn));
        images.filter(starts_alike).min_by_key(|turned| std::cmp::Reverse(self.followed(turned)))
    }

    /// How many moves of another tree's main line this one has.
    fn followed(&self, other: &GameTree) -> usize {
        let nodes = other.main_line().scan(NodeId::ROOT, |node, next| {
            *node = self.find(*node, next)?;
            Some(*node)
        });
        nodes.count()
    }

    /// Where both have a fact, such as a result, ours stands.
    fn merge_notes(&mut self, node: NodeId, theirs: &Notes) {
        let ours = self.notes(node);
        let mut missing = Notes::default();
        for line in theirs.comment.lines().filter(|line| !ours.comment.contains(line)) {
            missing.append_comment(line);
        }
        for (name, values) in theirs.entries() {
            if Notes::is_markup(name) || ours.get(name).is_none() {
                let is_new = |value: &&str| ours.values(name).all(|known| known != *value);
                missing.add(name, values.filter(is_new));
            }
        }
        self.annotate(node, &missing);
    }
}
