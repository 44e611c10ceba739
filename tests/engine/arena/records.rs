//! What a match keeps and says beside its results, and the flags that choose its engines.

use std::fs;

use lianzhu_arena::matches::Thinking;
use lianzhu_rules::Score;
use serde_json::json;

use super::{column, run, run_in};
use crate::driver::{MOCK, mock};

#[test]
fn each_moves_search_is_in_the_journal_and_the_record() {
    let scratch = tempfile::tempdir().unwrap();
    let engines = format!("-e 'algo=minimax depth=9' -e '{}'", mock("fair"));
    let command = format!("match --games 1 --openings none --out m {engines}");
    // The second run makes the record from the journal.
    for _ in 0..2 {
        run_in(&scratch, &command).text();
        let games = lianzhu_records::read_file(&scratch.path().join("m/games.sgf"), None);
        let tree = &games.unwrap().games[0];
        let read = |node| Thinking::read(tree.notes(node));
        let moves: Vec<_> = tree.path(tree.main_end()).into_iter().filter_map(read).collect();
        assert_eq!((moves[0].score, moves[0].depth), (Some(Score::Draw), Some(9)));
        let Thinking { score, depth, nodes, .. } = moves[1];
        assert_eq!((score, depth, nodes), (Some(Score::Estimate(0)), Some(1), Some(1)));
        assert_eq!(moves[moves.len() - 1].score, Some(Score::Win(1)));
    }
}

#[test]
fn the_log_has_every_line_from_the_handshake_on_and_is_merged() {
    let scratch = tempfile::tempdir().unwrap();
    let command = "match --games 2 --log --each depth=1 -e name=A -e name=B";
    run_in(&scratch, command).fails(2, "--out");
    run_in(&scratch, &format!("{command} --out m")).text();
    run_in(&scratch, "merge m --out all").text();
    let log =
        |number| fs::read_to_string(scratch.path().join(format!("all/logs/game-{number}.log")));
    for (number, line) in [(1, "A > uci\n"), (1, "B < uciok"), (2, "A < bestmove"), (2, "B > quit")]
    {
        assert!(log(number).unwrap().contains(line), "{line}");
    }
}

#[test]
fn in_a_gauntlet_only_the_first_engine_meets_the_others() {
    let results =
        run("match --gauntlet --games 4 --json --each depth=1 -e '' -e '' -e '' -e ''").json();
    assert_eq!(results["games"], 12);
    let none = json!({ "wins": 0, "losses": 0, "draws": 0 });
    let against = &results["engines"][2]["against"];
    assert!(against[0] != none && against[1] == none && against[3] == none);
}

#[test]
fn an_engines_own_keys_win_over_each() {
    let each = "--each 'proto=ugi algo=mcts iters=5 option.Hash=2'";
    let command = format!("match --games 0 --json {each} -e 'iters=7 option.hash=4' -e proto=uci");
    let names = json!(["mcts option.hash=4 iters=7", "mcts option.Hash=2 iters=5"]);
    assert_eq!(column(&run(&command).json()["engines"], "name"), names);
    let each: lianzhu_client::Spec = "cmd=a arg=b proto=gomocup style=c".parse().unwrap();
    let own = each.overridden_by("arg=d proto=uci style=e").unwrap();
    assert_eq!(own.to_string(), "cmd=a arg=d style=e");
}

#[test]
fn an_option_that_the_engine_does_not_list_is_warned_of() {
    let engine = mock("fair");
    let printed = run(&format!(
        "match --games 1 -e '{engine} option.Hsh=1 option.game=tictactoe' -e depth=1"
    ));
    assert_eq!(printed.stderr.matches("does not list the option").count(), 1);
    assert!(printed.stderr.contains("'Hsh'"));
}

#[test]
fn games_that_merely_repeat_are_warned_of() {
    let command = format!(
        "match --games 6 --seed 1 --game gomoku --max-moves 6 --each '{}' -e '' -e ''",
        mock("fair")
    );
    assert!(run(&format!("{command} --openings none")).stderr.contains("4 of the 6 games repeat"));
    assert!(!run(&command).stderr.contains("repeat"));
}

#[test]
fn a_program_that_changed_before_a_resume_is_warned_of() {
    let scratch = tempfile::tempdir().unwrap();
    let script = fs::read_to_string(MOCK).unwrap();
    let warnings = |games, script: &str| {
        fs::write(scratch.path().join("bot.py"), script).unwrap();
        let engines = "-e 'name=bot cmd=python3 arg=bot.py' -e depth=1";
        let printed = run_in(&scratch, &format!("match --games {games} --out m {engines}"));
        printed.text();
        printed
            .stderr
            .lines()
            .filter(|line| line.contains("has changed"))
            .map(str::to_owned)
            .collect::<Vec<_>>()
    };
    assert!(warnings(1, &script).is_empty());
    assert!(warnings(2, &script).is_empty());
    let changed = warnings(3, &script.replace("cheese", "butter"));
    assert!(changed.len() == 1 && changed[0].contains("'bot'"), "{changed:?}");
}
