//! What is written reads back the same, in this release and in later ones.

use lianzhu_records::{Format, Loss, WriteError, losses, read_text, sgf_text, to_text, write_file};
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
    let lost = [Loss::Variations, Loss::Comments, Loss::Properties, Loss::Size, Loss::Rule];
    assert_eq!(losses(&games, Format::Moves), lost);
    assert_eq!(losses(&games, Format::Sgf), []);
    let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    write_file(&file, &games[1..], Format::Moves).unwrap();
    assert!(matches!(write_file(&file, &games[..1], Format::Psq), Err(WriteError::Setup(_))));
    assert_eq!(std::fs::read_to_string(file).unwrap(), "c3\n");
}

#[test]
fn psq_always_names_two_players_before_its_other_lines() {
    for (root, names) in [("", "homo-1\nhomo-2"), ("PW[Bo]", "homo-1\nBo")] {
        let games = read_text(&format!("(;RU[renju]{root};B[hh])"), None).unwrap().games;
        let text = to_text(&games, Format::Psq).unwrap();
        assert_eq!(text, format!("Piskvorky 15x15, 11:11, 0\n8,8,0\n{names}\n-1\n0,Renju\n"));
        assert_eq!(read_text(&text, None).unwrap().games, games);
    }
}

#[test]
fn an_assumed_rule_can_be_left_unwritten() {
    let games = read_text("h8", Some(Rules::RENJU)).unwrap().games;
    let named = |with_rule| read_text(&sgf_text(&games[0], with_rule), None).unwrap().rule_named;
    assert_eq!([true, false].map(named), [[true], [false]]);
}

#[test]
fn a_read_only_file_is_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("kept");
    std::fs::write(&path, "old").unwrap();
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(&path, permissions).unwrap();
    let error = lianzhu_records::write_atomically(&path, b"new").unwrap_err();
    assert_eq!(error.kind(), std::io::ErrorKind::PermissionDenied);
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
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
    fn a_format_reads_back_under_the_same_rules_unless_it_says_otherwise(tree in trees()) {
        let games = [tree];
        for format in [Format::Moves, Format::Psq, Format::Fen, Format::Offsets] {
            let again = read_text(&to_text(&games, format)?, None);
            let same = again.is_ok_and(|again| again.games[0].rules() == games[0].rules());
            let lost = losses(&games, format);
            prop_assert_eq!(same, !lost.contains(&Loss::Size) && !lost.contains(&Loss::Rule));
        }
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
