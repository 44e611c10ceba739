//! What is known of a position, and writing it down.

use lianzhu_library::{Kind, Known, Library, LibraryError};
use lianzhu_rules::{Analysis, Game, Mark, NodeId, Notes, Point, Rules, Score, Size, Symmetry};

use crate::{count, library_of, moves, renju, trees};

const SIZE: Size = Size::new(15, 15);

fn point(text: &str) -> Point {
    text.parse().unwrap()
}

#[test]
fn a_note_is_found_in_every_orientation_and_order_but_not_under_other_rules() {
    let mut library = Library::in_memory().unwrap();
    let mut notes = Notes::default();
    notes.append_comment("An improvement");
    notes.set_label(SIZE, point("g9"), "A");
    notes.set_mark(SIZE, point("a2"), Some(Mark::Circle));
    library.annotate(&renju("h8 i9 i7"), &notes).unwrap();
    let analysis = Analysis { line: vec![point("g10").into()], ..Analysis::of(Score::Win(7)) };
    library.remember(&renju("h8 i9 i7"), &analysis).unwrap();
    for symmetry in Symmetry::all(SIZE) {
        let turned = |text| symmetry.apply(SIZE, point(text));
        let stones = ["i7", "i9", "h8"].map(|stone| turned(stone).into());
        let known = library.look_up(&Game::from_moves(Rules::RENJU, stones).unwrap()).unwrap();
        assert_eq!(known.comment, "An improvement");
        assert_eq!(known.own.labels(SIZE), [(turned("g9"), "A".to_owned())]);
        assert_eq!(known.marks, [(turned("a2"), Mark::Circle)]);
        assert_eq!(moves(&known), [turned("g10").to_string()]);
        assert_eq!(known.moves[0].score, Some(Score::Win(7)));
    }
    let gomoku = Game::from_text(Rules::GOMOKU, "h8 i9 i7").unwrap();
    assert_eq!(library.look_up(&gomoku).unwrap(), Known::default());
    let other_side =
        Game::from_board(renju("h8 i9 i7").board().clone(), lianzhu_rules::Side::Black);
    assert_eq!(library.look_up(&other_side.unwrap()).unwrap().comment, "");
}

#[test]
fn the_users_note_comes_before_a_studys_and_can_be_changed_and_removed() {
    let mut library = library_of(&["study.lib"]);
    let position = renju("h8 i9");
    let before = library.look_up(&position).unwrap();
    for text in ["first", "second"] {
        let mut own = library.look_up(&position).unwrap().own;
        own.set_label(SIZE, point("i7"), text);
        library.annotate(&position, &own).unwrap();
        assert_eq!(library.look_up(&position).unwrap().moves[0].label.as_deref(), Some(text));
    }
    assert_eq!(count(&library, Kind::Position), 1);
    library.annotate(&position, &Notes::default()).unwrap();
    assert_eq!((library.look_up(&position).unwrap(), count(&library, Kind::Position)), (before, 0));
}

#[test]
fn a_proof_is_never_given_up_for_an_estimate_and_shows_on_the_move_before() {
    let mut library = Library::in_memory().unwrap();
    let position = renju("h8 i9 i7");
    let kept = [
        (5, Score::Estimate(9)),
        (3, Score::Estimate(1)),
        (8, Score::Loss(10)),
        (40, Score::Estimate(0)),
    ]
    .map(|(depth, score)| Analysis { depth, ..Analysis::of(score) })
    .map(|analysis| library.remember(&position, &analysis).unwrap());
    assert_eq!(kept, [true, false, true, false]);
    let known = library.look_up(&renju("h8 i9")).unwrap();
    assert_eq!(
        (moves(&known), known.moves[0].score),
        (vec!["i7".to_owned()], Some(Score::Win(11)))
    );
    assert_eq!(known.moves[0].twins, [point("g9")]);
}

#[test]
fn a_study_gives_its_moves_labels_and_comments_but_no_results() {
    let library = library_of(&["study.lib"]);
    assert_eq!(moves(&library.look_up(&renju("h8")).unwrap()), ["h9", "i9"]);
    let known = library.look_up(&renju("h8 i9")).unwrap();
    assert_eq!((moves(&known), known.tally.games), (vec!["i7".to_owned()], 0));
    assert_eq!(known.moves[0].label.as_deref(), Some("a"));
    assert!(known.moves[0].comment.as_ref().unwrap().starts_with("浦月"));
    assert_eq!(moves(&library.look_up(&renju("h8 i9 i7")).unwrap()), ["pass"]);
    assert_eq!(moves(&library.look_up(&renju("h8 i9 i7 pass")).unwrap()), ["g9"]);
}

#[test]
fn a_databases_moves_are_found_by_trying_each_point() {
    let known = library_of(&["packed.db"]).look_up(&renju("f10 h9 h8")).unwrap();
    assert_eq!(moves(&known), ["g8", "pass", "g9"]);
    let labels: Vec<_> = known.moves.iter().map(|it| it.label.as_deref()).collect();
    assert_eq!(labels, [Some("x"), None, Some("好")]);
    assert_eq!(known.moves[2].score, Some(Score::Loss(10)));
    assert_eq!(known.analysis.unwrap().score, Score::Estimate(-35));
}

#[test]
fn a_game_is_stored_whole_as_it_is_played_and_edited() {
    let mut library = Library::in_memory().unwrap();
    let mut id = None;
    for sgf in [
        "(;OR[rif];B[hh])",
        "(;OR[rif];B[hh];W[hg]C[wrong];B[jf]OD[swap])",
        "(;OR[rif]RE[W+R];B[hh](;W[ig]C[better])(;W[hg];B[jf]OD[swap]))",
    ] {
        let tree = &trees(sgf)[0];
        let saved = library.save(id, tree).unwrap();
        assert_eq!(*id.get_or_insert(saved), saved);
        assert_eq!(&library.tree(saved).unwrap(), tree);
    }
    let known = library.look_up(&renju("h8")).unwrap();
    let said: Vec<_> =
        known.moves.iter().map(|it| (it.tally.white_wins, it.comment.as_deref())).collect();
    assert_eq!((known.tally.games, said), (1, vec![(1, Some("better")), (0, None)]));

    let id = id.unwrap();
    library.delete(id).unwrap();
    assert_eq!(library.look_up(&renju("h8")).unwrap(), Known::default());
    assert_eq!(library.tree(id), Err(LibraryError::NoRecord(id)));
    assert_ne!(library.save(Some(id), &trees("h8")[0]).unwrap(), id);
}

#[test]
fn a_game_opens_at_the_position_and_in_the_orientation_that_found_it() {
    let mut library = Library::in_memory().unwrap();
    let id = library.save(None, &trees("h8 h9 j10 a1")[0]).unwrap();
    let (tree, node) = library.tree_at(id, &renju("j6 i8 h8")).unwrap();
    assert_eq!((tree.game_at(node), tree.main_game()), (renju("h8 i8 j6"), renju("h8 i8 j6 a15")));
    assert_ne!(node, NodeId::ROOT);
}

#[test]
fn only_the_last_position_of_a_puzzle_counts() {
    let library = library_of(&["puzzles.json"]);
    assert_eq!(library.look_up(&renju("h8")).unwrap(), Known::default());
    assert_eq!(library.look_up(&renju("h8 a1 i8 a3 j8 a5")).unwrap().tally.games, 1);
}
