//! Records that are changed after they were stored.

use lianzhu_library::{Filter, Kind, Library, RecordId, Revised};
use lianzhu_rules::{GameTree, NodeId, Notes, Transform};

use crate::{count, import, library_of, renju, trees};

const FINISHED: &str = "(;GM[4]SZ[15]PB[Ann]RE[W+];B[hh];W[ig];B[ii];W[aa])";

fn tree(text: &str) -> GameTree {
    trees(text).remove(0)
}

fn first(library: &Library, kind: Kind) -> RecordId {
    library.search(&Filter { kind, ..Filter::default() }, 0, 1).unwrap().records[0].id
}

#[test]
fn a_save_from_an_old_copy_keeps_what_was_added_since_however_either_lies() {
    let mut library = Library::in_memory().unwrap();
    let id = library.save(None, &tree(FINISHED)).unwrap();
    let opened = library.version(id).unwrap();
    let reviewed = "(;GM[4]SZ[15]PB[Ann]RE[W+];B[hh];W[gg];B[gi](;W[oa]C[Better was b2])(;W[bn]))";
    library.save(Some(id), &tree(reviewed)).unwrap();

    let mine = tree(&FINISHED.replace("W[aa]", "W[aa]C[Mine]"));
    let revised = library.revise(Some(id), &[opened], &mine).unwrap();
    assert_eq!(revised, Revised::Merged(id, library.version(id).unwrap(), tree(reviewed).into()));
    let both = FINISHED.replace(";W[aa]", "(;W[aa]C[Mine\nBetter was n2])(;W[nn])");
    assert_eq!(library.tree(id).unwrap(), tree(&both));

    // Whoever has seen it all may delete.
    library.revise(Some(id), &[library.version(id).unwrap()], &mine).unwrap();
    assert_eq!(library.tree(id).unwrap(), mine);

    let elsewhere = tree("(;GM[4]SZ[15]AB[aa];W[hh])");
    library.revise(Some(id), &[opened], &elsewhere).unwrap();
    assert_eq!((count(&library, Kind::Game), library.tree(id).unwrap()), (2, mine));
}

#[test]
fn a_finished_game_may_be_turned_but_not_cut_short_or_shifted() {
    let mut library = Library::in_memory().unwrap();
    let whole = FINISHED.replace("W[aa]", "W[bb]");
    let id = library.save(None, &tree(&whole)).unwrap();
    let transformed = |transform| {
        let mut tree = tree(&whole);
        tree.transform(transform).unwrap();
        tree
    };
    let mut revise =
        |tree: &GameTree| library.revise(Some(id), &[library.version(id).unwrap()], tree).unwrap();
    assert_eq!(revise(&tree(&whole.replace(";W[bb]", ""))), Revised::Refused);
    assert_eq!(revise(&transformed(Transform::Shift { right: 1, up: 0 })), Revised::Refused);
    assert!(matches!(revise(&transformed(Transform::RotateLeft)), Revised::Saved(..)));
}

#[test]
fn what_was_imported_and_then_changed_is_not_added_again_until_it_is_deleted() {
    let mut library = library_of(&["playok.txt"]);
    let id = first(&library, Kind::Game);
    for comment in ["once", "twice"] {
        let mut game = library.tree(id).unwrap();
        game.notes_mut(game.main_end()).append_comment(comment);
        library.save(Some(id), &game).unwrap();
        assert_eq!(import(&mut library, &["playok.txt"]).added, 0);
    }
    library.delete(id).unwrap();
    assert_eq!(import(&mut library, &["playok.txt"]).added, 1);
}

#[test]
fn a_changed_study_keeps_its_name() {
    let mut library = Library::in_memory().unwrap();
    let mut study = tree("(;GM[4]SZ[15];B[hh])");
    library.import_trees("lines.lib", &[study.clone()], Kind::Study).unwrap();
    study.add(NodeId::ROOT, "a1".parse().unwrap()).unwrap();
    library.save(Some(first(&library, Kind::Study)), &study).unwrap();
    let studies = library.search(&Filter { kind: Kind::Study, ..Filter::default() }, 0, 9).unwrap();
    assert_eq!(studies.records.iter().map(|it| &it.name).collect::<Vec<_>>(), ["lines.lib"]);
}

#[test]
fn the_points_that_a_comment_names_turn_with_the_position() {
    let mut library = Library::in_memory().unwrap();
    let mut notes = Notes::default();
    notes.append_comment("In I7, play j8, not g9.");
    library.annotate(&renju("h8 i9 i7 a1"), &notes).unwrap();
    let own = |moves| library.look_up(&renju(moves)).unwrap().own.comment;
    assert_eq!(own("h8 i9 i7 a1"), notes.comment);
    assert_eq!(own("h8 g9 g7 o1"), "In I7, play f8, not i9.");
    assert_eq!(own("h8 i7 g7 a15"), "In I7, play h6, not i9.");
}
