//! Bad input: one error line that names the word at fault, and no answer for the wrong board.

use lianzhu_protocol::MAX_LINE;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::driver::{best_moves, run};

/// The lines after the error line that `script` must open with.
fn after_error(script: &str, word: &str) -> Vec<String> {
    let mut lines = run(script);
    let error = lines.remove(0);
    assert!(error.starts_with("info string error: ") && error.contains(word), "{script}: {error}");
    lines
}

#[test]
fn a_refused_go_names_its_fault_and_answers_bestmove_none() {
    let cases = [
        ("frob=1", "frob"),
        ("wonder", "wonder"),
        ("algo=oracle", "oracle"),
        ("eval=tarot", "tarot"),
        ("depth", "depth"),
        ("depth=", "depth"),
        ("depth nodes 5", "nodes"),
        ("nodes -1", "-1"),
        ("movetime 1.5", "1.5"),
        ("iters=18446744073709551616", "18446744073709551616"),
        ("wtime soon", "soon"),
        ("level=11", "11"),
        ("tree=1000001", "1000001"),
        ("ordering=maybe", "maybe"),
        ("explore=nan", "nan"),
        ("explore=-1", "-1"),
        ("=3", "=3"),
        ("searchmoves", "searchmoves"),
        ("searchmoves a1 zz", "zz"),
        ("infinite searchmoves d4", "d4"),
    ];
    for (keys, word) in cases {
        assert_eq!(after_error(&format!("go {keys}"), word), ["bestmove none"], "{keys}");
    }
}

#[test]
fn after_a_refused_position_nothing_is_answered_until_a_good_one() {
    let cases = [
        ("moves a1 a1", "a1"),
        ("moves d4", "d4"),
        ("moves a0", "a0"),
        ("moves pass", "pass"),
        ("moves a1 b1 a2 b2 a3 c3", "c3"),
        ("startpos a1", "a1"),
        ("fen 3/3 x", "3/3"),
        ("fen 4/4/4 x", "4"),
        ("fen xxx/ooo/3 x", "both"),
        ("fen 3/3/3", "3/3/3"),
        ("fen 3/3/3 z", "z"),
        ("fen", "FEN"),
        ("game=chess", "chess"),
        ("game=27x3x3", "27"),
        (&"moves ".repeat(MAX_LINE), "too long"),
    ];
    for (position, word) in cases {
        let script =
            format!("position {position}\nucinewgame\ngo\nquery fen\nposition moves b2\nquery fen");
        let mut lines = after_error(&script, word);
        lines.retain(|line| !line.contains("the last position was refused"));
        assert_eq!(lines, ["bestmove none", "response error", "response 3/1x1/3 o"], "{word}");
    }
}

#[test]
fn after_a_refused_game_even_a_good_position_is_refused() {
    for name in ["Game", "UCI_Variant"] {
        let script = format!(
            "setoption name {name} value chess\nposition startpos\ngo\nposition game=4x3x3\nquery fen"
        );
        let mut lines = after_error(&script, "chess");
        lines.retain(|line| !line.contains("the last Game was refused"));
        assert_eq!(lines, ["bestmove none", "response 4/4/4 x"]);
    }
}

#[test]
fn the_game_of_a_refused_position_is_still_the_game() {
    for bad in ["zz", "z9"] {
        let script = format!("position game=4x3x3 moves {bad}\nposition startpos\nquery fen");
        assert_eq!(after_error(&script, bad), ["response 4/4/4 x"]);
    }
}

#[test]
fn other_refusals_leave_the_position_and_the_options() {
    let cases = [
        ("frobnicate now", "frobnicate"),
        ("setoption", "setoption"),
        ("setoption name Frob value 1", "Frob"),
        ("setoption name wtime value 1", "wtime"),
        ("setoption name Algo value oracle", "oracle"),
        ("setoption name Depth value -2", "-2"),
        ("setoption name Depth", "Depth"),
        ("setoption name Threads value 999", "999"),
        ("setoption name Hash value lots", "lots"),
    ];
    for (command, word) in cases {
        let script = format!(
            "setoption name Algo value minimax\nsetoption name Depth value 1\nposition moves b2\n{command}\ngo"
        );
        assert!(after_error(&script, word)[0].contains(" nodes 9 "), "{command}");
    }
}

#[test]
fn a_refused_query_or_isready_is_still_answered() {
    assert_eq!(after_error("query frob", "frob"), ["response error"]);
    assert_eq!(after_error("query", "query"), ["response error"]);
    assert_eq!(after_error("isready now", "now"), ["readyok"]);
}

#[test]
fn a_line_may_be_64_kib_long_and_no_longer() {
    let padded = |length: usize| format!("go algo=random{}\r\n", " ".repeat(length - 14));
    assert_ne!(best_moves(&run(padded(MAX_LINE))), ["none"]);
    assert_eq!(after_error(&padded(MAX_LINE + 1), "too long"), ["bestmove none"]);
}

#[test]
fn an_error_stays_one_short_printable_line() {
    let lines = run([b"\x1b[2J\x00\xff".repeat(5000), b"\nisready\n".to_vec()].concat());
    assert_eq!((lines.len(), lines[1].as_str()), (2, "readyok"));
    assert!(lines[0].chars().count() < 500 && !lines[0].contains(char::is_control));
}

/// Sessions in both protocols, whose words the property below cuts and shuffles.
const SESSIONS: [&str; 2] = [
    "uci \n setoption name Game value renju \n position game=5x4x3 startpos moves a1 b2 \n \
     position fen 3/1x1/3 o moves a1 \n go nodes 50 multipv=2 searchmoves c1,c2 \n query result \n \
     go algo=mcts iters=9 tree=5 \n isready \n d \n eval \n ucinewgame \n go infinite \n",
    "START 7 \n INFO rule 4 \n BOARD \n 1,1,1 \n 2,2,2 \n DONE \n TURN 3,3 \n TAKEBACK 3,3 \n \
     RECTSTART 9,5 \n BEGIN \n yxboard \n 0,6,2 \n done \n yxshowforbid \n yxnbest 2 \n RESTART \n",
];

/// A session in which some words have changed places, and some have lost their end.
fn mangled(session: &'static str) -> impl Strategy<Value = String> {
    let words: Vec<&str> = session.split(' ').collect();
    let edit = (0..words.len(), 0..words.len(), 0..12usize);
    prop::collection::vec(edit, 0..12).prop_map(move |edits| {
        let mut words = words.clone();
        for (from, to, length) in edits {
            words.swap(from, to);
            words[to] = &words[to][..length.min(words[to].len())];
        }
        words.join(" ")
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_go_and_query_of_a_mangled_session_is_answered_once(script in mangled(SESSIONS[0])) {
        let lines = run(format!("setoption name MoveTime value 5\n{script}"));
        for (command, answer) in [("go", "bestmove "), ("query", "response ")] {
            let asked = script.lines().filter(|line| line.split_whitespace().next() == Some(command));
            prop_assert_eq!(asked.count(), lines.iter().filter(|line| line.starts_with(answer)).count());
        }
    }

    #[test]
    fn a_mangled_gomocup_session_gets_only_gomocup_lines(script in mangled(SESSIONS[1])) {
        let lines = run(format!("INFO timeout_turn 0\n{script}\nDONE\nSTART 15"));
        prop_assert!(lines.iter().all(|line| line.parse::<lianzhu_protocol::gomocup::Reply>().is_ok()));
        prop_assert_eq!(lines.last().unwrap(), "OK");
    }
}

#[test]
fn a_cause_is_named_once() {
    for (script, error) in [
        ("position startpos moves b2\ngo searchmoves b2", "searchmoves: b2 is already taken"),
        ("position fen xxx/ooo/3 x", "FEN refused: both sides have a winning line"),
    ] {
        let lines = run(script);
        assert!(lines[0].ends_with(error), "{lines:?}");
    }
}
