//! Writing the players, the date and the result into the record of a game.

use lianzhu_rules::{ByPlayer, GameTree, NodeId, Notes, Player, Turns};

use super::Play;
use crate::model::course::{Course, Moment};
use crate::model::shared::Shared;

impl Play {
    /// Keeps the record of a game that was begun here up to date.
    pub(super) fn sign(&self, shared: &mut Shared) {
        let tree = shared.document.tree();
        if !self.sheet.counts || tree.main_end() == NodeId::ROOT {
            return;
        }
        let course = Course::to(Moment::after(tree.main_end()), tree, self.sheet.opener());
        let signed = self.signed(tree.notes(NodeId::ROOT), &course.turns, shared);
        if signed != *tree.notes(NodeId::ROOT) {
            *shared.document.tree_mut().notes_mut(NodeId::ROOT) = signed;
        }
    }

    /// The line that has been played on from some position, as a game of its own.
    pub(in crate::model) fn practice(&self, shared: &Shared) -> GameTree {
        let tree = shared.document.tree();
        let end = self.latest.filter(|&node| tree.contains(node)).unwrap_or(shared.document.head);
        let turns = Course::to(Moment::after(end), tree, self.sheet.opener()).turns;
        let mut practice = GameTree::from_turns(&turns);
        *practice.notes_mut(NodeId::ROOT) =
            self.signed(practice.notes(NodeId::ROOT), &turns, shared);
        practice
    }

    fn signed(&self, root: &Notes, turns: &Turns, shared: &Shared) -> Notes {
        let referee = self.sheet.referee(turns, shared.settings.game.clock);
        let mut signed = root.clone();
        if self.sheet.is_described {
            referee.result().inspect(|result| signed.set("RE", result));
            return signed;
        }
        let names = Player::BOTH.map(|player| (shared.words.player)(shared, player));
        referee.sign(&mut signed, ByPlayer(names.each_ref().map(String::as_str)));
        if signed.get("DT").is_none() && !shared.today.is_empty() {
            signed.set("DT", &shared.today);
        }
        signed
    }
}
