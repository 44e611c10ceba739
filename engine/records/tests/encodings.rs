//! Text in any encoding is right or flagged, and never costs a move.

use encoding_rs::{
    BIG5, EUC_KR, GBK, KOI8_R, SHIFT_JIS, UTF_8, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252,
};
use lianzhu_records::{Collection, Format, Oddity, ReadOptions, read_bytes, to_text};
use lianzhu_rules::{GameTree, NodeId};

const GAME: &str = "h8 i9 i7 g9 j7 g8\n";

fn read(bytes: &[u8], encoding: Option<&str>) -> Collection {
    let options = ReadOptions { rules: None, encoding: encoding.map(|name| name.parse().unwrap()) };
    let shown = String::from_utf8_lossy(bytes);
    read_bytes(bytes, options).unwrap_or_else(|error| panic!("{shown} as {encoding:?}: {error}"))
}

fn moves(read: &Collection) -> String {
    to_text(&read.games, Format::Moves).unwrap()
}

fn comments(tree: &GameTree) -> String {
    tree.nodes().map(|node| tree.notes(node).comment.as_str()).collect()
}

#[test]
fn undeclared_text_is_guessed_and_flagged_and_a_choice_ends_the_doubt() {
    for (bytes, encoding, comment) in [
        (&include_bytes!("samples/cp1251.sgf")[..], "windows-1251", "сильный ход"),
        (include_bytes!("samples/shift-jis.sgf"), "Shift_JIS", "三連は可能"),
        (include_bytes!("samples/big5.sgf"), "Big5", "進攻成功"),
    ] {
        let guessed = read(bytes, None);
        assert_eq!(
            (moves(&guessed).as_str(), comments(&guessed.games[0]).as_str()),
            (GAME, comment)
        );
        assert_eq!(guessed.guessed, encoding.parse().ok());
        assert_eq!(guessed.warnings[0].oddity, Oddity::GuessedEncoding(encoding.parse().unwrap()));
        let chosen = read(bytes, Some(encoding));
        assert_eq!((chosen.games, chosen.guessed, chosen.warnings), (guessed.games, None, vec![]));
    }
}

#[test]
fn a_declaration_that_fits_is_believed() {
    let read = read(include_bytes!("samples/latin1-declared.sgf"), None);
    assert_eq!((moves(&read), comments(&read.games[0])), (GAME.into(), "pääsy jää, hyvä".into()));
    assert_eq!((read.guessed, read.warnings), (None, vec![]));
}

#[test]
fn utf8_needs_no_declaration_and_outlives_an_old_one() {
    for claim in ["", "CA[UTF-8]", "CA[ISO-8859-1]", "CA[GB2312]", "CA[UTF-16]", "CA[nonsense]"] {
        let read = read(format!("(;{claim}C[José 黑];B[hh])").as_bytes(), None);
        assert_eq!(
            (comments(&read.games[0]), read.warnings),
            ("José 黑".into(), vec![]),
            "{claim}"
        );
    }
}

#[test]
fn the_users_choice_comes_before_a_declaration() {
    let bytes = WINDOWS_1251.encode("(;CA[ISO-8859-1]C[ход];B[hh])").0;
    assert_eq!(comments(&read(&bytes, None).games[0]), "õîä");
    assert_eq!(comments(&read(&bytes, Some("cp1251")).games[0]), "ход");
}

#[test]
fn bytes_that_are_no_text_in_the_chosen_encoding_are_flagged() {
    let read = read(include_bytes!("samples/cp1251.sgf"), Some("utf-8"));
    assert_eq!(read.warnings[0].oddity, Oddity::WrongEncoding("utf-8".parse().unwrap()));
    assert_eq!((moves(&read).as_str(), read.guessed), (GAME, "utf-8".parse().ok()));
}

/// Some of these characters end in the byte of `\` or `]`.
#[test]
fn no_move_is_lost_in_whatever_encoding_any_text_is_taken_to_be() {
    let texts = [
        (GBK, "黑棋必胜誠廬好"),
        (BIG5, "許功蓋也包好"),
        (SHIFT_JIS, "ソ表能ゾ評ｱ十"),
        (EUC_KR, "흑의 좋은 수"),
        (WINDOWS_1251, "сильный ход"),
        (KOI8_R, "ёж и ход"),
        (WINDOWS_1250, "dobrý černý"),
        (WINDOWS_1252, "hyvää é"),
        (UTF_8, "黑é好"),
    ];
    for (encoding, text) in texts {
        let characters: Vec<char> = text.chars().collect();
        for part in (1..=4).flat_map(|length| characters.windows(length)) {
            let t: String = part.iter().collect();
            let sgf = format!(
                "(;PB[{t}]PW[{t}]SZ[15];B[hh]C[{t}];W[ig];B[ii]LB[aa:{t}][bb:{t}]\n\
                 (;W[gg]C[{t}];B[ji];W[gh]C[{t}])(;W[aa]C[{t}]))"
            );
            let bytes = encoding.encode(&sgf).0;
            for taken in texts.iter().map(|(other, _)| Some(other.name())).chain([None]) {
                let read = read(&bytes, taken);
                let case = format!("{t} in {} as {taken:?}", encoding.name());
                assert_eq!(
                    (moves(&read).as_str(), read.games[0].nodes().count()),
                    (GAME, 8),
                    "{case}"
                );
                let is_right = read.games[0].notes(NodeId::ROOT).get("PB") == Some(&t);
                if taken == Some(encoding.name()) {
                    assert!(is_right && read.warnings.is_empty(), "{case}");
                } else if taken.is_none() && str::from_utf8(&bytes).is_err() {
                    assert!(read.guessed.is_some(), "{case}");
                }
            }
        }
    }
}

#[test]
fn a_legacy_comment_may_quote_a_move() {
    let read = read(&GBK.encode("(;CA[GBK]C[黑B[hh\\] 或;B[aa\\]];B[ii])").0, None);
    assert_eq!((comments(&read.games[0]), read.warnings), ("黑B[hh] 或;B[aa]".into(), vec![]));
}

#[test]
fn an_error_in_guessed_text_names_the_guess() {
    let bytes = WINDOWS_1251.encode("(;C[сильный ход];B[hh];W[hh])").0;
    let error = read_bytes(&bytes, None).unwrap_err().to_string();
    assert!(error.ends_with("(read as windows-1251, which may be the wrong encoding)"), "{error}");
}

#[test]
fn a_list_too_short_to_guess_by_keeps_its_moves() {
    for (text, game) in [
        ("黑H8", "h8\n"),
        ("黑H8 白I9", "h8 i9\n"),
        ("黑棋H8 白棋I9", "h8 i9\n"),
        ("黑H8白I9黑I7", "h8 i9 i7\n"),
        ("黑1 H8 白2 I9 黑3 I7 白4 G9 黑5 J7 白6 G8", GAME),
        ("1.黑H8 2.白I9 3.黑I7\r\n4.白G9 5.黑J7 6.白G8\r\n", GAME),
    ] {
        for bytes in [GBK.encode(text).0, BIG5.encode(text).0] {
            let read = read(&bytes, None);
            assert_eq!((moves(&read).as_str(), read.guessed.is_some()), (game, true), "{text}");
        }
    }
    for text in ["黑H8 白I9 白I7", "黑H8 白I9 或J8 黑I7", "H8 I9 （J8） I7"] {
        assert!(read_bytes(&GBK.encode(text).0, None).is_err(), "{text}");
    }
}

#[test]
fn utf16_needs_no_mark_however_little_of_it_is_ascii() {
    let comment = "一步好棋".repeat(200);
    let text = format!("(;GM[4]SZ[15];B[hh]C[{comment}];W[ig])");
    for bytes_of in [u16::to_le_bytes, u16::to_be_bytes] {
        let read = read(&text.encode_utf16().flat_map(bytes_of).collect::<Vec<_>>(), None);
        assert_eq!((moves(&read).as_str(), &comments(&read.games[0])), ("h8 i9\n", &comment));
    }
}
