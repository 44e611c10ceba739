//! Taking turns back, and making them again.

use super::Play;
use crate::model::course::{Course, Moment};
use crate::model::scoresheet::DeclaredEnd;
use crate::model::settings::Participant;
use crate::model::shared::Shared;

impl Play {
    /// Where Undo leads: to a person's turn, if a person plays.
    pub fn undo_target(&self, shared: &Shared) -> Option<Moment> {
        let has_resigned = matches!(self.sheet.declared_end, Some(DeclaredEnd::Resigned(_)));
        if has_resigned || self.sheet.offering.is_some() {
            return Some(self.moment(shared));
        }
        resting_places(&self.course(shared), self.sheet.opening, shared).pop()
    }

    pub fn redo_target(&self, shared: &Shared) -> Option<Moment> {
        let (head, tree) = (shared.document.head, shared.document.tree());
        let latest = self.latest.filter(|&it| tree.contains(it) && tree.path(it).contains(&head));
        let line = shared.document.line(latest.unwrap_or(head));
        let course = Course::through(self.moment(shared), &line, tree, self.sheet.opener());
        let next = course.place_of(self.moment(shared))? + 1;
        let can_redo = next < course.moments.len() && self.sheet.declared_end.is_none();
        can_redo
            .then(|| resting_places(&course, next, shared).first().copied().unwrap_or(course.end()))
    }

    pub(super) fn rewind(&mut self, target: Option<Moment>, shared: &mut Shared) {
        let Some(moment) = target else { return };
        // Marks for fifth moves are no part of the game yet.
        self.sheet.is_unaided &= self.sheet.offering.is_some();
        self.sheet.declared_end = None;
        self.sheet.paused = shared.settings.game.people() == 0;
        self.move_head(moment, shared);
    }
}

/// Where Undo and Redo may stop, from an action on and short of the end.
fn resting_places(course: &Course, from: usize, shared: &Shared) -> Vec<Moment> {
    let setup = &shared.settings.game;
    let rests = |player| setup.people() == 0 || setup.players[player] == Participant::Person;
    let turns = course.moments.iter().zip(course.turns.history()).skip(from);
    turns.filter(|(_, (player, _))| rests(*player)).map(|(&moment, _)| moment).collect()
}
