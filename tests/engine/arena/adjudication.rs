//! Games that are ended early.

use std::fs;

use super::{run, run_in, stored_games};
use crate::driver::mock;

#[test]
fn resigning_shortens_games_and_keeps_their_results() {
    let scratch = tempfile::tempdir().unwrap();
    let command =
        "match --game 4x4x3 --games 6 --seed 1 --json --each algo=pvs -e depth=8 -e depth=9";
    let whole = run_in(&scratch, &format!("{command} --out whole")).json();
    let cut = format!("{command} --out cut --resign moves=1 score=100000");
    let results = run_in(&scratch, &cut).json();
    assert_eq!(
        (whole["adjudicated"].as_u64(), results["adjudicated"].as_u64()),
        (Some(0), Some(6))
    );
    assert_eq!(results["engines"][0]["as_black"], whole["engines"][0]["as_black"]);
    for (short, long) in stored_games(&scratch, "cut").iter().zip(stored_games(&scratch, "whole")) {
        assert!(long.starts_with(short) && long.len() > short.len());
    }
    assert_eq!(run_in(&scratch, &cut).json(), results);
    assert!(fs::read_to_string(scratch.path().join("cut/games.sgf")).unwrap().contains("+R]"));
}

#[test]
fn a_draw_is_declared_at_its_move_and_is_read_back() {
    // The mocks always say 0.
    for (flags, moves) in [("--draw after=8 moves=2 score=0", 8), ("--max-moves 5", 5)] {
        let scratch = tempfile::tempdir().unwrap();
        let engines = format!("--each '{}' -e name=A -e name=B", mock("fair"));
        let command = format!("match --game gomoku --games 2 --out m {flags} {engines}");
        let text = run_in(&scratch, &command).text().to_owned();
        assert!(text.contains("drawn 2\nAdjudicated: 2 of 2\n"), "{text}");
        assert_eq!(stored_games(&scratch, "m")[1].split(' ').count(), moves);
        assert_eq!(run_in(&scratch, "merge m --out all").text(), text);
    }
}

#[test]
fn wrong_words_are_named() {
    for (flags, cause) in [
        ("--resign moves=3", "score is missing"),
        ("--resign moves=0 score=5", "moves needs a whole number of 1 or more"),
        ("--draw movenumber=3", "'movenumber=3' is not one of after=N"),
    ] {
        run(&format!("match {flags} -e depth=1 -e depth=1")).fails(2, cause);
    }
}
