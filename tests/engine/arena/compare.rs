//! `lianzhu compare` and `lianzhu tree`.

use lianzhu_arena::analysis::{AnalysisError, Comparison, solve_points};
use lianzhu_client::Spec;
use lianzhu_rules::{Game, Rules, Verdict};
use serde_json::json;

use super::{column, run};
use crate::driver::{PATIENCE, launch, mock};

const UNHURRIED: &str = "--timeout 100";

#[test]
fn with_no_arguments_the_textbook_counts_come_out() {
    let printed = run(&format!("compare {UNHURRIED}"));
    let row = |name| printed.text().lines().find(|line| line.starts_with(name)).unwrap();
    assert!(row("minimax").contains(" 549,946 ") && row("alphabeta").contains(" 20,866 "));
    assert!(row("mcts").contains(" 1,000 "));
    assert!(["heuristic", "random"].iter().all(|name| row(name).ends_with("yes")));
}

#[test]
fn a_move_that_throws_the_result_away_is_marked_in_every_form() {
    let command =
        "compare --moves a1 -e algo=alphabeta -e 'name=\"a, b\" algo=alphabeta searchmoves=a2'";
    let compared = run(&format!("{command} --json")).json();
    assert_eq!(compared["value"], "draw");
    assert_eq!(column(&compared["rows"], "move"), json!(["b2", "a2"]));
    assert_eq!(column(&compared["rows"], "keeps_value"), json!([true, false]));
    assert!(run(command).text().trim_end().ends_with("no: loss"));
    let printed = run(&format!("{command} --csv"));
    let lines: Vec<&str> = printed.text().lines().collect();
    assert_eq!(
        lines[0],
        "name,move,cp,mate,proven,depth,nodes,cutoffs,iters,ms,stopped,keeps_value"
    );
    assert!(
        lines[2].starts_with("\"a, b\",a2,,-3,loss,") && lines[2].ends_with(",false,false"),
        "{lines:?}"
    );
}

#[test]
fn a_name_is_neither_a_formula_nor_a_command_to_the_terminal() {
    let engines = "-e 'name==1+1 algo=alphabeta' -e 'name=@a\x1b[2J\u{9b} algo=alphabeta'";
    let command = format!("compare --moves 'a1 a2 b2' {engines}");
    let printed = run(&format!("{command} --csv"));
    let lines: Vec<&str> = printed.text().lines().collect();
    assert!(lines[1].starts_with("'=1+1,c3,,-2,") && lines[2].starts_with("'@a"), "{lines:?}");
    let json = run(&format!("{command} --json"));
    assert_eq!(json.json()["rows"][1]["name"], "@a\x1b[2J\u{9b}");
    for printed in [printed, json, run(&command), run(&format!("match --games 1 {engines}"))] {
        let all = printed.text().to_owned() + &printed.stderr;
        assert!(!all.contains(['\x1b', '\u{9b}']), "{all}");
    }
}

#[test]
fn another_engines_score_and_line_fill_its_row() {
    let rapfi = crate::client::brain("rapfi");
    let compared = run(&format!("compare --game gomoku --moves h8 --json -e '{rapfi}'")).json();
    let row = &compared["rows"][0];
    assert_eq!(json!([row["cp"], row["depth"], row["pv"]]), json!([308, 3, ["a15", "e12"]]));
}

#[test]
fn every_row_ends_on_a_large_board() {
    let compared =
        run("compare --game gomoku --json --timeout 0.2 -e 'algo=minimax depth=9' -e algo=minimax")
            .json();
    assert_eq!(column(&compared["rows"], "stopped"), json!([true, false]));
    assert_eq!(column(&compared["rows"], "keeps_value"), json!([null, null]));
}

#[test]
fn the_budget_goes_to_the_rows_that_set_no_limit() {
    let compared = run("compare --json --depth 2 -e algo=minimax -e 'algo=minimax depth=1'").json();
    assert_eq!(column(&compared["rows"], "nodes"), json!([1 + 9 + 72, 1 + 9]));
}

#[test]
fn over_all_positions_only_the_full_searches_never_err() {
    let engines =
        "-e algo=minimax -e algo=alphabeta -e algo=random -e 'algo=minimax depth=2 eval=weights'";
    let survey = run(&format!("compare --all-positions --json {UNHURRIED} {engines}")).json();
    assert_eq!((&survey["positions"], &survey["critical"]), (&json!(4520), &json!(3191)));
    let mistakes = column(&survey["rows"], "mistakes");
    assert_eq!([&mistakes[0], &mistakes[1], &mistakes[3]], [0, 0, 122]);
    // A uniform player errs in 1900 positions on average, with a standard deviation of 26.
    assert!(mistakes[2].as_u64().unwrap().abs_diff(1900) < 4 * 26, "{mistakes}");
}

#[test]
fn what_cannot_be_compared_is_refused_with_the_cause() {
    run("compare --game gomoku --all-positions")
        .fails(1, "the limit is 12 empty points, and this board has 225");
    run("compare --moves 'a1 b1 a2 b2 a3'").fails(1, "already over");
    run("compare --moves 'a1 a1'").fails(1, "--moves: a1 is already taken");
    run("compare -e algo=magic").fails(1, "magic");
    run(&format!("compare -e '{} depth=1' {UNHURRIED}", mock("offboard"))).fails(1, "illegal move");
    run("tree -e algo=random").fails(1, "records no tree");
}

#[test]
fn cancelling_ends_a_comparison_between_its_rows() {
    let (launch, mut rows) = (launch(), 0);
    let comparison = Comparison::new(vec!["algo=random".parse().unwrap(); 2]);
    let compared = comparison.run(&Game::new(Rules::TICTACTOE), &launch, |_| {
        rows += 1;
        launch.remote.cancel();
    });
    assert_eq!((compared, rows), (Err(AnalysisError::Cancelled), 1));
}

#[test]
fn every_point_of_a_small_position_is_solved_with_its_distance() {
    let game = Game::from_text(Rules::TICTACTOE, "a1 b1 a2 b2").unwrap();
    let mut points = solve_points(&game, &Spec::default(), PATIENCE, &launch()).unwrap();
    points.sort_by_key(|solved| solved.point);
    let found: Vec<_> =
        points.iter().map(|p| (p.point.to_string(), p.verdict, p.distance)).collect();
    let expected = [
        ("a3", Verdict::Win, Some(1)),
        ("b3", Verdict::Draw, None),
        ("c1", Verdict::Loss, Some(1)),
        ("c2", Verdict::Loss, Some(1)),
        ("c3", Verdict::Loss, Some(1)),
    ];
    assert_eq!(
        found,
        expected.map(|(point, verdict, distance)| (point.to_owned(), verdict, distance))
    );
}

#[test]
fn an_uncapped_tree_has_as_many_nodes_as_its_search_in_both_forms() {
    for spec in
        ["algo=minimax", "algo=alphabeta", "algo=alphabeta table=true", "algo=mcts iters=200"]
    {
        let search = format!("--moves 'b2 a1 c3' {UNHURRIED} -e '{spec}'");
        let nodes = run(&format!("compare {search} --json")).json()["rows"][0]["nodes"].clone();
        let tree = run(&format!("tree {search} --max-nodes 99999 --json")).json();
        assert_eq!(
            (&tree["complete"], &json!(tree["nodes"].as_array().unwrap().len())),
            (&json!(true), &nodes)
        );
        let dot = run(&format!("tree {search} --max-nodes 99999"));
        assert_eq!(dot.text().matches(" -> n").count() + 1, nodes, "{spec}");
        assert_eq!(dot.text().contains("pruned"), spec.contains("alphabeta"));
    }
}

#[test]
fn a_capped_tree_says_that_it_is_partial() {
    let printed = run("tree -e algo=alphabeta --max-nodes 10 --json");
    let tree = printed.json();
    assert_eq!((&tree["complete"], tree["nodes"].as_array().unwrap().len()), (&json!(false), 10));
    assert!(printed.stderr.contains("only part of the search"));
}

#[test]
fn a_wrong_argument_is_quoted_whole_without_its_control_characters() {
    for (arguments, quoted) in [
        ("compare --timeout 1\x1b[2J", "'1\u{fffd}[2J'"),
        ("compare -e \x1b]0;title\x07", "'\u{fffd}]0;title\u{fffd}'"),
        ("\x1b[31mcompare", "'\u{fffd}[31mcompare'"),
    ] {
        let printed = run(arguments);
        printed.fails(2, quoted);
        assert!(printed.stderr.starts_with("error: "), "{}", printed.stderr);
        assert!(!printed.stderr.contains(['\x1b', '\x07']), "{}", printed.stderr);
    }
}
