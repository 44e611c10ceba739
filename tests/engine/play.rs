//! `lianzhu play`, through a pipe.

use crate::driver::{lianzhu, mock};

/// What the player sees after typing words joined by spaces, one a line.
fn play_in(locale: &str, arguments: &[&str], typed: &str) -> String {
    let mut command = lianzhu();
    command.env("LC_ALL", locale).arg("play").args(arguments).write_stdin(typed.replace(' ', "\n"));
    String::from_utf8(command.assert().success().stderr("").get_output().stdout.clone()).unwrap()
}

/// Against an engine that takes the first free point.
fn play(arguments: &[&str], typed: &str) -> String {
    play_in("C", &[arguments, &["-e", &mock("fair").to_string()]].concat(), typed)
}

/// Asserts that the pieces appear in this order.
fn assert_shows(text: &str, pieces: &[&str]) {
    let mut rest = text;
    for piece in pieces {
        rest = rest.split_once(piece).unwrap_or_else(|| panic!("no '{piece}' in turn:\n{text}")).1;
    }
}

#[test]
fn a_game_shows_boards_scores_times_and_the_result() {
    let board = " 3 (O)| 2 | 3\n   ---+---+---\n 2  4 | X | 6\n   ---+---+---\n 1  7 | 8 | 9\n    a   b   c\n";
    assert_shows(
        &play(&[], "5 A1 3 n"),
        &[
            "You play b2 (5).",
            "Score by weights: X 4, O 0",
            "The engine plays a3 (1) in 0.",
            board,
            "Score by weights: X 4, O 2",
            "You win! a1 b2 c3",
            "Moves: b2 a3 a1 b3 c3",
            " s in total, ",
            "You 1, the engine 0, draws 0.",
            "Play again?",
        ],
    );
}

#[test]
fn each_step_of_an_opening_is_explained_and_a_wrong_word_is_refused() {
    let arguments = ["--game", "renju", "--opening-rule", "soosyrv8", "-e", "algo=random seed=1"];
    let text = play_in("C", &arguments, "a1 h8 swap h9 undo h9 hint h10");
    assert_shows(
        &text,
        &[
            "and hold X for now.",
            "Soosyrv-8: one player places three stones",
            "Place stone 1, an X, on the centre, h8.\n",
            "a1 is not allowed: this stone must lie on the centre, h8.",
            " 8  . . . . . . +(X)+ . . . . . .",
            "That is not allowed at this step. Place stone 2, an O, inside the square g7-i9. The colours",
            "Taken back: h9",
            "The engine would play ",
            "The opening is Kansei (D1, 寒星).",
            "Moves: h8 h9 h10",
        ],
    );
}

#[test]
fn our_engine_plays_the_opening_for_one_that_cannot() {
    let text =
        play(&["--game", "gomoku", "--opening-rule", "swap2"], "h8 a1 h9 undo undo undo undo");
    assert_shows(
        &text,
        &[
            "so Lianzhu plays the opening for it.",
            "The engine swaps: you now hold O.",
            "The opening is over: you are O, and the engine is X.",
            "Taken back: h9 swap",
            "There is no move of yours to take back.",
        ],
    );
}

#[test]
fn an_offer_is_typed_as_bare_points_in_either_language() {
    let arguments = ["--game", "renju", "--opening-rule", "rif", "--first", "engine"];
    let arguments = [&arguments[..], &["-e", "nodes=1000"]].concat();
    let text = play_in("zh_CN.UTF-8", &arguments, "a1 交换 a1 a1，a1 ａ1、b1");
    let said = [
        "这一步不能这样下",
        "你现在执 X",
        "需要 2 个打点",
        "a1 重复了",
        "你的打点：a1 b1",
        "开局结束",
    ];
    assert_shows(&text, &said);
}

#[test]
fn playing_again_keeps_the_tally() {
    let text = play(&["--first", "engine"], "5 9 maybe y resign yes 2 5 7 9 n");
    let tallies = [
        "You 0, the engine 1, draws 0.",
        "You 0, the engine 2, draws 0.",
        "You 0, the engine 2, draws 1.",
    ];
    assert_shows(&text, &["You are O", "The engine plays a3"]);
    assert_shows(&text, &tallies);
}

#[test]
fn a_bad_move_gets_a_plain_message_and_another_try() {
    assert_shows(
        &play(&[], "5 1 0 d4 hello pass  9"),
        &[
            "a3 (1) is already taken",
            "'0' is not a point",
            "'d4' is not",
            "'hello' is not",
            "only in renju",
            "You play c1 (9)",
        ],
    );
    assert_shows(&play(&["--game", "6x5x4"], "5"), &["'5' is not a point", "a1 to f5"]);
}

#[test]
fn undo_takes_back_a_move_of_each_side_even_after_the_end() {
    assert_shows(
        &play(&[], "undo 5 undo 5 7 3 undo quit"),
        &[
            "no move of yours",
            "Taken back: b2 a3",
            "You win!",
            "Taken back: c3\n",
            "Moves: b2 a3 a1 b3\n",
        ],
    );
    assert_shows(
        &play(&["--first", "engine"], "undo 5 undo"),
        &["no move of yours", "Moves: a3\n"],
    );
}

#[test]
fn a_foul_is_marked_explained_and_not_played() {
    let text = play(&["--game", "renju"], "h8 i8 j9 j10 j8");
    assert_shows(
        &text,
        &[" X X # .", "j8 is forbidden to X: it makes two open threes", "j10 d15\n"],
    );
}

#[test]
fn our_own_engine_punishes_a_mistake_and_gives_hints() {
    let text = play_in("C", &[], "1 hint 2 3 4 5 6 7 8 9");
    assert_shows(
        &text,
        &["Lianzhu", "The engine plays b2", "The engine would play ", "The engine wins: a1 b2 c3"],
    );
}

#[test]
fn a_chinese_locale_gets_chinese_and_takes_full_width_input() {
    let engine = mock("fair").to_string();
    let text = play_in("zh_CN.UTF-8", &["-e", &engine], "５ ５ 悔棋 ｂ２ 7 3 否");
    assert_shows(&text, &["你执 X", "已有棋子", "已撤回", "你赢了", "再来一局"]);
    assert!(!text.contains(['\u{2068}', '\u{2069}']));
    let output = lianzhu().env("LANG", "zh_CN.UTF-8").arg("play").output().unwrap();
    assert!(output.stdout.is_ascii(), "LC_ALL=C overrules LANG");
}

#[test]
fn the_chinese_names_fouls_the_computer_and_who_resigned() {
    let engine = mock("fair").to_string();
    for (game, name) in [("gomoku", "无禁手五子棋"), ("renju", "有禁手五子棋")] {
        let text = play_in("zh_CN.UTF-8", &["--game", game, "-e", &engine], "h8 认输 否");
        assert_shows(&text, &[name, "电脑下了 a15", "你认输了，电脑获胜"]);
    }
}

#[test]
fn an_engines_name_and_a_typed_word_cannot_drive_the_terminal() {
    let text = play_in("C", &["-e", "name=a\x1b[2Jb"], "\x1b[2J");
    assert_shows(&text, &["a\u{FFFD}[2Jb is O", "'\u{FFFD}[2J' is not a point"]);
}

#[test]
fn a_failing_engine_is_named_and_the_moves_are_left_on_the_screen() {
    for (fault, cause) in [("die", "out of cheese"), ("taken", "b2, which is not legal")] {
        let mut command = lianzhu();
        let assert = command
            .args(["play", "-e", &mock(fault).to_string()])
            .write_stdin("5\n")
            .assert()
            .code(1);
        assert_shows(&String::from_utf8_lossy(&assert.get_output().stderr), &[cause]);
        assert!(assert.get_output().stdout.ends_with(b"Moves: b2\n"));
    }
}
