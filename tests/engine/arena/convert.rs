//! `lianzhu convert`. The readers themselves are tested in their own crate.

use std::fs;

use super::run_in;
use crate::driver::lianzhu;

#[test]
fn a_game_survives_a_trip_through_every_format_whatever_the_files_are_called() {
    let scratch = tempfile::tempdir().unwrap();
    fs::write(scratch.path().join("a.sgf"), "1. H8 I9 2. T20").unwrap();
    run_in(&scratch, "convert a.sgf --game renju:20x20 --to psq --out b.txt").text();
    run_in(&scratch, "convert b.txt --to sgf --out c.psq").text();
    assert!(
        run_in(&scratch, "convert c.psq --to sgf")
            .text()
            .ends_with("SZ[20]RU[renju];B[hm];W[il];B[ta])\n")
    );
    assert_eq!(run_in(&scratch, "convert c.psq --to moves").text(), "h8 i9 t20\n");
    run_in(&scratch, "convert a.sgf --to sgf")
        .fails(1, "a.sgf: line 1: move 3: t20 is off the 15x15 board");
}

#[test]
fn stdin_is_read_and_warnings_stay_off_stdout() {
    let assert = lianzhu()
        .args(["convert", "-", "--to", "moves"])
        .write_stdin("(;B[hh](;W[ig])(;W[hh]))")
        .assert();
    let stderr = assert.success().stdout("h8 i9\n").get_output().stderr.clone();
    assert!(String::from_utf8(stderr).unwrap().contains("dropped a variation"));
}

#[test]
fn one_game_of_several_is_picked_but_never_written_over_the_rest() {
    let scratch = tempfile::tempdir().unwrap();
    fs::write(scratch.path().join("two"), "h8 i9\nh8 h9").unwrap();
    run_in(&scratch, "convert two --to psq").fails(1, "choose one with --index");
    assert_eq!(run_in(&scratch, "convert two --to moves --index 2").text(), "h8 h9\n");
    run_in(&scratch, "convert two --to moves --index 3").fails(1, "two has no game 3");
    run_in(&scratch, "convert two --to moves --index 2 --out ./two")
        .fails(2, "would replace the file");
    run_in(&scratch, "convert missing --to sgf").fails(1, "missing: ");
    run_in(&scratch, "convert two --to pgn").fails(2, "expected one of moves, sgf, psq");
}
