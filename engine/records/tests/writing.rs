//! What is written reads back the same, in this release and in later ones.

use lianzhu_records::{Format, Loss, WriteError, losses, read_text, to_text, write_file};
use lianzhu_rules::{Game, GameTree, Move, NodeId, Rules};
use proptest::prelude::*;

const STORED: &str = include_str!("samples/version-1.sgf");

#[test]
fn a_file_of_the_first_release_is_read_whole_and_written_alike() {
    let read = read_text(STORED, None).unwrap();
    assert_eq!(read.warnings, []);
    let tree = &read.games[0];
    assert_eq!(tree.rules().to_string(), "renju:9x7");
    assert_eq!(
        to_text(&read.games, Format::Moves).unwrap(),
        "xo7/9/9/9/9/9/8o o moves e4 e3 pass f4\nc3\n"
    );
    let root = tree.notes(NodeId::ROOT);
    assert_eq!((root.get("PB"), root.get("PW")), (Some("黑 ] 方"), Some("back\\slash")));
    assert_eq!(root.comment, "First line\nsecond line");
    let written = to_text(&read.games, Format::Sgf).unwrap();
    assert_eq!(written, STORED.replace("0.1.0", env!("CARGO_PKG_VERSION")));
}

#[test]
fn a_format_that_cannot_hold_a_game_says_so_and_leaves_the_old_file() {
    let games = read_text(STORED, None).unwrap().games;
    assert!(matches!(to_text(&games, Format::Psq), Err(WriteError::Several(2))));
    assert_eq!(losses(&games, Format::Moves), [Loss::Variations, Loss::Comments]);
    assert_eq!(losses(&games, Format::Sgf), []);
    let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    write_file(&file, &games[1..], Format::Moves).unwrap();
    assert!(matches!(write_file(&file, &games[..1], Format::Psq), Err(WriteError::Setup(_))));
    assert_eq!(std::fs::read_to_string(file).unwrap(), "c3\n");
}

/// A tree grown by adding moves at random nodes, with any text for names and comments.
fn trees() -> impl Strategy<Value = GameTree> {
    let games = ["tictactoe", "renju", "caro-overline", "standard:20x20", "6x5x4", "gomoku:26x7"];
    let text = "[\\]\\[\\\\();:,\\n a-c1天é-]{0,12}";
    let steps = prop::collection::vec((0..4_usize, 0..676_usize, text), 1..40);
    (prop::sample::select(games.to_vec()), steps, text).prop_map(|(game, steps, name)| {
        let rules: Rules = game.parse().unwrap();
        let mut tree = GameTree::new(rules);
        tree.notes_mut(NodeId::ROOT).set("PB", name);
        let mut cursor = tree.cursor(NodeId::ROOT);
        for (turn_back, index, comment) in steps {
            if turn_back == 0 {
                cursor.back();
            }
            let _ = cursor.play(Move::Place(rules.size().point(index % rules.size().area())));
            cursor.notes_mut().comment = comment;
        }
        tree
    })
}

proptest! {
    #[test]
    fn sgf_keeps_everything(tree in trees()) {
        let games = [tree];
        prop_assert_eq!(read_text(&to_text(&games, Format::Sgf)?, None)?.games, games);
    }

    #[test]
    fn the_other_formats_keep_the_main_line(tree in trees()) {
        let (game, rules) = (tree.main_game(), tree.rules());
        let again = |format, expected| -> Result<Game, TestCaseError> {
            let text = to_text(std::slice::from_ref(&tree), format)?;
            Ok(read_text(&text, expected)?.games[0].main_game())
        };
        prop_assert_eq!(&again(Format::Psq, None)?, &game);
        prop_assert_eq!(&again(Format::Moves, Some(rules))?, &game);
        prop_assert_eq!(&again(Format::Offsets, Some(rules))?, &game);
        prop_assert_eq!(again(Format::Fen, Some(rules))?.fen(), game.fen());
    }
}
