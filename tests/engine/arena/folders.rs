//! Match folders: resuming after any interruption, shards, and folders of other releases.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::json;

use super::{column, run_in, stored_games, totals};
use crate::driver::ENGINE;

const MATCH: &str = "match --seed 9 --json -e 'algo=mcts iters=10' -e algo=random";

/// Starts a match and waits for the lines of some games. Its stderr is then left unread, so that
/// once the pipe is full the match cannot run on to its end.
fn start(folder: &Path, arguments: &str, games: usize) -> Child {
    let mut command = Command::new(ENGINE);
    command.current_dir(folder).args(shlex::split(arguments).unwrap());
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let lines = BufReader::new(child.stderr.as_mut().unwrap()).lines();
    assert_eq!(lines.take(games).count(), games);
    child
}

fn sorted(mut games: Vec<String>) -> Vec<String> {
    games.sort();
    games
}

#[test]
fn a_match_killed_again_and_again_ends_as_if_it_never_was() {
    let scratch = tempfile::tempdir().unwrap();
    let whole = totals(run_in(&scratch, &format!("{MATCH} --games 600 --out whole")).json());
    let command = format!("{MATCH} --games 600 --out cut --concurrency 3");
    let mut seen = 0;
    for games in [1, 30, 7] {
        let mut child = start(scratch.path(), &command, games);
        child.kill().unwrap();
        child.wait().unwrap();
        let stored = fs::read_to_string(scratch.path().join("cut/journal.tsv")).unwrap();
        seen += games - 1;
        assert!(stored.lines().count() > seen);
    }
    // As a kill in the middle of both writes would leave them.
    for file in ["cut/journal.tsv", "cut/games.sgf"] {
        let file = fs::File::options().write(true).open(scratch.path().join(file)).unwrap();
        file.set_len(file.metadata().unwrap().len() - 9).unwrap();
    }
    assert_eq!(totals(run_in(&scratch, &command).json()), whole);
    assert_eq!(sorted(stored_games(&scratch, "cut")), sorted(stored_games(&scratch, "whole")));
}

#[test]
#[cfg(unix)]
fn ctrl_c_ends_a_search_at_once_forfeits_nothing_and_frees_the_folder() {
    let scratch = tempfile::tempdir().unwrap();
    // The mock hangs in its second game, until it is started again.
    let mock = crate::driver::mock("hang --after 4 --once marker");
    let command = format!(
        "match --games 6 --json --out m --timeout 9999 -e algo=minimax -e '{mock} depth=1'"
    );
    let child = start(scratch.path(), &command, 1);
    while !scratch.path().join("marker").exists() {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    run_in(&scratch, &command).fails(1, "m is in use by another process");
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -INT {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("the same command resumes"));
    let results = run_in(&scratch, &command).json();
    assert_eq!(
        (&results["games"], column(&results["engines"], "forfeits")),
        (&json!(6), json!([0, 0]))
    );
}

#[test]
fn other_settings_on_the_same_folder_are_refused_by_name() {
    let scratch = tempfile::tempdir().unwrap();
    fs::write(scratch.path().join("book"), "a1").unwrap();
    let command = format!("{MATCH} --games 4 --out m --openings book");
    let first = run_in(&scratch, &command).json();
    for (from, to, cause) in [
        ("--seed 9", "--seed 8", "seed is '9' there, not '8'"),
        ("--games 4", "--games 2", "games is '4' there, not '2'"),
        ("--json", "--max-moves 5", "max moves is unset there"),
        (
            "iters=10",
            "iters=20",
            "engine 1 is 'algo=mcts iters=10' there, not 'algo=mcts iters=20'",
        ),
        ("--json", "--game 4x4x3", "game is 'tictactoe' there"),
        ("--json", "--shard 1/2", "shard is '1/1' there"),
        ("book", "none", "openings is '1 position"),
    ] {
        run_in(&scratch, &command.replace(from, to)).fails(1, cause);
    }
    assert_eq!(run_in(&scratch, &command.replace("--seed 9", "--concurrency 2")).json(), first);
    fs::write(scratch.path().join("book"), "b2").unwrap();
    run_in(&scratch, &command).fails(1, "openings is");
}

#[test]
fn somebody_elses_games_are_not_overwritten() {
    let scratch = tempfile::tempdir().unwrap();
    fs::write(scratch.path().join("games.sgf"), "mine").unwrap();
    run_in(&scratch, &format!("{MATCH} --out .")).fails(1, "games.sgf already exists");
    assert_eq!(fs::read_to_string(scratch.path().join("games.sgf")).unwrap(), "mine");
}

#[test]
fn merged_shards_equal_the_whole_match() {
    for settings in ["--games 21 -e algo=heuristic", "--games 200 --sprt 0 100"] {
        let scratch = tempfile::tempdir().unwrap();
        let whole = totals(run_in(&scratch, &format!("{MATCH} {settings} --out whole")).json());
        for shard in 1..=3 {
            run_in(&scratch, &format!("{MATCH} {settings} --shard {shard}/3 --out {shard}")).text();
        }
        assert_eq!(totals(run_in(&scratch, "merge 3 1 2 --out all --json").json()), whole);
        assert_eq!(stored_games(&scratch, "all"), stored_games(&scratch, "whole"));
    }
}

#[test]
fn merging_names_what_is_missing_doubled_or_foreign() {
    let scratch = tempfile::tempdir().unwrap();
    let command = format!("{MATCH} --games 16");
    run_in(&scratch, &format!("{command} --shard 1/4 --out a")).text();
    run_in(&scratch, &format!("{command} --shard 3/4 --out c")).text();
    run_in(&scratch, &format!("{} --shard 2/4 --out b", command.replace("seed 9", "seed 1")))
        .text();
    run_in(&scratch, "merge a c --out all").fails(1, "missing shards 2/4, 4/4");
    run_in(&scratch, "merge a c a --out all").fails(1, "duplicate shard 1/4");
    run_in(&scratch, "merge a b --out all").fails(1, "b does not belong with a: seed is '1' there");
    fs::write(scratch.path().join("c/journal.tsv"), "").unwrap();
    run_in(&scratch, "merge a c --out all").fails(1, "shard 3/4 is unfinished, with 4 left");
    assert!(!scratch.path().join("all").exists());

    assert_eq!(run_in(&scratch, "merge a c --out all --partial --json").json()["games"], 4);
    let finished = totals(run_in(&scratch, &format!("{command} --out all")).json());
    assert_eq!(finished, totals(run_in(&scratch, &command).json()));
}

#[test]
fn self_play_shards_merge_too() {
    let scratch = tempfile::tempdir().unwrap();
    for (shard, out) in [("1/2", "a"), ("2/2", "b"), ("1/1", "whole")] {
        run_in(
            &scratch,
            &format!(
                "selfplay --game gomoku --games 3 --nodes 100 --seed 1 --shard {shard} --out {out}"
            ),
        )
        .text();
    }
    run_in(&scratch, "merge a --out all").fails(1, "missing shard 2/2");
    assert_eq!(run_in(&scratch, "merge b a --out all --json").json()["games"], 3);
    let lines = |folder: &str| {
        let text = fs::read_to_string(scratch.path().join(folder).join("journal.tsv")).unwrap();
        sorted(text.lines().map(str::to_owned).collect())
    };
    assert_eq!(lines("all"), lines("whole"));
}

/// A copy of a folder that the first release left after three of its four games.
fn first_release(scratch: &Path) -> &'static str {
    let folder = scratch.join("m");
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("manifest.json"), include_str!("match-version-1/manifest.json")).unwrap();
    fs::write(folder.join("journal.tsv"), include_str!("match-version-1/journal.tsv")).unwrap();
    "match --games 4 --seed 7 --json --out m -e algo=heuristic -e 'name=B algo=alphabeta depth=9'"
}

#[test]
fn a_folder_of_the_first_release_resumes_from_the_same_openings() {
    let scratch = tempfile::tempdir().unwrap();
    let results = run_in(&scratch, first_release(scratch.path())).json();
    assert_eq!(results["games"], 4);
    assert_eq!(results["engines"][1]["forfeits_by"]["crash"], 1);
    let games = stored_games(&scratch, "m");
    assert_eq!((games[1].as_str(), &games[3][..3]), ("b3 a3 b2", "b3 "));
}

#[test]
fn a_folder_of_the_first_release_is_extended_and_merges_with_a_new_shard() {
    let scratch = tempfile::tempdir().unwrap();
    let command = first_release(scratch.path());
    let manifest = scratch.path().join("m/manifest.json");
    fs::write(&manifest, fs::read_to_string(&manifest).unwrap().replace("1/1", "1/2")).unwrap();
    let journal = include_str!("match-version-1/journal.tsv").lines().next().unwrap();
    fs::write(scratch.path().join("m/journal.tsv"), format!("{journal}\n")).unwrap();
    let command = command.replace("--games 4", "--games 8");
    run_in(&scratch, &format!("{command} --shard 1/2")).text();
    run_in(&scratch, &format!("{} --shard 2/2", command.replace("--out m", "--out new"))).text();
    assert_eq!(run_in(&scratch, "merge m new --out all --json").json()["games"], 8);
    assert_eq!(stored_games(&scratch, "all")[0], "c1 b2 a3 b3 b1 a1 c3 c2 a2");
}

/// The sample is a gauntlet that was extended from one game each, and stopped before its last.
#[test]
fn a_folder_of_version_2_resumes() {
    let scratch = tempfile::tempdir().unwrap();
    let write = |file, text| fs::write(scratch.path().join(file), text).unwrap();
    write("manifest.json", include_str!("match-version-2/manifest.json"));
    write("journal.tsv", include_str!("match-version-2/journal.tsv"));
    let command = "match --game standard --opening-rule swap2 --gauntlet --games 2 --out . --json \
        --max-moves 9 --resign moves=3 score=600 --draw after=60 moves=5 score=30 \
        --each 'nodes=100 opening=random' -e name=A -e name=B -e name=C";
    let results = run_in(&scratch, command).json();
    assert_eq!((&results["games"], &results["adjudicated"]), (&json!(4), &json!(4)));
    let record = fs::read_to_string(scratch.path().join("games.sgf")).unwrap();
    let third = record.lines().find(|game| game.contains("GN[3]")).unwrap();
    for part in ["PB[B]PW[A]", "OD[more]", "ES[cp 296]ED[2]EN[100]"] {
        assert!(third.contains(part), "{third}");
    }
}

#[test]
fn a_newer_or_damaged_folder_is_refused_and_left_alone() {
    for (file, from, to, cause) in [
        ("m/manifest.json", "\"version\": 1", "\"version\": 3", "use a newer Lianzhu"),
        ("m/manifest.json", "{", "", "manifest.json is damaged"),
        ("m/journal.tsv", "B+", "W+?", "cannot be read"),
        ("m/journal.tsv", "3\t", "9\t", "game 9 cannot be read: it is not in the schedule"),
    ] {
        let scratch = tempfile::tempdir().unwrap();
        let (command, path) = (first_release(scratch.path()), scratch.path().join(file));
        let changed = fs::read_to_string(&path).unwrap().replace(from, to);
        fs::write(&path, &changed).unwrap();
        run_in(&scratch, command).fails(1, cause);
        run_in(&scratch, "merge m --out all --partial").fails(1, cause);
        assert_eq!(fs::read_to_string(path).unwrap(), changed);
    }
}
