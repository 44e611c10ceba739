//! Yixin's database, and the small records of one game.

use lianzhu_records::{Fault, InputFormat, Limit, MOVE_LABEL, Oddity};
use lianzhu_rules::{Analysis, NodeId, Rules, Score, Side};

use crate::{facts, lines, point, read_as, read_sample, sample};

#[test]
fn a_database_gives_each_position_with_its_score_labels_and_comment() {
    let read = read_sample("plain.db");
    assert_eq!(read, read_sample("packed.db"));
    let [even, won, excluded, passed, large] = &read.games[..] else { panic!("{read:?}") };
    let size = even.rules().size();
    let notes = even.notes(NodeId::ROOT);
    assert_eq!((even.rules(), even.start().to_move()), (Rules::RENJU, Side::White));
    assert_eq!(even.start().board().get(point("h9")), Some(Side::White));
    assert_eq!(notes.comment, "疏星\nровная игра");
    assert_eq!(notes.labels(size), [(point("b14"), "x".into()), (point("i9"), "好".into())]);
    let deep = |depth, score| Some(Analysis { depth, ..Analysis::of(score) });
    assert_eq!(notes.analysis(size), deep(12, Score::Estimate(-35)));
    assert_eq!(won.notes(NodeId::ROOT).analysis(size), deep(9, Score::Win(9)));
    assert_eq!(facts(excluded, [MOVE_LABEL]), ["x"]);
    assert_eq!((passed.start().stone_count(), passed.start().to_move()), (3, Side::Black));
    assert_eq!(large.rules().to_string(), "gomoku:20x20");
    assert_eq!(large.notes(NodeId::ROOT).analysis(size), deep(0, Score::Loss(0)));
}

#[test]
fn a_count_that_promises_too_much_reserves_nothing() {
    let mut bytes = std::fs::read(sample("plain.db")).unwrap();
    bytes[..4].fill(0xFF);
    let read = read_as(InputFormat::Db, &bytes).unwrap();
    assert_eq!((read.games.len(), &read.warnings[0].oddity), (5, &Oddity::EndsEarly));
}

#[test]
fn a_database_that_unpacks_without_end_is_refused() {
    let text = b"\0\0\0\0\0\"UTF-8\"";
    let entry = [&b"\x03\0\0\0\0\0\xFF"[..], text, &vec![b' '; 0xFF00 - text.len()]].concat();
    let block = |bytes: &[u8]| {
        let packed = lz4_flex::block::compress(bytes);
        [&(packed.len() as u32).to_le_bytes()[..], &packed].concat()
    };
    let header = b"\x04\x22\x4D\x18\x60\x40\x82".to_vec();
    let bytes = [header, block(&[0xFF; 4]), block(&entry).repeat(5000)].concat();
    let refusal = read_as(InputFormat::Db, &bytes).unwrap_err();
    assert_eq!(refusal.fault, Fault::TooLarge(Limit::Unpacked));
}

#[test]
fn the_small_records_count_rows_from_the_top() {
    for (name, game, moves) in [
        ("game.pos", "renju", "h8 i9 i7 pass a15"),
        ("game.sav", "gomoku:20x20", "a20 k11 b1"),
        ("game.rec", "gomoku", "h8 i9 a15"),
    ] {
        let games = read_sample(name).games;
        assert_eq!(
            (games[0].rules().to_string(), lines(&games)),
            (game.into(), vec![moves.into()])
        );
    }
    assert_eq!(facts(&read_sample("game.rec").games[0], ["PB", "PW"]), ["One", "Two"]);
}

#[test]
fn a_broken_small_record_gets_its_place_and_cause() {
    for (format, bytes, message) in [
        (InputFormat::Pos, &b"\x03\x70\x71"[..], "byte 3: the file is cut short"),
        (InputFormat::Pos, b"\x02\x70\xE5", "byte 2: 'E5' is off the 15x15 board"),
        (InputFormat::Sav, b"15\n15\n2\n7 7\n", "the file is cut short"),
        (InputFormat::Sav, b"15\n15\n1\n7 x\n", "line 4: expected a number, found 'x'"),
        (InputFormat::Rec, b"7,7,0\n8,8,0\n9,9,0\n", "line 1: expected a player's name"),
        (InputFormat::Rec, b"a\nb\n7,7,0\n17,8,0\n", "line 4: '17,8' is off the 15x15 board"),
    ] {
        let error = read_as(format, bytes).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}
