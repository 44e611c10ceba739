//! RenLib libraries, read and written.

use lianzhu_records::{Fault, Format, InputFormat, Limit, Loss, Oddity, WriteError};
use lianzhu_records::{losses, read_bytes, read_text, to_bytes, to_lib};
use lianzhu_rules::{GameTree, Mark, Move, NodeId, Rules, Size, Sketch};
use proptest::prelude::*;

use crate::{at, lines, point, read_as, read_sample, warnings};

const SIZE: Size = Size::new(15, 15);

fn library(nodes: &[u8]) -> Vec<u8> {
    [b"\xFFRenLib\xFF\x03\x00", &[0xFF; 10][..], nodes].concat()
}

fn commented(encoding: &'static encoding_rs::Encoding, comments: &[&str]) -> Vec<u8> {
    let mut nodes = Vec::new();
    for (column, comment) in (1..).zip(comments) {
        nodes.extend([column, 0x08]);
        nodes.extend(&*encoding.encode(comment).0);
        nodes.resize((nodes.len() + 1).next_multiple_of(2), 0);
    }
    nodes
}

#[test]
fn comments_board_text_marks_and_passes_are_read() {
    let read = read_sample("study.lib");
    let tree = &read.games[0];
    assert_eq!((read.format, tree.rules()), (Format::Lib, Rules::RENJU));
    assert_eq!(lines(&read.games), ["h8 i9 i7 pass g9"]);
    assert_eq!(tree.nodes().count(), 7, "a label is no move");
    let comments = ["", "h8 i9 i7", "h8 h9"].map(|moves| &tree.notes(at(tree, moves)).comment);
    assert_eq!(comments, ["我的开局研究", "浦月\n黑棋必胜的开局\n第二行", "直指"]);
    let fork = tree.notes(at(tree, "h8 i9"));
    assert_eq!(fork.labels(SIZE), [(point("c12"), "弱".into()), (point("i7"), "a".into())]);
    assert_eq!(fork.marks(SIZE), [(point("i7"), Mark::Cross)]);
}

#[test]
fn a_library_is_written_as_it_was_read() {
    let read = read_sample("study.lib");
    let written = to_lib(&read.games, read.guessed.unwrap()).unwrap();
    let original = std::fs::read(crate::sample("study.lib")).unwrap();
    // A comment that was a body with no title becomes a title.
    let common = original.len() - "\x08....\0".len();
    assert_eq!(written[..common], original[..common]);
    assert_eq!(read_bytes(&written, None).unwrap().games, read.games);
    assert_eq!(losses(&read.games, Format::Lib), []);
}

#[test]
fn each_code_page_is_guessed_even_with_a_stray_text() {
    for (encoding, comments) in [
        (encoding_rs::GBK, ["黑棋必胜，白棋没有办法防守", "这是一个常见的变化"]),
        (encoding_rs::BIG5, ["黑棋必勝，白棋沒有辦法防守", "這是一個常見的變化"]),
        (encoding_rs::SHIFT_JIS, ["黒の勝ちです、白は止められない", "よくある変化"]),
        (encoding_rs::WINDOWS_1251, ["Чёрные выигрывают", "Белые не могут защититься"]),
        (encoding_rs::UTF_8, ["黑棋必胜", "Чёрные выигрывают"]),
    ] {
        let stray: &[u8] = match encoding.is_single_byte() || encoding == encoding_rs::UTF_8 {
            true => b"\x78\x40",
            false => b"\x78\x48\xF6 \xD6 \0\0",
        };
        let read = read_bytes(&library(&[&commented(encoding, &comments), stray].concat()), None);
        let read = read.unwrap();
        let tree = &read.games[0];
        let found = ["a15", "a15 b15"].map(|moves| &tree.notes(at(tree, moves)).comment);
        assert_eq!(found, comments, "{}", encoding.name());
        let again = to_lib(&read.games, read.guessed.unwrap_or("utf-8".parse().unwrap())).unwrap();
        assert!(again.ends_with(stray), "{}", encoding.name());
    }
}

#[test]
fn old_libraries_and_odd_endings_keep_what_they_hold() {
    let old = read_as(InputFormat::Lib, b"\x78\x60s{ke\xF2\0").unwrap();
    assert_eq!(old.games[0].notes(at(&old.games[0], "h8")).comment, "säker");
    for (nodes, oddity) in [
        (&b"\x78\x00\x69\x80\x89\x00"[..], Oddity::EndsEarly),
        (b"\x78\x00\x69\x00\x89\x48cut", Oddity::EndsEarly),
        (b"\x78\x00\x69\x00\x89\x40\n", Oddity::Trailing),
    ] {
        let read = read_bytes(&library(nodes), None).unwrap();
        assert_eq!(lines(&read.games), ["h8 i9 i7"]);
        assert_eq!(read.warnings[0].oddity, oddity);
    }
}

#[test]
fn a_node_on_a_taken_point_costs_only_its_subtree() {
    let read = read_bytes(&library(b"\x78\x00\x78\x80\x11\x40\x10\xC0\x69\x40"), None).unwrap();
    assert_eq!(lines(&read.games), ["h8 i9"]);
    let expected = [
        "byte 22: dropped a variation: move 2: h8 is already taken (read as renju)",
        "byte 26: dropped a variation: '10' is off the 15x15 board",
    ];
    assert_eq!(warnings(&read), expected);
}

#[test]
fn what_is_not_a_library_that_we_know_is_refused() {
    let fault = |bytes: &[u8]| read_as(InputFormat::Lib, bytes).unwrap_err().fault;
    assert_eq!(fault(b"\xFFRenLib\xFF\x04\x00"), Fault::RenLibVersion(4, 0));
    assert_eq!(fault(b"!<arch>\n").to_string(), "this is not a RenLib library");
    assert_eq!(fault(&library(&[0; 4000])), Fault::TooLarge(Limit::Moves));
}

#[test]
fn games_are_merged_under_their_players_names_or_refused_with_the_cause() {
    let games = read_text("(;PB[One]PW[Two]RE[B+];B[hh];W[ig])(;B[hh];W[hg])", None).unwrap().games;
    let merged = read_bytes(&to_bytes(&games, Format::Lib).unwrap(), None).unwrap().games;
    assert_eq!(merged[0].nodes().count(), 4);
    assert_eq!(merged[0].notes(at(&merged[0], "h8 i9")).comment, "One - Two, B+");
    assert_eq!(losses(&games, Format::Lib), [Loss::Properties, Loss::Rule]);

    let refusal = |sgf| to_lib(&read_text(sgf, None).unwrap().games, "big5".parse().unwrap());
    assert!(matches!(refusal("(;SZ[19];B[hh])"), Err(WriteError::Board(_))));
    assert!(matches!(refusal("(;AB[hh])"), Err(WriteError::Setup(_))));
    assert!(matches!(refusal("(;B[hh]C[한글])"), Err(WriteError::Text(..))));
}

/// Stones crowded into a corner, where they make fives and fouls, with passes at any time.
fn any_study() -> impl Strategy<Value = GameTree> {
    let step = (0..40_usize, 0..40_usize, "[a-cé黑]{0,2}", 0..8);
    prop::collection::vec(step, 0..80).prop_map(|steps| {
        let mut sketch = Sketch::new(Rules::RENJU);
        for (back, index, text, extra) in steps {
            sketch.back_to(sketch.depth().saturating_sub(back.saturating_sub(34)));
            let point = Size::new(6, 7).point(index);
            let depth = sketch.depth();
            match extra {
                0 => sketch.notes_at(depth).append_comment(&text),
                1 => sketch.notes_at(depth).add_label(SIZE, point, &text),
                2 => sketch.notes_at(depth).add("MA", [SIZE.letters(point)]),
                _ => drop(sketch.place(if index < 36 { point.into() } else { Move::Pass })),
            }
        }
        sketch.finish()
    })
}

proptest! {
    #[test]
    fn every_node_survives_a_library_and_sgf(tree in any_study()) {
        let shown = |tree: &GameTree| -> Vec<_> {
            let show = |node: NodeId| {
                let notes = tree.notes(node);
                (tree.game_at(node), notes.comment.clone(), notes.labels(SIZE), notes.marks(SIZE))
            };
            tree.nodes().map(show).collect()
        };
        for format in [Format::Lib, Format::Sgf] {
            let again = read_bytes(&to_bytes(std::slice::from_ref(&tree), format)?, None)?;
            prop_assert_eq!(&again.warnings, &[]);
            prop_assert_eq!(shown(&again.games[0]), shown(&tree));
        }
    }
}
