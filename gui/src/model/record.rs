//! What is done to the open record as a whole, from any page.

use lianzhu_rules::{NodeId, Rules, Transform, Variant};

use super::effects::Notice;
use super::settings::GameSetup;
use super::shared::{Page, Replacement, Shared};

/// Properties of a game's root, by their names in SGF. An empty value removes one.
pub type GameInfo = Vec<(&'static str, String)>;

#[derive(Debug)]
pub enum RecordEvent {
    Undo,
    Redo,
    /// Turns to another game of the same file.
    Select(usize),
    ChangeRule(Variant),
    Transform(Transform),
    Describe(GameInfo),
}

impl RecordEvent {
    pub(super) fn names_players_or_result(&self) -> bool {
        let RecordEvent::Describe(info) = self else { return false };
        info.iter().any(|(name, _)| ["PB", "PW", "RE"].contains(name))
    }
}

pub(super) fn update(event: RecordEvent, shared: &mut Shared) {
    let document = &mut shared.document;
    match event {
        _ if document.draft.is_some() => {}
        RecordEvent::Undo => document.undo(),
        RecordEvent::Redo => document.redo(),
        RecordEvent::Select(index) => document.turn_to(index),
        RecordEvent::ChangeRule(variant) => change_rule(variant, shared),
        RecordEvent::Transform(transform) => {
            if let Err(error) = document.transform(transform) {
                shared.outbox.notify(Notice::CannotTransform(error));
            }
        }
        RecordEvent::Describe(info) => {
            let cursor = document.cursor;
            document.edit(&[NodeId::ROOT], |tree| {
                let root = tree.notes_mut(NodeId::ROOT);
                for (name, value) in &info {
                    match value.trim() {
                        "" => root.remove(name),
                        value => root.set(name, value),
                    }
                }
                cursor
            });
        }
    }
}

fn change_rule(variant: Variant, shared: &mut Shared) {
    let document = &mut shared.document;
    let (size, k) = (document.rules().size(), document.rules().k() as u32);
    let Ok(rules) = Rules::new(size.width.into(), size.height.into(), k, variant) else { return };
    if document.is_blank() {
        let setup = GameSetup { rules, ..shared.settings.game.clone() };
        shared.proposed = Some(Replacement::Game(setup));
        return;
    }
    if shared.page == Page::Play {
        document.cursor = document.head;
    }
    if let Err(error) = document.set_rules(rules) {
        shared.outbox.notify(Notice::RuleDoesNotFit(rules, error));
    }
}
