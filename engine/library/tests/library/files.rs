//! The file: its versions, and several programs at once.

use std::ops::ControlFlow;
use std::path::Path;
use std::time::Duration;

use lianzhu_library::{ImportOptions, Kind, Library, LibraryError, RecordId};
use lianzhu_rules::Score;

use crate::{count, import, moves, renju, sample, trees};

/// It holds games.rif, study.lib, packed.db and a note, as version 1 stored them.
const VERSION_1: &str = include_str!("../samples/library-1.sql");
/// It holds study.lib, marked as changed since its import.
const VERSION_2: &str = include_str!("../samples/library-2.sql");

fn file_of(folder: &Path, sql: &str) -> std::path::PathBuf {
    let path = folder.join(Library::FILE_NAME);
    rusqlite::Connection::open(&path).unwrap().execute_batch(sql).unwrap();
    path
}

#[test]
fn a_library_of_the_first_version_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    let mut library = Library::open(&file_of(folder.path(), VERSION_1)).unwrap();
    let known = library.look_up(&renju("f10 h9 h8")).unwrap();
    assert_eq!((known.tally.games, known.own.comment.as_str()), (2, "A note"));
    assert_eq!((moves(&known)[0].as_str(), known.moves[0].score), ("g9", Some(Score::Loss(10))));
    assert_eq!(library.tree(RecordId(5)).unwrap().nodes().count(), 7);
    assert_eq!(import(&mut library, &["games.rif", "study.lib", "packed.db"]).id, None);
}

#[test]
fn a_library_of_the_second_version_knows_what_it_imported() {
    let folder = tempfile::tempdir().unwrap();
    let mut library = Library::open(&file_of(folder.path(), VERSION_2)).unwrap();
    assert_eq!(library.tree(RecordId(1)).unwrap().nodes().count(), 7);
    assert_eq!(import(&mut library, &["study.lib"]).id, None);
}

#[test]
fn a_newer_library_and_another_programs_file_are_refused_untouched() {
    for (sql, refusal) in [
        (format!("{VERSION_1} PRAGMA user_version = 99;"), LibraryError::Newer(99)),
        ("CREATE TABLE recipes (name);".to_owned(), LibraryError::NotALibrary),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let path = file_of(folder.path(), &sql);
        let before = std::fs::read(&path).unwrap();
        assert_eq!(Library::open(&path).unwrap_err(), refusal);
        assert_eq!(std::fs::read(&path).unwrap(), before);
    }
    assert_eq!(Library::open(&sample("playok.txt")).unwrap_err(), LibraryError::NotALibrary);
}

#[test]
fn during_an_import_another_program_opens_and_reads_what_was_there_and_is_told_to_wait() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new").join(Library::FILE_NAME);
    let mut importer = Library::open(&path).unwrap();
    importer.save(None, &trees("h8 i9")[0]).unwrap();
    let mut meanwhile = |_| {
        let mut other = Library::open(&path).unwrap();
        other.set_patience(Duration::ZERO).unwrap();
        assert_eq!(other.look_up(&renju("h8")).unwrap().tally.games, 1);
        assert_eq!(other.save(None, &trees("h8")[0]), Err(LibraryError::Busy));
        ControlFlow::Continue(())
    };
    importer.import(&[sample("games.rif")], ImportOptions::default(), &mut meanwhile).unwrap();
    assert_eq!(count(&Library::open(&path).unwrap(), Kind::Game), 5);
}
