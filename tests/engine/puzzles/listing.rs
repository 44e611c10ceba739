//! `lianzhu puzzles`, and the queries behind the window's puzzles.

use lianzhu_puzzles::shipped;
use serde_json::{Value, json};

use super::{CORNER, DOUBLE_FOUR, FOUL, game};
use crate::driver::{lianzhu, run};

/// The stdout and stderr of a command that succeeds.
fn puzzles(arguments: &str, input: &str) -> (String, String) {
    let mut command = lianzhu();
    command.arg("puzzles").args(arguments.split_whitespace()).write_stdin(input);
    let output = command.assert().success().get_output().clone();
    (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

fn listed(arguments: &str, input: &str) -> Vec<Value> {
    let document: Value =
        serde_json::from_str(&puzzles(&format!("{arguments} --json"), input).0).unwrap();
    document["puzzles"].as_array().unwrap().clone()
}

fn column(puzzles: &[Value], key: &str) -> Value {
    puzzles.iter().map(|puzzle| puzzle[key].clone()).collect()
}

#[test]
fn with_no_file_it_lists_the_shipped_puzzles() {
    let all = listed("", "");
    assert_eq!(all.len(), shipped().len());
    assert_eq!(all[0]["fen"], shipped()[0].game.fen());
    assert_eq!(puzzles("", "").0.lines().count(), all.len() + 1);
    let fouls = listed("--game renju --theme foul", "");
    assert!(!fouls.is_empty() && fouls.iter().all(|it| it["theme"] == "foul"));
    assert_eq!(listed("--game renju", "").len() + listed("--game gomoku", "").len(), all.len());
    assert!(listed("--game caro", "").is_empty());
    assert!(puzzles("--game caro", "").1.contains("gomoku and renju"));
}

#[test]
fn a_files_puzzles_have_the_rules_that_game_names() {
    let last = |rules: &str, moves| listed(&format!("- --game {rules}"), moves).pop().unwrap();
    let mut found = last("gomoku:20x20", DOUBLE_FOUR);
    assert!(found["id"].take().is_string() && found["difficulty"].take().is_u64());
    let expected = json!({
        "game": "gomoku:20x20", "fen": game("gomoku:20x20", DOUBLE_FOUR).fen(),
        "theme": "double", "length": 2, "solutions": ["k8"], "id": null, "difficulty": null,
        "file": "-", "record": 1, "move": 13, "played": null,
    });
    assert_eq!(found, expected);
    let foul = last("renju", FOUL);
    assert_eq!((&foul["theme"], &foul["solutions"]), (&json!("foul"), &json!(["j8"])));
}

#[test]
fn puzzles_are_listed_whether_the_player_saw_them_or_not_and_each_once() {
    // The second game is the first, reflected, up to its third move.
    let games = "a1 b1 c1\nc1 b1 b2\na1 b2\n";
    let found = listed("- --game tictactoe --concurrency 3", games);
    assert_eq!(found, listed("- --game tictactoe --concurrency 1", games));
    assert_eq!(column(&found, "move"), json!([2, 3, 4]));
    assert_eq!(column(&found, "solutions"), json!([["b2"], ["a3", "a2", "b2"], ["b2"]]));
    assert_eq!(column(&listed("- --game tictactoe", "a1 b2"), "played"), json!(["b2"]));
    let missed = listed("- --game tictactoe --missed", "c1 b2\nc1 b1 b2\na1 b1 c1\n");
    assert_eq!(column(&missed, "record"), json!([2, 3]));

    let table = puzzles("- --game tictactoe", "a1 b2").0;
    let rows: Vec<Vec<&str>> = table.lines().map(|row| row.split_whitespace().collect()).collect();
    assert_eq!(rows[1][..8], ["-", "1", "2", "b2", "tictactoe", "White", "defence", "3"]);
}

#[test]
fn variations_are_searched_when_asked_for() {
    let tree = "(;GM[4]SZ[3](;B[bb];W[aa])(;B[ac];W[bb]))";
    assert!(listed("- --game tictactoe", tree).is_empty());
    let found = listed("- --game tictactoe --variations", tree);
    assert_eq!(column(&found, "fen"), json!([game("tictactoe", CORNER).fen()]));
}

#[test]
fn what_is_left_out_is_counted_and_bad_input_is_refused() {
    let long = shipped().iter().max_by_key(|puzzle| puzzle.length).unwrap();
    let arguments = format!("- --game {}", long.game.rules());
    assert_eq!(column(&listed(&arguments, &long.game.fen()), "length"), json!([long.length]));
    let (table, notes) = puzzles("- --nodes 100", DOUBLE_FOUR);
    assert!(notes.contains("Left out") && notes.contains("--nodes"), "{table}{notes}");

    let output = lianzhu().args(["puzzles", "no-such.sgf", "--json"]).output().unwrap();
    assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
    assert!(String::from_utf8_lossy(&output.stderr).contains("no-such.sgf"));
    lianzhu().args(["puzzles", "--missed"]).assert().code(2);
    lianzhu().args(["puzzles", "--theme", "fork"]).assert().code(2);
}

#[test]
fn the_queries_answer_none_where_nothing_is_proven_or_the_game_is_over() {
    for moves in ["b2", "a1 b1 a2 b2 a3"] {
        let lines = run(format!("position startpos moves {moves}\nquery mate\nquery puzzle\n"));
        assert_eq!(lines, ["response none", "response none"]);
    }
}
