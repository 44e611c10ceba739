//! Writing the user's files.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use lianzhu_records::Format;

use crate::model::{Fingerprint, Games, NotWritten, Objection, Saving};
use crate::services::disk::save;

const OPENED: &str = "(;GM[4]SZ[15];B[hh])";

/// Saves a game of renju back over a file that held `OPENED`.
fn saving(path: &Path) -> Saving {
    let trees = lianzhu_records::read_text("h8 i9", "renju".parse().ok()).unwrap().games;
    Saving {
        encoding: None,
        path: path.to_owned(),
        format: Format::Sgf,
        games: Arc::new(Games { trees, assumed: [0].into() }),
        index: 0,
        revision: 0,
        expected: Some(Fingerprint::of(OPENED.as_bytes())),
        names_assumed_rules: false,
    }
}

#[test]
fn a_file_that_changed_is_kept_even_if_its_length_and_time_did_not() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let (path, theirs) = (file.path(), OPENED.replace("hh", "aa"));
    fs::write(path, OPENED).unwrap();
    let time = path.metadata().unwrap().modified().unwrap();
    fs::write(path, &theirs).unwrap();
    file.as_file().set_modified(time).unwrap();
    assert_eq!(save(&saving(path)).unwrap_err(), NotWritten::Refused(Objection::Changed));
    assert_eq!(fs::read_to_string(path).unwrap(), theirs);

    let written = save(&Saving { expected: None, ..saving(path) }).unwrap();
    assert_eq!(written.fingerprint, Fingerprint::of(&fs::read(path).unwrap()));
    assert!(save(&saving(path)).is_ok(), "saving the same twice is no conflict");
}

#[test]
fn a_read_only_file_is_kept() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(file.path(), OPENED).unwrap();
    let mut permissions = file.path().metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(file.path(), permissions).unwrap();
    assert_eq!(save(&saving(file.path())).unwrap_err(), NotWritten::Refused(Objection::ReadOnly));
    assert_eq!(fs::read_to_string(file.path()).unwrap(), OPENED);
}

#[test]
fn an_assumed_rule_goes_into_a_new_file_but_not_into_the_one_that_named_none() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.sgf");
    for names_assumed_rules in [false, true] {
        save(&Saving { names_assumed_rules, expected: None, ..saving(&path) }).unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap().contains("RU["), names_assumed_rules);
    }
}

#[test]
fn a_list_of_moves_does_not_hold_the_whole_of_a_renju_game() {
    let folder = tempfile::tempdir().unwrap();
    let list = saving(&folder.path().join("a.txt"));
    let list = Saving { format: Format::Moves, names_assumed_rules: true, ..list };
    assert!(!save(&list).unwrap().whole);
}
