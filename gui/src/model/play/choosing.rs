//! What a person's click on the board means, which in an opening is not always a stone.

use lianzhu_rules::{Action, Move, Offer, Point, Step, Turns, twins};

use super::{Note, Play};
use crate::model::document::foul_of;
use crate::model::shared::Shared;

/// Why a click in the opening did nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Refusal {
    OutsideArea(Point),
    NotOffered(Point),
    /// The point, and the place among the offers of the one that it repeats.
    Twin(Point, usize),
    EnoughOffers,
    ChoiceFirst,
}

impl Play {
    /// How many fifth moves are to be marked, while a person is marking them.
    pub fn offers_wanted(&self, turns: &Turns) -> Option<usize> {
        match turns.step() {
            Step::Offer(count) => Some(count.into()),
            Step::SwapOrOffer(count) if self.sheet.offering.is_some() => Some(count.into()),
            _ => None,
        }
    }

    /// The fifth moves that have been marked and not yet offered.
    pub fn marked_offers(&self) -> &[Point] {
        self.sheet.offering.as_deref().unwrap_or_default()
    }

    pub(super) fn choose(&mut self, next: Move, turns: &Turns, shared: &mut Shared) {
        if turns.game().check(next).is_err() {
            return;
        }
        let point = next.point();
        if let Some((point, wanted)) = point.zip(self.offers_wanted(turns)) {
            self.pending.note = self.toggle_offer(point, wanted, turns).err().map(Note::Refused);
        } else if let Some((point, foul)) = foul_of(turns.game(), next) {
            self.pending.note = Some(Note::Foul(point, foul));
        } else if turns.check(Action::Play(next)).is_ok() {
            if !point.is_some_and(|point| self.is_held_back(point, turns, shared)) {
                self.take_turn(Action::Play(next), turns, shared);
            }
        } else if let Some(point) = point {
            self.pending.note = Some(Note::Refused(match turns.step() {
                Step::Stone(_) => Refusal::OutsideArea(point),
                Step::Choose => Refusal::NotOffered(point),
                _ => Refusal::ChoiceFirst,
            }));
        }
    }

    pub(super) fn offer_marked(&mut self, turns: &Turns, shared: &mut Shared) {
        if let Some(offer) = Offer::new(self.marked_offers()) {
            self.take_turn(Action::Offer(offer), turns, shared);
        }
    }

    pub(super) fn take_turn(&mut self, action: Action, turns: &Turns, shared: &mut Shared) {
        if turns.check(action).is_ok() {
            self.sheet.record_time(turns.history().len(), self.thinking(shared.now));
            self.advance(action, shared);
        }
    }

    fn toggle_offer(&mut self, point: Point, wanted: usize, turns: &Turns) -> Result<(), Refusal> {
        let marked = self.sheet.offering.get_or_insert_default();
        if marked.contains(&point) {
            marked.retain(|&other| other != point);
        } else if let Some(twin) = marked.iter().position(|&it| twins(turns.game(), it, point)) {
            return Err(Refusal::Twin(point, twin));
        } else if marked.len() >= wanted {
            return Err(Refusal::EnoughOffers);
        } else {
            marked.push(point);
        }
        Ok(())
    }
}
