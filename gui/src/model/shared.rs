//! What every page may see and change.

use std::time::Instant;

use lianzhu_arena::analysis::{Mistake, Review};
use lianzhu_library::RecordId;
use lianzhu_rules::{Game, GameTree, Player};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::document::Document;
use super::effects::Outbox;
use super::engines::Engines;
use super::library::Entry;
use super::outlooks::Outlooks;
use super::settings::{EngineId, GameSetup, Settings};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Play,
    Analyse,
    Lab,
    Match,
    Learn,
}

impl Page {
    pub const ALL: [Page; 5] = [Page::Play, Page::Analyse, Page::Lab, Page::Match, Page::Learn];

    pub fn name(self) -> &'static str {
        ["play", "analyse", "lab", "match", "learn"][self as usize]
    }
}

/// Words in the user's language, for the model to write into records.
pub struct Words {
    pub player: fn(&Shared, Player) -> String,
    /// The name of a person who plays an engine, in each language.
    pub user_names: fn() -> Vec<String>,
    pub contestants: fn(&Shared) -> [String; 2],
    /// A name for the open games.
    pub title: fn(&Shared) -> String,
    pub mistake: fn(&Review, &Mistake) -> String,
}

/// Something that ends the open game.
pub(super) enum Replacement {
    Game(GameSetup),
    Document(Box<Document>),
    /// The position that was being set up.
    Draft(Box<Document>),
    /// Quitting.
    Nothing,
}

pub struct Shared {
    pub settings: Settings,
    pub page: Page,
    pub document: Document,
    pub engines: Engines,
    pub now: Instant,
    /// As SGF writes a date.
    pub today: String,
    /// Milliseconds since 1970.
    pub time: u64,
    pub outlooks: Outlooks,
    /// Takes the open game's place after this event, or once the user has agreed to that.
    pub(super) proposed: Option<Replacement>,
    pub(super) outbox: Outbox,
    pub(super) random: Xoshiro256PlusPlus,
    pub(super) words: Words,
}

impl Shared {
    pub(super) fn new(settings: Settings, words: Words, seed: u64, now: Instant) -> Shared {
        Shared {
            document: Document::of(GameTree::new(settings.game.rules)),
            settings,
            page: Page::Play,
            engines: Engines::default(),
            now,
            today: String::new(),
            time: 0,
            outlooks: Outlooks::default(),
            proposed: None,
            outbox: Outbox::default(),
            random: SeedableRng::seed_from_u64(seed),
            words,
        }
    }

    pub(super) fn propose(&mut self, document: Document) {
        self.proposed = Some(Replacement::Document(Box::new(document)));
    }

    pub(super) fn new_entry(&mut self, id: Option<RecordId>) -> Entry {
        Entry { key: self.random.random(), id, version: None }
    }

    /// An unfinished set-up waits on its page, and leaves the others alone.
    pub fn is_setting_up(&self) -> bool {
        self.document.draft.is_some() && self.page == Page::Analyse
    }

    /// The position that the page shows.
    pub fn shown_game(&self) -> Game {
        let Document { head, cursor, .. } = self.document;
        self.document.tree().game_at(if self.page == Page::Play { head } else { cursor })
    }

    pub fn engine_name(&self, engine: EngineId) -> String {
        self.engines.name(engine, &self.settings)
    }
}
