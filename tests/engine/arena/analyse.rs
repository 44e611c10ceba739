//! `lianzhu analyse`.

use std::fs;

use serde_json::{Value, json};

use super::{Printed, column, run, run_in};
use crate::driver::mock;

/// A four to complete, a finished game and two quiet positions.
const GAMES: &str = "h8 g8 i8 a1 j8 a3 k8 a5\nh8 a1 i8 a3 j8 a5 k8 a7 l8\nh8 i9\nh8 h9 j10\n";

fn analyse(flags: &str) -> Printed {
    let scratch = tempfile::tempdir().unwrap();
    fs::write(scratch.path().join("games.txt"), GAMES).unwrap();
    run_in(&scratch, &format!("analyse games.txt {flags}"))
}

#[test]
fn every_game_gets_a_row_with_the_keys_of_compare_at_any_concurrency() {
    let [alone, together] = [1, 3].map(|concurrency| {
        let flags = format!("-e nodes=3000 --json --concurrency {concurrency}");
        analyse(&flags).json()["positions"].clone()
    });
    for key in ["move", "cp", "nodes", "pv"] {
        assert_eq!(column(&alone, key), column(&together, key));
    }
    assert_eq!((&alone[0]["move"], &alone[0]["mate"]), (&json!("l8"), &json!(1)));
    assert_eq!(
        (&alone[1]["move"], &alone[1]["error"]),
        (&Value::Null, &json!("the game is already over"))
    );
    let compared = run("compare -e algo=random --json").json();
    for key in compared["rows"][0].as_object().unwrap().keys() {
        assert!(alone[0].get(key).is_some() && alone[1].get(key).is_some(), "{key}");
    }
}

#[test]
fn the_table_and_csv_have_a_line_for_each_position() {
    let table = analyse("-e nodes=500");
    assert!(table.text().lines().nth(1).unwrap().contains("l8  win in 1"), "{}", table.text());
    let csv = analyse("-e 'name==x nodes=500' --csv");
    assert_eq!(csv.text().lines().count(), 5);
    assert!(csv.text().contains(",'=x,l8,,1,"), "{}", csv.text());
}

#[test]
fn a_crash_costs_one_position_and_fails_the_command() {
    let printed = analyse(&format!("--json -e '{}'", mock("die --after 1 --once marker")));
    printed.fails(1, "position 3: the engine exited with status 3");
    let document: Value = serde_json::from_str(&printed.stdout).unwrap();
    assert_eq!(column(&document["positions"], "move"), json!(["a15", null, null, "a15"]));
    analyse("-e cmd=./absent").fails(1, "not found");
}

#[test]
fn a_picked_game_keeps_its_number_and_an_unlisted_option_is_named() {
    let printed = analyse(&format!("--index 3 --json -e '{} option.Typo=1'", mock("fair")));
    assert_eq!(column(&printed.json()["positions"], "number"), json!([3]));
    assert!(printed.stderr.contains("does not list the option 'Typo'"), "{}", printed.stderr);
}
