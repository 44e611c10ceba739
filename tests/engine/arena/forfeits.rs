//! Engines that hang, die, flood or cheat lose that game, and only that game.

use std::fs;

use serde_json::{Value, json};

use super::{run, run_in};
use crate::driver::{MOCK, mock};

/// Plays three games against a mock that misbehaves in one of them.
fn forfeits_once(fault: &str, settings: &str, kind: &str, detail: &str) {
    let scratch = tempfile::tempdir().unwrap();
    let spec = mock(&format!("{fault} --after 1 --once marker"));
    let printed = run_in(
        &scratch,
        &format!("match --games 3 --json --out m -e algo=random -e '{spec} '{settings}"),
    );
    let (results, context) = (printed.json(), &printed.stderr);
    let mock: &Value = &results["engines"][1];
    let counts = json!([results["games"], mock["forfeits"], mock["forfeits_by"][kind]]);
    assert_eq!(counts, json!([3, 1, 1]), "{context}");
    assert_eq!(results["engines"][0]["forfeits"], 0, "{context}");
    let transcript = fs::read_to_string(scratch.path().join("m/transcripts/game-1.log")).unwrap();
    assert!(transcript.contains(detail) && transcript.contains(" > "), "{transcript}");
    let games = fs::read_to_string(scratch.path().join("m/games.sgf")).unwrap();
    assert!(games.contains(if kind == "time" { "RE[B+T]" } else { "RE[B+F]" }), "{games}");
}

#[test]
fn dying_is_a_crash_with_its_last_words() {
    forfeits_once("die", "depth=1", "crash", "out of cheese");
    forfeits_once("die", "'depth=1 proto=gomocup'", "crash", "status 3");
    forfeits_once("close", "depth=1", "crash", "closed its output");
}

#[test]
fn hanging_is_silence() {
    forfeits_once("hang", "depth=1 --timeout 3", "silence", "did not answer");
}

#[test]
fn flooding_without_a_move_is_silence() {
    forfeits_once("flood", "depth=1 --timeout 3", "silence", "did not answer");
}

#[test]
fn a_move_that_comes_only_when_overdue_loses_on_time() {
    forfeits_once("chatter --delay 600", "movetime=10 --margin 3000", "time", "was due in");
}

#[test]
fn a_clock_runs_down_over_the_game() {
    let slow = mock("late --delay 0.4");
    let printed =
        run(&format!("match --game gomoku --games 1 --json -e algo=random -e '{slow} tc=1+0'"));
    let slow = &printed.json()["engines"][1];
    assert_eq!(slow["forfeits_by"]["time"], 1, "{}", printed.stderr);
    assert!(slow["moves"].as_u64() <= Some(2));
}

#[test]
fn cheating_is_an_illegal_move() {
    forfeits_once("taken", "depth=1", "illegal", "already taken");
    forfeits_once("offboard", "depth=1", "illegal", "z26 is off the 3x3 board");
    forfeits_once("offboard", "'depth=1 proto=gomocup'", "illegal", "99,99");
    forfeits_once("gibberish", "depth=1", "illegal", "e2e4");
    forfeits_once("none", "depth=1", "illegal", "'none'");
}

#[test]
fn noise_repeats_and_a_refusal_to_quit_cost_nothing() {
    for fault in ["noise --once marker", "twice", "immortal"] {
        let printed =
            run(&format!("match --games 2 --json -e algo=random -e '{} depth=1'", mock(fault)));
        assert_eq!(printed.json()["engines"][1]["forfeits"], 0, "{fault}: {}", printed.stderr);
    }
}

#[test]
fn without_a_folder_the_transcript_is_still_kept() {
    let scratch = tempfile::tempdir().unwrap();
    let printed = run_in(
        &scratch,
        &format!("match --games 1 -q -e algo=random -e '{} depth=1'", mock("die")),
    );
    assert!(printed.text().contains(": 1 by crash"), "{}", printed.stdout);
    let (_, path) = printed.stderr.lines().next().unwrap().rsplit_once("; see ").unwrap();
    assert!(fs::read_to_string(path).unwrap().contains("! mock: out of cheese"));
}

#[test]
#[cfg(unix)]
fn an_engine_may_sit_in_a_path_with_spaces() {
    let scratch = tempfile::tempdir().unwrap();
    fs::create_dir(scratch.path().join("my engines")).unwrap();
    std::os::unix::fs::symlink(MOCK, scratch.path().join("my engines/a bot")).unwrap();
    let printed = run_in(
        &scratch,
        r#"match --games 2 --json -e algo=random -e "cmd='my engines/a bot' depth=1""#,
    );
    let bot = &printed.json()["engines"][1];
    assert_eq!((&bot["name"], &bot["forfeits"]), (&json!("a bot depth=1"), &json!(0)));
}
