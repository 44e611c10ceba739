//! A larger `--games` on the same folder.

use std::fs;

use super::{run_in, stored_games, totals};

const MATCH: &str = "match --game 5x5x4 --seed 9 --json -e 'algo=mcts iters=10' -e algo=random";

#[test]
fn an_extended_match_equals_one_that_was_long_from_the_start() {
    for (more, counts) in [
        ("", &[6, 20][..]),
        ("", &[5, 20]),
        ("-e algo=heuristic", &[3, 7, 8]),
        ("-e algo=heuristic --gauntlet --shard 2/3", &[5, 9]),
    ] {
        let scratch = tempfile::tempdir().unwrap();
        let play = |games, folder| {
            let command = format!("{MATCH} {more} --games {games} --out {folder}");
            let results = totals(run_in(&scratch, &command).json());
            let mut games = stored_games(&scratch, folder);
            games.sort();
            (results, games)
        };
        let last = counts[counts.len() - 1];
        let whole = play(last, "whole");
        let extended: Vec<_> = counts.iter().map(|&games| play(games, "grown")).collect();
        assert_eq!(extended.last(), Some(&whole), "{more} {counts:?}");
        assert_eq!(play(last, "grown"), whole);
    }
}

#[test]
fn extended_shards_merge_into_their_earlier_merge() {
    let scratch = tempfile::tempdir().unwrap();
    for games in [6, 20] {
        for shard in 1..=2 {
            let command = format!("{MATCH} --games {games} --shard {shard}/2 --out {shard}");
            run_in(&scratch, &command).text();
        }
        let whole = totals(run_in(&scratch, &format!("{MATCH} --games {games}")).json());
        assert_eq!(totals(run_in(&scratch, "merge 1 2 --out all --json").json()), whole);
    }
}

#[test]
fn more_games_with_other_settings_change_nothing() {
    let scratch = tempfile::tempdir().unwrap();
    run_in(&scratch, &format!("{MATCH} --games 2 --out m")).text();
    let manifest = || fs::read_to_string(scratch.path().join("m/manifest.json")).unwrap();
    let before = manifest();
    run_in(&scratch, &format!("{MATCH} --games 4 --out m --margin 5")).fails(1, "margin is unset");
    assert_eq!(manifest(), before);
}

#[test]
fn extended_self_play_equals_a_run_that_was_long_from_the_start() {
    let scratch = tempfile::tempdir().unwrap();
    let play = |games, folder: &str| {
        let command = format!("selfplay --game 7x7x4 --nodes 100 --games {games} --out {folder}");
        run_in(&scratch, &command).text();
        let read = |file| fs::read_to_string(scratch.path().join(folder).join(file)).unwrap();
        (read("manifest.json"), read("journal.tsv"))
    };
    play(2, "grown");
    assert_eq!(play(5, "grown"), play(5, "whole"));
}
