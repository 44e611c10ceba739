//! The file of the user's progress.

use std::fs;

use crate::model::{Logbook, Notice, Stored};
use crate::services::Storage;

const SAMPLE: &str = include_str!("../../../../tests/gui/samples/progress-1.json");

fn store(storage: &mut Storage, logbook: &Logbook) {
    assert_eq!(storage.store(&Stored::Progress(Box::new(logbook.clone()))), None);
}

#[test]
fn version_1_opens_whole_and_survives_rewriting() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("progress.json");
    fs::write(&path, SAMPLE).unwrap();
    let mut storage = Storage::new(folder.path(), folder.path(), folder.path());
    let logbook = storage.restore().logbook;
    assert_eq!(logbook.game_rating("standard".parse().unwrap()).value.round(), 1041.0);
    assert_eq!(logbook.puzzle_rating().value.round(), 727.0);
    assert!(logbook.missed.iter().all(|(id, puzzle)| *id == puzzle.id()));

    fs::remove_file(&path).unwrap();
    store(&mut storage, &logbook);
    let json = |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap();
    assert_eq!(json(&fs::read_to_string(path).unwrap()), json(SAMPLE));
}

#[test]
fn a_damaged_file_is_set_aside_and_a_newer_one_left_alone() {
    let damaged = [&SAMPLE[..300], &SAMPLE.replace("won", "forgot"), &SAMPLE.replace("8x6", "9x6")];
    for text in damaged.into_iter().chain([r#"{"version": 2}"#]) {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("progress.json"), text).unwrap();
        let mut storage = Storage::new(folder.path(), folder.path(), folder.path());
        let restored = storage.restore();
        assert_eq!(restored.logbook, Logbook::default());
        store(&mut storage, &restored.logbook);
        let [Notice::SetAside(kept) | Notice::FromNewerRelease(kept)] = &restored.notices[..]
        else {
            panic!("{text}")
        };
        assert_eq!(fs::read_to_string(kept).unwrap(), text);
    }
}

#[test]
fn two_windows_keep_each_others_results() {
    let folder = tempfile::tempdir().unwrap();
    let open = || Storage::new(folder.path(), folder.path(), folder.path());
    let whole: Logbook = serde_json::from_str(SAMPLE).unwrap();
    let mut earlier = whole.clone();
    let later = Logbook {
        games: earlier.games.split_off(&1_790_000_200_000),
        tries: earlier.tries.split_off(&1_790_000_500_000),
        ..Logbook::default()
    };
    let [mut first, mut second] = [open(), open()];
    first.restore();
    second.restore();
    store(&mut first, &earlier);
    store(&mut second, &later);
    store(&mut first, &earlier);
    assert_eq!(open().restore().logbook, whole);
}
