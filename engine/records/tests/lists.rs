//! Lists of moves as people type, wrap and paste them, and C5 records.

use lianzhu_records::{Format, Oddity, read_bytes, read_text, to_text};
use lianzhu_rules::NodeId;

const GAME: &str = "h8 i9 i7 g9 j7 g8\n";

/// The games' moves. Reading them must raise no doubt.
fn moves(text: &str) -> String {
    let read = read_text(text, None).unwrap_or_else(|error| panic!("{text:?}: {error}"));
    assert_eq!(read.warnings, [], "{text:?}");
    to_text(&read.games, Format::Moves).unwrap()
}

fn refusal(text: &str) -> String {
    read_text(text, None).expect_err(text).to_string()
}

#[test]
fn separators_colours_and_links_give_the_clean_game() {
    for text in [
        include_str!("samples/underscores.txt"),
        include_str!("samples/chinese-words.txt"),
        include_str!("samples/chinese-numbered.txt"),
        include_str!("samples/link.txt"),
        include_str!("samples/wrapped.txt"),
        "黑1 H8 白2 I9 黑3 I7 白4 G9 黑5 J7 白6 G8 黑认输",
        "第1手：黑方H8\n第2手：白方I9\n第3手：黑棋I7\n第4手：白棋G9\n第5手：黑J7\n第6手：白G8\n白胜",
        "黑H8，白I9，黑I7，\n白G9，黑J7，白G8",
        "Black: h8\nWhite: i9\nBlack: i7\nWhite: g9\nBlack: j7\nWhite: g8",
        "B:h8 W:i9 B:i7 W:g9 B:j7 W:g8",
        "先手：H8 后手：I9 先手：I7 后手：G9 先手：J7 后手：G8 白棋获胜",
        "1. h8\n1... i9\n2. i7\n2... g9\n3. j7 g8",
        "●h8 ○i9 ●i7 ○g9 ●j7 ○g8",
        "1. h8 i9 2. i7 g9 3. j7 g8 4. Resign",
        "h8—i9—i7—g9—j7—g8",
        "Look at this: https://example.org/board?size=15&moves=h8%2Ci9,i7,g9,j7,g8&x=1",
        "gomocalc.com/#/H8I9I7G9J7G8",
        "https://www.gomocalc.com/#/h8i9i7g9j7g8?v=a1",
        r#"["h8", "i9", "i7", "g9", "j7", "g8"]"#,
        "[h8, i9, i7,\ng9, j7,\ng8]",
        "{h8 i9 i7 g9 j7 g8}",
        "```\nh8~i9~i7~g9~j7~g8\n```",
        "h8/i9/i7/g9/j7/g8",
        "B h8 W i9 B i7 W g9 B j7 W g8 W+R",
        "B(H,8);W(I,9);B(I,7);W(G,9);B(J,7);W(G,8)",
        "h8 i9 i7 g9 j7 g8 0:1 // a1 was better",
    ] {
        assert_eq!(moves(text), GAME, "{text:?}");
    }
}

#[test]
fn a_numbered_list_may_wrap_at_any_spaces() {
    for list in [
        "1. h8 i9 2. i7 g9 3. j7 g8",
        "1. h8 2. i9 3. i7 4. g9 5. j7 6. g8",
        "1) h8 i9 2) i7 g9 3) j7 g8",
        "(1.h8 i9 2.i7 g9 3.j7 g8 1-0)",
    ] {
        let words: Vec<&str> = list.split(' ').collect();
        for breaks in 0..1_u32 << (words.len() - 1) {
            let gap = |at: usize| if breaks >> at & 1 == 1 { "\n" } else { " " };
            let text: String = (0..).zip(&words).flat_map(|(at, word)| [word, gap(at)]).collect();
            assert_eq!(moves(&text), GAME, "{text:?}");
        }
    }
}

#[test]
fn numbered_games_stay_apart() {
    for (text, games) in [
        ("1. h8 i9 2. i7\n1. g7 f6", "h8 i9 i7\ng7 f6\n"),
        ("1. h8 i9 2. i7 1-0\ng7", "h8 i9 i7\ng7\n"),
        ("1. h8 i9 i7\n2. g7 f6 e5", "h8 i9 i7\ng7 f6 e5\n"),
        ("1.\nh8 i9\n2.\nh8 h9", "h8 i9\nh8 h9\n"),
    ] {
        assert_eq!(moves(text), games, "{text:?}");
    }
}

#[test]
fn a_gap_in_the_numbers_is_flagged() {
    let read = read_text("1. h8 i9 2. i7\ng9 7. j7 g8", None).unwrap();
    assert_eq!((read.games.len(), &read.warnings[0].oddity), (2, &Oddity::BrokenNumbering));
}

#[test]
fn a_line_that_may_be_the_rest_of_the_one_before_is_flagged() {
    for text in ["h8, i9, i7,\ng9, j7, g8", "h8-i9-i7-\ng9-j7-g8"] {
        let read = read_text(text, None).unwrap();
        assert_eq!((read.games.len(), &read.warnings[0].oddity), (2, &Oddity::WrappedLine));
    }
    for text in [
        "h8,i9,\ng7,f6,",
        "h8,i9,,\ng7,f6",
        "[\"h8\",\"i9\"]\ng7 f6",
        "[[h8,i9],\n[g7,f6]]",
        "[\n\"h8 i9\",\n\"g7 f6\"\n]",
    ] {
        assert_eq!(moves(text), "h8 i9\ng7 f6\n", "{text:?}");
    }
}

#[test]
fn a_choice_of_moves_is_refused() {
    assert!(refusal("h8 i9 i7/j8/j9 g9").contains("found 'i7/j8/j9'"));
}

#[test]
fn a_move_in_brackets_among_others_is_not_played() {
    for text in [
        include_str!("samples/alternative.txt"),
        "[h8 i9 i7 [j8] g9]",
        "h8 i9 i7 {j8} g9",
        "1. h8 i9 2. i7\n(2. j8 g9)",
        "h8\ni9\n（j8）\ni7",
    ] {
        assert!(refusal(text).contains("j8 is in brackets"), "{text:?}");
    }
    for text in [
        "(h8 i9 i7 g9 j7 g8)",
        "[[\"h8\",\"i9\"],[\"i7\",\"g9\"],[\"j7\",\"g8\"]]",
        "(1) h8 i9 (2) i7 g9 (3) j7 g8",
    ] {
        assert_eq!(moves(text), GAME, "{text:?}");
    }
    assert_eq!(moves("(0,0), (1,-1)"), "h8 i9\n");
}

#[test]
fn colours_and_results_must_be_true() {
    assert!(refusal("黑H8 黑I9").contains("move 2: Black plays i9 out of turn"));
    assert!(refusal("h8 i9 1-0 g7 g8").contains("expected the end of the game, found 'g7'"));
}

#[test]
fn a_link_without_moves_is_a_title() {
    let read = read_text("From https://example.org/a1b2#p12\nh8 i9", None).unwrap();
    assert_eq!(to_text(&read.games, Format::Moves).unwrap(), "h8 i9\n");
}

#[test]
fn a_c5_record_gives_its_game_and_fields() {
    let read = read_bytes(include_bytes!("samples/c5.txt"), None).unwrap();
    assert_eq!(to_text(&read.games, Format::Moves).unwrap(), GAME);
    assert_eq!(read.warnings, []);
    let fields = ["PB", "PW", "RE", "DT", "PC", "EV"];
    let values = fields.map(|name| read.games[0].notes(NodeId::ROOT).get(name).unwrap());
    assert_eq!(values, ["甲队", "乙队", "B+", "2024.08.03 09:30", "成都", "校内赛"]);
}

#[test]
fn c5_records_may_be_short_wrapped_and_joined_but_not_damaged() {
    assert_eq!(moves("{[C5];B(H,8);\nW（I，9）MARK[-1];}\n{[c5][a}];b(a,15)}"), "h8 i9\na15\n");
    assert!(refusal("{[C5];B(H,8)}\n{[C5];B(H,8);W(I9").starts_with("line 2: this '{' is never"));
    assert!(
        refusal("{[C5];B(H,8)MARK[1]W(I,9)MARK[1]}").contains("expected a move such as B(H,8)")
    );
    assert!(refusal("{[C5];B(H,8);B(I,9)}").contains("out of turn"));
}
