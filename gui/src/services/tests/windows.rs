//! Two windows at once.

use std::path::Path;
use std::time::Instant;

use crate::model::{AnalysisEvent, Appearance, Effect, EngineEntry, EngineEvent, Event};
use crate::model::{FileOperation, Model, Notice, Page, PlayEvent, Startup};
use crate::services::Storage;
use crate::view;

struct Window {
    model: Model,
    storage: Storage,
    heard_of_another: bool,
}

impl Window {
    fn open(folder: &Path) -> Window {
        let mut storage = Storage::new(folder, folder, folder);
        let restored = storage.restore();
        let heard_of_another = restored.notices.contains(&Notice::OtherWindow);
        let model = Model::start(restored, Startup::default(), view::WORDS, Instant::now());
        Window { model, storage, heard_of_another }
    }

    /// Handles an event, and stores all that it changed.
    fn send(&mut self, event: impl Into<Event>) {
        let effects = self.model.update(event.into(), Instant::now());
        for effect in effects.into_iter().chain(self.model.close()) {
            if let Effect::File(FileOperation::Store(stored)) = effect {
                assert_eq!(self.storage.store(&stored), None);
            }
        }
    }

    fn position(&self) -> String {
        let document = &self.model.shared.document;
        format!("{} {}", document.rules(), document.address(document.cursor))
    }
}

#[test]
fn each_window_gets_its_own_game_back_and_work_left_in_another_is_offered() {
    let folder = tempfile::tempdir().unwrap();
    let [mut first, mut second] = [(); 2].map(|()| Window::open(folder.path()));
    second.send(PlayEvent::Choose("renju".parse().unwrap(), Default::default()));
    second.send(Event::Show(Page::Analyse));
    second.send(AnalysisEvent::Move("h8".parse().unwrap()));
    first.send(PlayEvent::Move("b2".parse().unwrap()));
    drop((first, second));

    let [first, second] = [(); 2].map(|()| Window::open(folder.path()));
    assert_eq!([first.position(), second.position()], ["tictactoe b2", "renju h8"]);
    assert_eq!([first.heard_of_another, second.heard_of_another], [true, false]);
    drop(first);
    assert!(!Window::open(folder.path()).heard_of_another, "that window is open");
}

#[test]
fn each_windows_settings_and_engines_are_kept() {
    let folder = tempfile::tempdir().unwrap();
    let [mut first, mut second] = [(); 2].map(|()| Window::open(folder.path()));
    let add = |name: &str| EngineEntry { program: name.into(), ..EngineEntry::default() };
    second.send(Event::Appearance(Appearance { move_numbers: true, ..Appearance::default() }));
    second.send(EngineEvent::Add(add("pbrain-rapfi")));
    first.send(Event::Appearance(Appearance { coordinates: false, ..Appearance::default() }));
    first.send(EngineEvent::Add(add("pbrain-pela")));

    let settings = Window::open(folder.path()).model.shared.settings;
    assert!(settings.appearance.move_numbers && !settings.appearance.coordinates);
    assert_eq!(settings.engines.len(), 2);

    let own = first.model.shared.settings.engine_ids().last().unwrap();
    first.send(EngineEvent::Remove(own));
    let left = Window::open(folder.path()).model.shared.settings.engines;
    assert_eq!(left.into_values().collect::<Vec<_>>(), [add("pbrain-rapfi")]);
}
