//! `lianzhu match` between engines that behave.

use std::collections::HashSet;
use std::fs;

use serde_json::json;

use super::{column, run, run_in, stored_games, totals};
use crate::driver::mock;

#[test]
fn the_table_adds_up_and_each_game_gets_a_line() {
    let printed =
        run("match --game tictactoe --games 50 -e 'algo=mcts iters=1000' -e algo=heuristic");
    for name in ["mcts iters=1000 ", "heuristic "] {
        let row = printed.text().lines().find_map(|line| line.strip_prefix(name)).unwrap();
        let counts = row.split_whitespace().take(3).map(|count| count.parse::<u32>().unwrap());
        assert_eq!(counts.sum::<u32>(), 50, "{row}");
    }
    assert_eq!(printed.stderr.lines().filter(|line| line.starts_with("Game ")).count(), 50);
}

#[test]
fn json_lists_the_engines_in_order_with_an_odd_game_out() {
    let results =
        run("match --games 21 --seed 1 --json -e 'name=弱 algo=random' -e algo=minimax").json();
    let engines = &results["engines"];
    assert_eq!(
        (&results["games"], column(engines, "name")),
        (&json!(21), json!(["弱", "minimax"]))
    );
    assert_eq!((&engines[0]["wins"], &engines[0]["losses"]), (&json!(0), &engines[1]["wins"]));
    assert_eq!(column(engines, "forfeits"), json!([0, 0]));
    let games = |tally: &serde_json::Value| {
        tally.as_object().unwrap().values().flat_map(|n| n.as_u64()).sum::<u64>()
    };
    assert_eq!((games(&engines[0]["as_black"]), games(&engines[0]["as_white"])), (11, 10));
}

#[test]
fn a_pair_shares_an_opening_and_deterministic_engines_do_not_repeat_one_game() {
    let scratch = tempfile::tempdir().unwrap();
    run_in(
        &scratch,
        "match --game gomoku:9x9 --games 12 --seed 3 --out m -e algo=heuristic -e algo=heuristic",
    )
    .text();
    let games = stored_games(&scratch, "m");
    assert!(games.chunks(2).all(|pair| pair[0] == pair[1]));
    assert_eq!(games.iter().collect::<HashSet<_>>().len(), 6);
}

#[test]
fn openings_come_from_a_file_of_any_kind_or_not_at_all() {
    let scratch = tempfile::tempdir().unwrap();
    fs::write(scratch.path().join("book"), "A1 b2\r\n0,-1\r\n3/1x1/3 x\r\n").unwrap();
    let engines = "-e algo=heuristic -e algo=heuristic";
    run_in(&scratch, &format!("match --games 8 --openings book --out m {engines}")).text();
    let starts = ["a1 b2 ", "b3 ", "3/1x1/3 x moves ", "a1 b2 "];
    for (pair, start) in stored_games(&scratch, "m").chunks(2).zip(starts) {
        assert!(pair.iter().all(|game| game.starts_with(start)), "{pair:?}");
    }
    run_in(&scratch, &format!("match --games 6 --openings none --out n {engines}")).text();
    assert!(stored_games(&scratch, "n").iter().all(|game| game.starts_with("b2 ")));
    fs::write(scratch.path().join("book"), "a1\nh8").unwrap();
    run_in(&scratch, &format!("match --openings book {engines}"))
        .fails(1, "book: line 2: move 1: h8 is off");
}

#[test]
fn random_players_win_as_often_as_theory_says() {
    let results =
        run("match -q --json --games 1000 --seed 1 --openings none -e algo=random -e algo=random")
            .json();
    // 58.5%, 28.8% and 12.7%, each within four standard errors.
    for (key, expected, slack) in
        [("black_wins", 585, 62), ("white_wins", 288, 57), ("draws", 127, 42)]
    {
        assert!(results[key].as_u64().unwrap().abs_diff(expected) < slack, "{results}");
    }
}

#[test]
fn totals_are_the_same_at_any_concurrency_and_differ_by_seed() {
    let play = |more: &str| {
        let engines = "-e 'algo=mcts iters=30' -e 'algo=pvs nodes=30'";
        totals(run(&format!("match --game 6x6x4 --games 40 --json {engines} {more}")).json())
    };
    let alone = play("--seed 5");
    assert_eq!(alone, play("--seed 5 --concurrency 4"));
    assert_ne!(alone["engines"], play("--seed 6")["engines"]);
}

#[test]
fn more_than_two_engines_play_a_round_robin() {
    let results =
        run("match --games 4 --json -e algo=minimax -e algo=alphabeta -e algo=minimax").json();
    assert_eq!(results["games"], 12);
    assert_eq!(column(&results["engines"], "name"), json!(["minimax", "alphabeta", "minimax (2)"]));
    assert_eq!(column(&results["engines"][1]["against"], "draws"), json!([4, 0, 4]));
}

#[test]
fn engines_of_every_protocol_meet_in_one_match() {
    let limit = "algo=pvs nodes=200";
    let results = run(&format!(
        "match --game renju --games 2 --json --margin 60000 -e 'proto=ugi {limit}' \
         -e 'proto=gomocup {limit} tc=600+1' -e '{} proto=gomocup movetime=10'",
        mock("fair")
    ))
    .json();
    assert_eq!(column(&results["engines"], "forfeits"), json!([0, 0, 0]));
    assert_eq!(results["engines"][2]["losses"], 4);
}

#[test]
fn an_engine_that_knows_only_the_core_is_sent_nothing_else() {
    let printed = run(&format!(
        "match --games 2 --json --margin 60000 -e algo=random -e '{} iters=5'",
        mock("core")
    ));
    assert_eq!(column(&printed.json()["engines"], "forfeits"), json!([0, 0]));
    assert!(printed.stderr.contains("has no option for the key 'iters'"), "{}", printed.stderr);
}

#[test]
fn a_perfect_score_and_no_games_print_sense() {
    let play =
        |more| run(&format!("match --game gomoku --seed 1 -e nodes=300 -e algo=random {more}"));
    for (more, sense) in
        [("--games 4", "won every game"), ("--games 1", "too few games"), ("--games 0", "no games")]
    {
        let text = play(more).text().to_lowercase();
        assert!(text.contains(sense) && !text.contains("nan") && !text.contains("inf"), "{text}");
    }
    let results = play("--games 0 --json").json();
    assert_eq!((&results["games"], &results["engines"][0]["elo"]), (&json!(0), &json!(null)));
}

#[test]
fn a_sequential_test_stops_at_the_same_game_at_any_concurrency_and_stays_stopped() {
    let scratch = tempfile::tempdir().unwrap();
    let play = |more: &str| {
        let test = "--sprt elo0=0 elo1=50 -e algo=heuristic -e algo=random";
        totals(
            run_in(&scratch, &format!("match --games 5000 --seed 1 --json {test} {more}")).json(),
        )
    };
    let alone = play("");
    assert_eq!((&alone["sprt"]["accepted"], &alone["complete"]), (&json!("H1"), &json!(true)));
    assert!(alone["games"].as_u64() < Some(200));
    for _ in 0..2 {
        assert_eq!(play("--concurrency 4 --out m"), alone);
        assert_eq!(alone["games"], stored_games(&scratch, "m").len());
    }
}

#[test]
fn a_test_in_normalized_elo_is_another_test() {
    let scratch = tempfile::tempdir().unwrap();
    let play = |model: &str| {
        let test = format!("--sprt 0 50 0.05 0.05 {model} -e algo=heuristic -e algo=random");
        run_in(&scratch, &format!("match --games 5000 --seed 1 --json --out m {test}"))
    };
    let sprt = &play("model=normalized").json()["sprt"];
    assert_eq!((&sprt["model"], &sprt["accepted"]), (&json!("normalized"), &json!("H1")));
    play("").fails(1, "other settings");
}

#[test]
fn a_gomocup_engine_that_keeps_its_stones_forfeits_nothing_and_a_refused_game_is_not_played() {
    let play = |game: &str, habit: &str| {
        let spec = crate::client::brain(habit);
        run(&format!(
            "match --game {game} --games 4 --json -e depth=1 -e '{spec} depth=1 option.x=1'"
        ))
    };
    assert_eq!(column(&play("gomoku", "plain").json()["engines"], "forfeits"), json!([0, 0]));
    play("caro", "picky").fails(1, "does not play caro: ERROR no rule 9");
    play("caro", "polite").fails(1, "does not play caro");
    play("9x9x4", "plain").fails(1, "only five in a row");
}

#[test]
fn a_slip_in_an_engine_fails_at_once_and_leaves_no_folder() {
    let scratch = tempfile::tempdir().unwrap();
    for (spec, cause) in
        [("cmd=./nowhere", "'./nowhere' not found"), ("algo=magic", "magic"), ("itres=5", "itres")]
    {
        run_in(&scratch, &format!("match --out m -e algo=random -e {spec}")).fails(1, cause);
        assert!(!scratch.path().join("m").exists());
    }
}

#[test]
fn wrong_usage_exits_with_two() {
    for (more, cause) in [
        ("", "at least two engines"),
        ("-e algo=random --shard 0/2", "not a shard"),
        ("-e algo=random --concurrency 0", "--concurrency"),
        ("-e algo=random --sprt 5 0", "elo0 must be below elo1"),
        ("-e algo=random -e algo=random --sprt 0 5", "just two engines"),
    ] {
        run(&format!("match -e algo=random {more}")).fails(2, cause);
    }
}
