//! Engines that think on their opponent's time.

use std::fs;

use serde_json::json;

use super::{column, run_in, stored_games};
use crate::driver::mock;

/// The moves of a short game from the empty board, and the searching commands that A was sent.
fn play(first: &str, second: &str) -> (String, String) {
    let scratch = tempfile::tempdir().unwrap();
    let flags =
        "--game gomoku --games 1 --openings none --max-moves 5 --log --out m --each depth=1";
    run_in(&scratch, &format!("match {flags} -e 'name=A {first}' -e '{second}'")).text();
    let log = fs::read_to_string(scratch.path().join("m/logs/game-1.log")).unwrap();
    let sent = log.lines().filter_map(|line| Some(line.split_once(" A > ")?.1));
    let sent = sent.map(|line| line.trim_end_matches(" depth 1"));
    let sent = sent.filter(|line| ["go", "go ponder", "ponderhit", "stop"].contains(line));
    (stored_games(&scratch, "m").swap_remove(0), sent.collect::<Vec<_>>().join(";"))
}

#[test]
fn a_right_guess_gets_ponderhit_and_the_end_of_the_game_stops_it() {
    let fair = mock("fair").to_string();
    let (moves, sent) = play(&format!("{} ponder=true", mock("ponder")), &fair);
    assert_eq!(moves, "a15 b15 c15 d15 e15");
    assert_eq!(sent, "go;go ponder;ponderhit;go ponder;ponderhit;go ponder;stop");
    assert_eq!(play(&mock("ponder").to_string(), &fair).1, "go;go;go");
}

#[test]
fn a_wrong_guess_is_stopped_and_its_move_thrown_away() {
    let (moves, sent) =
        play(&format!("{} ponder=true", mock("ponder")), &mock("--last").to_string());
    assert_eq!(moves, "a15 o1 b15 n1 c15");
    assert_eq!(sent, "go;go ponder;stop;go;go ponder;stop;go;go ponder;stop");
}

#[test]
fn a_move_that_comes_while_pondering_is_not_played() {
    let (moves, _) = play(&format!("{} ponder=true", mock("hasty")), &mock("--last").to_string());
    assert_eq!(moves, "a15 o1 b15 n1 c15");
}

#[test]
fn our_engine_ponders_through_whole_games_under_a_rule() {
    let scratch = tempfile::tempdir().unwrap();
    let flags =
        "--game standard --opening-rule swap2 --games 2 --max-moves 30 --log --out m --json";
    let command = format!("match {flags} --each 'nodes=2000 ponder=true' -e name=A -e name=B");
    let results = run_in(&scratch, &command).json();
    assert_eq!(column(&results["engines"], "forfeits"), json!([0, 0]));
    assert_eq!(column(&results["engines"], "opening"), json!(["own", "own"]));
    let log = fs::read_to_string(scratch.path().join("m/logs/game-1.log")).unwrap();
    assert!(log.contains("A > go ponder") && log.contains("B > go ponder"));
}
