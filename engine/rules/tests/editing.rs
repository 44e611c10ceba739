//! Labels, transforms and forced moves in a tree.

use lianzhu_rules::{
    Analysis, Game, GameTree, IllegalMove, Mark, Move, NodeId, Notes, OpeningRule, Player, Point,
    Rules, Score, Size, Sketch, Transform, TransformError, Turns,
};

const SIZE: Size = Size::new(15, 15);

fn point(text: &str) -> Point {
    text.parse().unwrap()
}

fn tree(rules: Rules, moves: &str) -> GameTree {
    GameTree::from_game(&Game::from_text(rules, moves).unwrap())
}

fn sketch(rules: Rules, moves: &str) -> GameTree {
    let mut sketch = Sketch::new(rules);
    moves.split(' ').for_each(|word| sketch.place(word.parse().unwrap()).unwrap());
    sketch.finish()
}

fn under_rif(words: &str) -> GameTree {
    let mut turns = Turns::under(Rules::RENJU, OpeningRule::Rif, Player::First).unwrap();
    turns.act_words(words).unwrap();
    GameTree::from_turns(&turns)
}

#[test]
fn other_programs_markup_is_read_and_what_names_no_point_is_kept() {
    let mut notes = Notes::default();
    notes.add("TR", ["aa:ab", "zz"]);
    notes.add("LB", ["HH:a:b", "i9:黑", "nowhere"]);
    let marks = [(point("a14"), Mark::Triangle), (point("a15"), Mark::Triangle)];
    assert_eq!(notes.marks(SIZE), marks);
    assert_eq!(notes.labels(SIZE), [(point("h8"), "a:b".into()), (point("i9"), "黑".into())]);
    let turned = notes.moved(SIZE, |at| Point::new(at.row, at.col));
    assert!(turned.values("TR").eq(["no:oo", "zz"]));
    notes.set_label(SIZE, point("i9"), "");
    assert!(notes.values("LB").eq(["HH:a:b", "nowhere"]));
}

#[test]
fn a_turn_moves_offers_labels_marks_and_analysis_with_the_stones() {
    let annotated = |words, at: &str| {
        let mut tree = under_rif(words);
        let notes = tree.notes_mut(tree.main_end());
        notes.set_label(SIZE, point(at), "A");
        notes.set_mark(SIZE, point(at), Some(Mark::Circle));
        let line = vec![point(at).into(), Move::Pass];
        notes.set_analysis(SIZE, &Analysis { line, ..Analysis::of(Score::Draw) });
        tree
    };
    let mut turned = annotated("h8 h9 j10 keep i9 offer:g9,j9 g9", "a1");
    turned.transform(Transform::RotateRight).unwrap();
    assert_eq!(turned, annotated("h8 i8 j6 keep i7 offer:i9,i6 i9", "a15"));
}

#[test]
fn the_inverse_restores_set_up_stones_and_removed_nodes() {
    let mut original = GameTree::from_game(&Game::from_fen(Rules::TICTACTOE, "3/3/x2 o").unwrap());
    let corner = original.add(NodeId::ROOT, point("c3").into()).unwrap();
    let shift = Transform::Shift { right: 2, up: 1 };
    let turns = [Transform::RotateLeft, Transform::MirrorLeftRight, Transform::MirrorTopBottom];
    for transform in turns.into_iter().chain([shift]) {
        let mut tree = original.clone();
        tree.remove(corner);
        tree.transform(transform).unwrap();
        assert_ne!(tree.start(), original.start());
        tree.transform(transform.inverse()).unwrap();
        tree.set_children(NodeId::ROOT, &[corner]);
        assert_eq!(tree, original);
    }
}

#[test]
fn a_transform_that_would_lose_something_changes_nothing() {
    let right = Transform::Shift { right: 1, up: 0 };
    let mut labelled = tree(Rules::GOMOKU, "h8");
    labelled.notes_mut(NodeId::ROOT).set_label(SIZE, point("o1"), "A");
    // The edge keeps a8 b8 c8 from being a three, so b8 is no foul until the stones leave it.
    let by_the_edge = tree(Rules::RENJU, "a8 m1 c8 m3 b9 m5 b10 m7 b8 m9");
    for (mut tree, transform, cause) in [
        (labelled, right, TransformError::OffBoard(point("o1")).to_string()),
        (under_rif("h8 h9"), right, TransformError::OpeningRule.to_string()),
        (by_the_edge, right, "move 10: n9 comes after the end of the game".to_owned()),
        (tree("6x5x4".parse().unwrap(), "a1"), Transform::RotateLeft, "only a square".to_owned()),
    ] {
        let before = tree.clone();
        let refusal = tree.transform(transform).unwrap_err().to_string();
        assert!(refusal.starts_with(&cause), "{refusal}");
        assert_eq!(tree, before);
    }
}

#[test]
fn play_goes_on_from_set_up_stones_after_a_forced_move() {
    let mut tree = sketch(Rules::RENJU, "h8 a1 i8 a3 j9 a5 j10 a7 j8 a9 o1");
    let path = tree.path(tree.main_end());
    assert!(tree.game_at(path[9]).is_over());
    assert_eq!(tree.forced_moves(), [path[10]]);
    assert_eq!((tree.main_game().stone_count(), tree.main_game().moves().len()), (11, 1));
    assert_eq!(tree.add(path[9], point("a9").into()), Ok(path[10]));
    assert!(matches!(tree.add(path[9], point("a11").into()), Err(IllegalMove::GameOver(_))));

    let expected = tree.game_at(path[8]);
    let mut cursor = tree.cursor(path[11]);
    for _ in 0..3 {
        cursor.back();
    }
    assert_eq!(cursor.game(), &expected);
}

#[test]
fn a_sketch_may_give_both_sides_a_line_but_no_point_two_stones() {
    let tree = sketch(Rules::TICTACTOE, "a1 b1 a2 b2 a3 b3 c1");
    assert_eq!(tree.main_game().stone_count(), 7);
    let mut sketch = Sketch::new(Rules::GOMOKU);
    sketch.place(point("h8").into()).unwrap();
    assert_eq!(sketch.place(point("h8").into()), Err(IllegalMove::Taken(point("h8"))));
}

#[test]
fn nodes_that_share_their_notes_are_edited_apart() {
    let mut sketch = Sketch::new(Rules::GOMOKU);
    for (depth, next) in [(1, "h8"), (2, "i9")] {
        sketch.place(next.parse().unwrap()).unwrap();
        sketch.notes_at(depth).add_label(SIZE, point("a1"), "a");
    }
    let mut tree = sketch.finish();
    let path = tree.path(tree.main_end());
    tree.notes_mut(path[1]).set_label(SIZE, point("a1"), "b");
    assert_eq!(tree.notes(path[2]).labels(SIZE), [(point("a1"), "a".into())]);
}

#[test]
fn a_proof_is_better_than_any_estimate_and_a_short_one_is_best() {
    let deep = |depth, score| Analysis { depth, ..Analysis::of(score) };
    let rising = [
        deep(5, Score::Estimate(900)),
        deep(40, Score::Estimate(0)),
        deep(0, Score::Win(0)),
        deep(30, Score::Win(21)),
        deep(9, Score::Win(9)),
    ];
    for pair in rising.windows(2) {
        assert!(pair[1].is_better_than(&pair[0]) && !pair[0].is_better_than(&pair[1]));
    }
}
