//! Files as people really have them give the same game as a clean one.

use lianzhu_records::{Collection, Format, Oddity, read_bytes, read_openings, read_text, to_text};
use lianzhu_rules::{Game, NodeId, Rules, Side};

const CLEAN: &str = "h8 i9 i7 g9 j10\n";
const SGF: &str = "(;GM[4]SZ[15]\n;B[hh];W[ig];B[ii]\n;W[gg];B[jf])\n";
const PSQ: &str =
    "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,7,12\n9,9\n7,7,3\n10,6,0\na.exe\nb.exe\n-1\n";
const OFFSETS: &str = "0,0, 1,-1,1,1 ,  -1,-1, 2,-2\n";

fn read(text: &str) -> Collection {
    read_text(text, None).unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

fn lines(collection: &Collection) -> String {
    to_text(&collection.games, Format::Moves).unwrap()
}

fn oddities(collection: &Collection) -> Vec<Oddity> {
    collection.warnings.iter().map(|warning| warning.oddity.clone()).collect()
}

fn utf16(text: &str, bytes_of: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes_of).collect()
}

#[test]
fn every_format_is_told_by_content_in_every_dress() {
    let formats = [Format::Moves, Format::Sgf, Format::Psq, Format::Offsets];
    for (text, format) in [CLEAN, SGF, PSQ, OFFSETS].into_iter().zip(formats) {
        let marked = format!("\u{FEFF}{text}");
        let titled = format!("第三届比赛 (round 2): Ann vs Bo, 2024/05/01\n\n{text}");
        let dresses: [Vec<u8>; 15] = [
            text.into(),
            text.trim_end().into(),
            text.to_uppercase().into(),
            text.to_lowercase().into(),
            text.replace('\n', "\r\n").into(),
            text.replace('\n', "\r").into(),
            format!("\n \n{}", text.replace('\n', " \t\n\n")).into(),
            format!("{text}\x1A").into(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            utf16(text, u16::to_le_bytes),
            utf16(text, u16::to_be_bytes),
            marked.into(),
            encoding_rs::GBK.encode(&titled).0.into(),
            titled.into(),
        ];
        for bytes in dresses {
            let shown = String::from_utf8_lossy(&bytes);
            let read =
                read_bytes(&bytes, None).unwrap_or_else(|error| panic!("{shown:?}: {error}"));
            assert_eq!((lines(&read).as_str(), read.format), (CLEAN, format), "{shown:?}");
        }
    }
}

#[test]
fn a_list_of_moves_may_be_typed_in_many_ways() {
    for text in [
        "h8i9i7g9j10",
        "H8, I9, I7, G9, J10,",
        "h8;i9;i7;g9;j10;;",
        "\"h8\",\"i9\",\"i7\",\"g9\",\"j10\"",
        "h8-i9-i7-g9-j10",
        "h08 i09 i07 g09 j10",
        "1. h8 2. i9 3. i7 4. g9 5. j10",
        "1.h8 i9 2.i7 g9 3.j10 1-0",
        "1) h8 2) i9 3) i7 4) g9 5) j10",
        "1 h8 2 i9 3 i7 4 g9 5 j10",
        "1. h8 i9\n2. i7 g9\n3. j10",
        "1. h8\n2. i9\n3. i7\n4. g9\n5. j10",
        "1. h8 2. i9 3. i7\n4. g9 5. j10",
        "number,move\n1,h8\n2,i9\n3,i7\n4,g9\n5,j10",
        "h8\ni9\ni7\ng9\nj10",
        "Ｈ８，Ｉ９、i7　g9\u{A0}j10",
        "Moves: h8 i9 i7! g9? j10 # my game",
        "Game 3: h8i9i7g9j10",
        "[Event \"Club night\"]\n// notes\n1. h8 i9 2. i7 g9 3. j10 *",
        "2024\nh8 i9 i7 g9 j10",
        "2024-05-01 19:30\nh8 i9 i7 g9 j10",
        "Engine v2 vs b3\nh8 i9 i7 g9 j10",
        "position startpos moves h8 i9 i7 g9 j10",
    ] {
        assert_eq!(lines(&read(text)), CLEAN, "{text:?}");
    }
}

#[test]
fn each_line_of_a_list_is_a_game() {
    for text in ["h8 i9\n\nh8 h9", "1. h8 i9\n2. h8 h9", "Game 1\nh8 i9\nGame 2\nh8 h9"] {
        assert_eq!(lines(&read(text)), "h8 i9\nh8 h9\n", "{text:?}");
    }
}

#[test]
fn an_openings_code_before_its_moves_is_no_stone() {
    for text in ["D1: h8 h9 h10", "D1,h8 h9 h10", "D1\th8 h9 h10", "I13: h8 h9 h10"] {
        assert_eq!(lines(&read(text)), "h8 h9 h10\n", "{text:?}");
    }
    for text in ["D1 H8 H9 H10", "d1 h8 h9 h10", "D1:H8:H9:H10"] {
        assert_eq!(lines(&read(text)), "d1 h8 h9 h10\n", "{text:?}");
    }
}

#[test]
fn a_fen_gives_its_own_size_and_may_have_moves() {
    let read = read("3/1x1/3 o\nposition game=5x3x4 fen 5/2X2/5 O moves a1");
    assert_eq!(read.games[0].main_game(), Game::from_fen(Rules::TICTACTOE, "3/1x1/3 o").unwrap());
    assert_eq!(read.games[1].rules().to_string(), "5x3x4");
    assert_eq!(lines(&read), "3/1x1/3 o\n5/2x2/5 o moves a1\n");
}

#[test]
fn offsets_count_from_the_centre_of_the_board_given_and_run_downwards() {
    let read = read_text("0,0, -10,-10, 9,9", "gomoku:20x20".parse().ok()).unwrap();
    assert_eq!(lines(&read), "k10 a20 t1\n");
}

#[test]
fn what_a_record_names_comes_before_what_the_caller_expects() {
    for (text, expected, rules) in [
        ("(;B[aa])", None, "gomoku"),
        ("(;B[aa])", Some("renju"), "renju"),
        ("(;B[aa])", Some("6x5x4"), "6x5x4"),
        ("(;SZ[19];B[aa])", Some("renju"), "renju:19x19"),
        ("(;SZ[19];B[aa])", Some("tictactoe"), "gomoku:19x19"),
        ("(;SZ[3];B[aa])", None, "tictactoe"),
        ("(;SZ[9:7]RU[1];B[aa])", None, "standard:9x7"),
        ("(;RU[4];B[aa])", Some("gomoku:20x20"), "renju:20x20"),
        ("(;RU[Soosyrv-8];B[aa])", None, "renju"),
        ("(;RU[Japanese];B[aa])", None, "gomoku"),
        ("Piskvorky 20x20, 11:11, 0\n1,1,0\na\nb\n-1\n2,Freestyle1", None, "gomoku:20x20"),
        ("Piskvorky 15x15, 11:11, 0\n1,1,0\na\nb\n-1\n2,Renju", None, "renju"),
        ("Piskvorky 15x15, 11:11, 0\n1,1,0\n1,Caro", None, "caro"),
    ] {
        let read = read_text(text, expected.map(|name| name.parse().unwrap())).unwrap();
        assert_eq!(read.games[0].rules().to_string(), rules, "{text:?} {expected:?}");
        assert_eq!(read.games[0].main_game().moves().len(), 1);
    }
}

#[test]
fn play_past_an_overline_shows_a_game_to_be_standard() {
    let text = "a1 a15 b1 c15 c1 e15 e1 g15 f1 i15 d1 k15";
    assert_eq!(oddities(&read(text)), [Oddity::GuessedRule(Rules::STANDARD)]);
    assert!(read_text(text, Some(Rules::GOMOKU)).is_err());
}

#[test]
fn a_pass_in_mid_game_shows_a_game_to_be_renju() {
    for text in ["h8 i9 i7 pass a15", "(;B[hh];W[ig];B[ii];W[];B[aa])"] {
        assert_eq!(oddities(&read(text)), [Oddity::GuessedRule(Rules::RENJU)], "{text}");
    }
}

#[test]
fn the_bytes_decide_the_encoding_whatever_the_file_claims() {
    // In GBK the second byte of 誠 is a backslash, and that of 廬 a closing bracket.
    for (comment, encoding, claim) in [
        ("天元 誠廬", encoding_rs::GBK, "UTF-8"),
        ("天元 誠廬", encoding_rs::GBK, "ISO-8859-1"),
        ("天元 誠", encoding_rs::UTF_8, "GB2312"),
        ("直止", encoding_rs::GBK, "GB2312"),
        ("連珠の表", encoding_rs::SHIFT_JIS, "Shift_JIS"),
        ("José", encoding_rs::WINDOWS_1252, "UTF-8"),
    ] {
        let text = format!("(;CA[{claim}]C[{comment}];B[hh])");
        let read = read_bytes(&encoding.encode(&text).0, None).unwrap();
        assert_eq!(read.games[0].notes(NodeId::ROOT).comment, comment);
        assert_eq!(lines(&read), "h8\n");
    }
}

#[test]
fn sgf_from_the_wild_gives_the_clean_game() {
    for text in [
        "(;GM[1];;B[hh];W[ig];;B[ii];W[gg];B[jf];)",
        "(GM[5]SZ[15];B[hh];W[ig];B[ii];W[gg];B[jf])",
        "(;SZ[15]SZ[15]B[hh]; W [ig] (;B[ii](;W[gg];B[jf])(;W[aa]))(;B[aa]))",
        "(;SiZe[15];Black[hh];White[ig];B[ii];W[gg];B[jf];W[];B[tt])",
        "(;Sz[15];Ko[];b[hh];w[ig];B[I7];W[g9];B[jf])",
        "Saved (;-) by a friend: (;B[hh];W[ig];B[ii];W[gg];B[jf]) Enjoy!",
    ] {
        assert_eq!(lines(&read(text)), CLEAN, "{text:?}");
    }
}

#[test]
fn a_variation_that_repeats_a_point_is_dropped_and_its_siblings_stay() {
    let read = read("(;B[hh](;W[ig])\n(;W[aa];B[hh](;W[bb]))(;W[cc]))");
    assert_eq!(read.games, self::read("(;B[hh](;W[ig])(;W[cc]))").games);
    let [warning] = &read.warnings[..] else { panic!("{:?}", read.warnings) };
    let expected = "line 2, column 8: dropped a variation: move 3: h8 is already taken";
    assert!(warning.to_string().starts_with(expected), "{warning}");
}

#[test]
fn set_up_stones_and_the_side_to_move_are_read() {
    for (text, fen) in [
        ("(;SZ[3]AB[aa:ba]AW[cc]PL[W])", "xx1/3/2o o"),
        ("(;SZ[3];AB[aa][ba];AW[cc][bb];AE[bb];W[ca])", "xx1/3/2o o"),
        ("(;SZ[3]AB[bb](;W[aa])(;W[ab]))", "3/1x1/3 o"),
    ] {
        assert_eq!(read(text).games[0].start().fen(), fen, "{text}");
    }
}

#[test]
fn stones_set_up_in_mid_game_begin_another_game() {
    let read = read("(;SZ[3];B[bb];AW[aa][ab]C[now];B[ac])");
    assert_eq!(lines(&read), "b2\no2/ox1/3 x moves a1\n");
    assert_eq!(read.games[1].notes(NodeId::ROOT).comment, "now");
    assert_eq!(oddities(&read), [Oddity::LateSetup]);
}

#[test]
fn a_side_that_moves_twice_in_renju_was_passed_to() {
    let read = read("(;RU[renju];B[hh];W[ig];B[ii];B[aa])");
    assert_eq!(lines(&read), "h8 i9 i7 pass a15\n");
}

#[test]
fn psq_gives_names_by_colour_and_joined_files_give_several_games() {
    let read = read(&PSQ.repeat(2));
    assert_eq!(lines(&read), CLEAN.repeat(2));
    let root = read.games[1].notes(NodeId::ROOT);
    assert_eq!(
        (root.get("PB"), root.get("PW"), root.get("RE")),
        (Some("a.exe"), Some("b.exe"), None)
    );
}

#[test]
fn openings_of_one_stone_stay_apart_and_must_suit_the_game() {
    let folder = tempfile::tempdir().unwrap();
    let open = |text: &str| {
        let path = folder.path().join("book.txt");
        std::fs::write(&path, text).unwrap();
        read_openings(&path, Rules::TICTACTOE, None)
            .map(|read| read.0)
            .map_err(|error| error.to_string())
    };
    let openings = open("a1\nb2\n0,1\nx2/3/3 o\n").unwrap();
    assert_eq!(openings.len(), 4);
    assert!(openings.iter().all(|game| game.stone_count() == 1 && game.to_move() == Side::White));
    assert!(
        open("a1\na1 b1 a2 b2 a3")
            .unwrap_err()
            .contains("line 2: this opening is already a finished")
    );
    assert!(open("(;SZ[15];B[aa])").unwrap_err().contains("for a 15x15 board"));
}

#[test]
fn psq_names_go_by_who_began_and_people_have_none() {
    let read = read("Piskvorky 15x15, 0:11, 1\n8,8,0\nhomo-1\nb.exe\n0");
    let root = read.games[0].notes(NodeId::ROOT);
    assert_eq!((root.get("PB"), root.get("PW")), (Some("b.exe"), None));
}

#[test]
fn odd_property_names_and_a_resignation_leave_the_game_whole() {
    let resigned = include_str!("samples/resign.sgf");
    let shouted = resigned.replace("resign", "RESIGN");
    let chinese = resigned.replace("resign", "认输");
    for text in [include_str!("samples/digit-property.sgf"), resigned, &shouted, &chinese] {
        assert_eq!(
            (lines(&read(text)), oddities(&read(text))),
            ("h8 i9 i7 g9 j7 g8\n".into(), vec![])
        );
    }
    assert_eq!(read(resigned).games[0].notes(NodeId::ROOT).get("RE"), Some("W+R"));
    assert_eq!(lines(&read("(;B2[aa]X_1[];B[hh])")), "h8\n");
}

#[test]
fn go_is_flagged_but_gomoku_from_a_go_editor_is_not() {
    let go = include_str!("samples/go.sgf");
    for text in [
        go,
        &go.replace("W+2.5", "W+R"),
        "(;GM[1]RE[B+7];B[hh])",
        "(;GM[1]SZ[9]KM[7];B[ee])",
        "(;GM[1]SZ[19]KM[7.5]RE[W+R];B[pd];W[qf];B[nc];W[rd])",
        "(;SZ[19]RE[黑胜3又1/4子];B[jj])",
        "(;GM[1];B[jj];W[jk]TB[aa])",
    ] {
        assert_eq!(oddities(&read(text)), [Oddity::OtherGame("Go")], "{text}");
    }
    assert_eq!(oddities(&read("(;GM[11]SZ[11];B[a1])")), [Oddity::OtherGame("another game")]);
    assert_eq!(oddities(&read("(;GM[1]SZ[19]KM[6.5]RE[B+1];B[jj];W[ki];B[kk];W[ii])")), []);
}

#[test]
fn each_game_tells_whether_its_record_names_the_rule() {
    let read = read_text("(;RU[renju];B[hh])(;B[hh])(;RU[Japanese])", Some(Rules::RENJU)).unwrap();
    assert_eq!(read.rule_named, [true, false, false]);
}
