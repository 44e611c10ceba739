//! `lianzhu openings`.

use lianzhu_rules::{Game, Rules, Verdict};

use super::{run, run_in};
use crate::driver;

#[test]
fn tictactoe_openings_are_draws_and_run_out() {
    let printed = run("openings --game tictactoe --stones 2 --count 99 --seed 1");
    // Of the twelve positions with two stones that differ by more than symmetry, five are drawn.
    assert_eq!(printed.text().lines().count(), 5);
    assert!(printed.stderr.contains("found only 5"), "{}", printed.stderr);
    for opening in printed.text().lines() {
        let lines =
            driver::run(format!("position startpos moves {opening}\ngo algo=alphabeta depth=9\n"));
        assert_eq!(driver::final_infos(&lines)[0].proven, Some(Verdict::Draw), "{opening}");
    }
}

#[test]
fn openings_follow_their_seed_and_feed_a_match() {
    for game in ["renju", "caro:20x12"] {
        let scratch = tempfile::tempdir().unwrap();
        let command = format!("openings --game {game} --count 3 --stones 4 --seed 2 -e nodes=2000");
        let printed = run_in(&scratch, &command);
        let rules: Rules = game.parse().unwrap();
        let stones =
            printed.text().lines().map(|line| Game::from_text(rules, line).unwrap().stone_count());
        assert_eq!(stones.collect::<Vec<_>>(), [4; 3]);
        run_in(&scratch, &format!("{command} --to offsets --out book")).text();
        assert_eq!(
            run_in(&scratch, &format!("convert book --game {game} --to moves")).text(),
            printed.text()
        );
        run_in(
            &scratch,
            &format!("match --game {game} --games 2 --openings book -e nodes=50 -e algo=random"),
        )
        .text();
    }
}

#[test]
fn a_game_that_the_first_player_always_wins_has_none() {
    run("openings --game 5x5x3 --stones 2").fails(1, "found no balanced opening of 5x5x3");
}

#[test]
fn a_book_has_every_named_opening_and_then_starts_that_are_even() {
    let scratch = tempfile::tempdir().unwrap();
    let printed = run_in(&scratch, "book --nodes 3000 --starts 4 --out work");
    let entries: Vec<&str> = printed.text().lines().collect();
    // Each named opening has an entry, and so do eight fourth moves after it.
    let starts = &entries[26 * 9..];
    let value = |entry: &str| entry.rsplit(' ').next().unwrap().parse::<i32>().unwrap();
    let imbalance = starts.iter().map(|start| value(start).abs()).sum::<i32>() / 12;
    assert_eq!(starts.len(), 12);
    assert!(imbalance < 60, "{starts:?}");
}
