//! Importing, undoing and exporting.

use std::ops::ControlFlow;

use lianzhu_library::{Filter, ImportOptions, Kind, Known, Library, LibraryError, RecordId};
use lianzhu_rules::{Analysis, Game, Notes, Rules, Score};

use crate::{count, go_on, import, library_of, renju, sample, trees};

const FILES: [&str; 5] = ["games.rif.gz", "playok.txt", "study.lib", "packed.db", "puzzles.json"];

/// What the library says of the positions that those files hold.
fn knowledge(library: &Library) -> Vec<Known> {
    let positions = ["", "h8", "h8 i9", "h8 i9 i7", "h8 h9 j10", "h8 a1 i8 a3 j8 a5"];
    let mut games: Vec<Game> = positions.map(renju).into();
    games.extend(["", "h8 i9"].map(|moves| Game::from_text(Rules::STANDARD, moves).unwrap()));
    games.iter().map(|game| library.look_up(game).unwrap()).collect()
}

#[test]
fn importing_twice_adds_nothing_and_undoing_leaves_nothing() {
    let mut library = Library::in_memory().unwrap();
    let first = import(&mut library, &FILES);
    assert_eq!([first.added, first.duplicates, first.skipped, first.studies], [12, 0, 2, 2]);
    let before = knowledge(&library);
    let second = import(&mut library, &FILES);
    assert_eq!([second.added, second.duplicates, second.skipped, second.studies], [0, 12, 2, 0]);
    assert_eq!((second.id, knowledge(&library)), (None, before));
    assert_eq!(library.imports().unwrap().len(), 1);

    assert_eq!(library.undo_import(first.id.unwrap()), Ok(14));
    assert!(knowledge(&library).iter().all(|known| *known == Known::default()));
    assert_eq!(
        library.undo_import(first.id.unwrap()),
        Err(LibraryError::NoImport(first.id.unwrap()))
    );
    assert_eq!(import(&mut library, &FILES).added, 12);
}

#[test]
fn undoing_keeps_what_a_later_import_held_and_what_the_user_changed() {
    let mut library = Library::in_memory().unwrap();
    let mut add =
        |text| library.import_trees("list", &trees(text), Kind::Game).unwrap().id.unwrap();
    let imports = [add("h8 i9\nh8 h9\nh8 a1"), add("h8 i9\nh8 a2"), add("h8 i9\nh8 a3")];
    library.save(Some(RecordId(2)), &trees("h8 h9 h10")[0]).unwrap();
    for (import, left) in imports.into_iter().zip([4, 3, 1]) {
        library.undo_import(import).unwrap();
        assert_eq!(library.look_up(&renju("h8")).unwrap().tally.games, left);
    }
}

#[test]
fn an_import_that_is_cancelled_at_any_report_or_fails_adds_nothing() {
    let paths = FILES.map(sample);
    let mut reports = Vec::new();
    let mut record = |done| {
        reports.push(done);
        ControlFlow::Continue(())
    };
    Library::in_memory().unwrap().import(&paths, ImportOptions::default(), &mut record).unwrap();
    assert!(reports.is_sorted() && reports[reports.len() - 1] > 0.99, "{reports:?}");

    let mut library = library_of(&["games.bdt"]);
    let before = knowledge(&library);
    for last in 0..reports.len() {
        let mut allowed = 0..last;
        let mut progress = |_| allowed.next().map_or(ControlFlow::Break(()), |_| go_on(0.0));
        let imported = library.import(&paths, ImportOptions::default(), &mut progress);
        assert_eq!(imported, Err(LibraryError::Cancelled));
    }
    let paths = ["playok.txt", "missing.sgf"].map(sample);
    let error = library.import(&paths, ImportOptions::default(), &mut go_on).unwrap_err();
    assert!(error.to_string().contains("missing.sgf"));
    assert_eq!((knowledge(&library), library.imports().unwrap().len()), (before, 1));
}

#[test]
fn an_export_read_back_is_the_same_library() {
    let mut library = library_of(&FILES);
    let as_gomoku = ImportOptions { rules: Some(Rules::STANDARD), ..ImportOptions::default() };
    library.import(&[sample("study.lib")], as_gomoku, &mut go_on).unwrap();
    let mut notes = Notes::default();
    notes.append_comment("Mine");
    library.annotate(&renju("h8 i9"), &notes).unwrap();
    library.remember(&renju("h8"), &Analysis::of(Score::Loss(30))).unwrap();

    let folder = tempfile::tempdir().unwrap();
    let files = library.export(folder.path(), &mut go_on).unwrap();
    let study = files.iter().find(|file| file.ends_with("10-study.lib")).unwrap();
    assert_eq!(std::fs::read(study).unwrap(), std::fs::read(sample("study.lib")).unwrap());
    assert!(matches!(library.export(folder.path(), &mut go_on), Err(LibraryError::NotEmpty(_))));

    let mut again = Library::in_memory().unwrap();
    again.import(&files, ImportOptions::default(), &mut go_on).unwrap();
    assert_eq!(knowledge(&again), knowledge(&library));
    assert_eq!(again.export_sgf(&Filter::default()), library.export_sgf(&Filter::default()));
    let kinds = [Kind::Game, Kind::Study, Kind::Database, Kind::Position, Kind::Analysis];
    assert_eq!(kinds.map(|kind| count(&again, kind)), [12, 2, 1, 1, 1]);
}
