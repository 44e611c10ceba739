//! Decides when the settings and the open game are stored.

use std::time::{Duration, Instant};

use super::effects::Stored;
use super::session::{Bookmark, Session};
use super::settings::Settings;
use super::shared::Shared;

/// How long the game must have been left alone. It is less than engines wait between their moves.
const PAUSE: Duration = Duration::from_millis(300);

pub struct Autosave {
    settings: Settings,
    /// The revision of the trees that are stored.
    revision: u64,
    latest: Bookmark,
    /// Set while `latest` is not yet stored.
    due: Option<Instant>,
    /// Whether the trees are being written. An edit then copies them, so no more are sent until
    /// that is done: a large tree takes seconds.
    pub is_writing: bool,
}

impl Autosave {
    pub fn new(settings: &Settings, session: Option<&Session>) -> Autosave {
        let latest = session.map(|session| session.bookmark.clone()).unwrap_or_default();
        Autosave {
            settings: settings.clone(),
            revision: latest.revision,
            latest,
            due: None,
            is_writing: false,
        }
    }

    pub fn alarm(&self) -> Option<Instant> {
        self.due.filter(|_| !self.is_writing)
    }

    pub fn settle(&mut self, bookmark: Bookmark, shared: &mut Shared) {
        if self.settings != shared.settings {
            self.settings = shared.settings.clone();
            shared.outbox.store(Stored::Settings(Box::new(self.settings.clone())));
        }
        if self.latest != bookmark {
            self.latest = bookmark;
            self.due = Some(shared.now + PAUSE);
        } else if self.alarm().is_some_and(|due| due <= shared.now) {
            self.store(shared);
        }
    }

    /// Stores whatever is waiting. The trees are written only if they have changed.
    pub fn store(&mut self, shared: &mut Shared) {
        if self.due.take().is_none() {
            return;
        }
        if self.revision != self.latest.revision {
            self.revision = self.latest.revision;
            self.is_writing = true;
            let session = Session::of(&shared.document, self.latest.clone());
            shared.outbox.store(Stored::Session(session));
        }
        shared.outbox.store(Stored::Bookmark(self.latest.clone()));
    }
}
