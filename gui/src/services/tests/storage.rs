//! The files that the program keeps for itself.

use std::fs;
use std::path::Path;

use lianzhu_rules::Rules;

use crate::model::{Notice, Settings, Stored};
use crate::services::Storage;

fn storage_with(folder: &Path, settings: &str, session: &str) -> Storage {
    fs::write(folder.join("settings.json"), settings).unwrap();
    fs::write(folder.join("game.json"), session).unwrap();
    Storage::new(folder, folder, folder)
}

fn write_settings(mut storage: Storage, settings: Settings) {
    assert_eq!(storage.store(&Stored::Settings(Box::new(settings))), None);
}

const SETTINGS: &str = include_str!("../../../../tests/gui/samples/settings-1.json");
const GAME: &str = include_str!("../../../../tests/gui/samples/game-1.json");

#[test]
fn files_of_version_1_open_and_survive_rewriting() {
    let folder = tempfile::tempdir().unwrap();
    let mut storage = storage_with(folder.path(), SETTINGS, GAME);
    let restored = storage.restore();
    assert_eq!(restored.notices, []);
    assert_eq!(restored.settings.game.rules, Rules::RENJU);
    assert_eq!(restored.settings.engines.values().next().unwrap().options["Threads"], "2");
    assert_eq!(restored.session.unwrap().document().game().moves().len(), 3);

    write_settings(storage.clone(), restored.settings.clone());
    assert_eq!(storage.restore().settings, restored.settings);
}

#[test]
fn a_game_with_its_bookmark_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    let game = include_str!("../../../../tests/gui/samples/game-1-with-revision.json");
    let bookmark = include_str!("../../../../tests/gui/samples/cursor-1.json");
    fs::write(folder.path().join("cursor.json"), bookmark).unwrap();
    let document =
        storage_with(folder.path(), SETTINGS, game).restore().session.unwrap().document();
    assert_eq!(document.address(document.cursor), "h8");
    assert!(document.is_rule_assumed() && document.has_drafted());
    assert_eq!(document.source.unwrap().guessed.as_deref(), Some("Big5"));
}

#[test]
fn a_bookmark_counts_only_for_the_trees_that_it_was_made_for() {
    let folder = tempfile::tempdir().unwrap();
    let mut storage = storage_with(folder.path(), SETTINGS, GAME);
    let mut session = storage.restore().session.unwrap();
    session.bookmark.revision = 7;
    assert_eq!(storage.store(&Stored::Session(session.clone())), None);
    for (revision, cursor) in [(7, "h8"), (8, "h8 i9 g7")] {
        let mut later = session.bookmark.clone();
        later.revision = revision;
        later.cursor = "h8".to_owned();
        assert_eq!(storage.store(&Stored::Bookmark(later)), None);
        assert_eq!(storage.restore().session.unwrap().bookmark.cursor, cursor);
    }
}

#[test]
fn settings_edited_on_windows_read_the_same() {
    let folder = tempfile::tempdir().unwrap();
    let read = |text: &str| storage_with(folder.path(), text, GAME).restore().settings;
    assert_eq!(read(&format!("\u{feff}{}", SETTINGS.replace('\n', "\r\n"))), read(SETTINGS));
}

#[test]
fn an_unreadable_file_is_set_aside_each_time_and_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let bad_rules = r#"{"version": 1, "game": {"rules": "chess"}}"#;
    for broken in ["", "{\"version\": 1, \"ga", "[]", "{}", bad_rules] {
        let mut storage = storage_with(folder.path(), broken, GAME);
        let restored = storage.restore();
        assert_eq!(restored.settings, Settings::default());
        let [Notice::SetAside(kept)] = &restored.notices[..] else { panic!("{broken}") };
        write_settings(storage, Settings::default());
        assert_eq!(fs::read_to_string(kept).unwrap(), broken);
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3 + 5, "with the lock");
}

#[test]
fn a_game_whose_record_is_broken_is_set_aside() {
    let folder = tempfile::tempdir().unwrap();
    let restored = storage_with(folder.path(), SETTINGS, &GAME.replace("hh", "zz")).restore();
    assert!(restored.session.is_none());
    assert!(matches!(restored.notices[..], [Notice::SetAside(_)]));
}

#[test]
fn files_of_a_newer_release_are_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let newer = r#"{"version": 2, "game": 7}"#;
    let mut storage = storage_with(folder.path(), newer, newer);
    let restored = storage.restore();
    assert!(matches!(restored.notices[..], [Notice::FromNewerRelease(_), _]));
    assert!(!restored.keeps_game);
    write_settings(storage, Settings::default());
    assert_eq!(fs::read_to_string(folder.path().join("settings.json")).unwrap(), newer);
}
