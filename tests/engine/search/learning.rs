//! `lianzhu learn`.

use std::collections::HashSet;
use std::fs;

use lianzhu_rules::{Game, Outcome, Rules, Side};
use tempfile::TempDir;

use super::self_play::{SAMPLES, path};
use super::{complaint, output};
use crate::driver::{Session, best_moves};

fn learn(out: &str, generations: &str, more: &[&str]) -> String {
    output(
        &[
            &[
                "learn",
                "--games",
                "300",
                "--gate-games",
                "10",
                "--gate-nodes",
                "20",
                "--generations",
                generations,
                "--out",
                out,
            ],
            more,
        ]
        .concat(),
    )
}

/// The tic-tac-toe positions in which `puct` has been beaten, on either side, over every line of play.
fn defeats(network: &str, iterations: u32) -> usize {
    let mut engine = Session::start();
    engine.send(&format!("setoption name EvalFile value {network}"));
    let (mut waiting, mut seen, mut defeats) =
        (Side::BOTH.map(|side| (Game::new(Rules::TICTACTOE), side)).to_vec(), HashSet::new(), 0);
    while let Some((game, side)) = waiting.pop() {
        if !seen.insert((
            game.fen(),
            game.moves().iter().rev().take(2).copied().collect::<Vec<_>>(),
            side,
        )) {
            continue;
        }
        defeats += usize::from(game.outcome() == Some(Outcome::Win(!side)));
        let mut moves: Vec<_> = game.legal_points().into_iter().map(Into::into).collect();
        if game.to_move() == side && !game.is_over() {
            let played: Vec<String> = game.moves().iter().map(ToString::to_string).collect();
            engine.send(&format!(
                "position startpos moves {}\ngo algo=puct iters={iterations} seed=1",
                played.join(" ")
            ));
            moves = vec![best_moves(&engine.until("bestmove"))[0].parse().unwrap()];
        }
        for next in moves {
            let mut game = game.clone();
            game.play(next).unwrap();
            waiting.push((game, side));
        }
    }
    defeats
}

#[test]
fn tictactoe_is_learned_from_random_weights() {
    let folder = TempDir::new().unwrap();
    let out = path(&folder, "run");
    learn(&out, "3", &[]);
    let [random, learned] = ["generation-0", "best"].map(|name| format!("{out}/{name}.network"));
    assert_eq!(defeats(&learned, 50), 0);
    // With one iteration the policy plays alone, so the search cannot hide what it does not know.
    assert!(defeats(&learned, 1) < defeats(&random, 1));
}

#[test]
fn the_shipped_network_cannot_be_beaten_at_tictactoe() {
    assert_eq!(defeats("<empty>", 50), 0);
}

#[test]
fn a_run_that_was_cut_short_ends_as_a_whole_one_does() {
    let folder = TempDir::new().unwrap();
    let [whole, cut] = ["whole", "cut"].map(|name| path(&folder, name));
    let curve = learn(&whole, "2", &[]);
    learn(&cut, "2", &[]);
    // As if killed in the second generation's self-play, and with its fit and gate on disk too.
    for (file, kept) in [("journal.tsv", 1), ("games-2/journal.tsv", 100)] {
        let text = fs::read_to_string(format!("{cut}/{file}")).unwrap();
        fs::write(
            format!("{cut}/{file}"),
            text.split_inclusive('\n').take(kept).collect::<String>() + "2\t{\"gen",
        )
        .unwrap();
    }
    assert_eq!(learn(&cut, "2", &["--concurrency", "2"]).replace(&cut, &whole), curve);
    let best = |folder: &str| fs::read(format!("{folder}/best.network")).unwrap();
    assert_eq!(best(&cut), best(&whole));
    assert!(complaint(&["learn", "--game", "4x4x3", "--out", &cut]).contains("game"));
}

#[test]
fn saved_games_and_other_folders_join_the_data() {
    let folder = TempDir::new().unwrap();
    let saved = path(&folder, "saved.txt");
    fs::write(&saved, "b2 a1 c3 a3 a2\nb1 b2 a1\n").unwrap();
    let positions = |name, more: &[&str]| -> usize {
        let curve = learn(&path(&folder, name), "1", more);
        curve.lines().nth(1).unwrap().split_whitespace().nth(1).unwrap().parse().unwrap()
    };
    let more =
        positions("more", &["--add", &saved, "--data", &format!("{SAMPLES}/learn-1/games-1")]);
    assert_eq!(more, positions("plain", &[]) + 8 + 73);
    assert!(
        complaint(&[
            "learn",
            "--add",
            &path(&folder, "missing.sgf"),
            "--out",
            &path(&folder, "none")
        ])
        .contains("missing.sgf")
    );
}

#[test]
fn a_run_of_version_one_goes_on() {
    let folder = TempDir::new().unwrap();
    for name in [
        "manifest.json",
        "journal.tsv",
        "generation-1.network",
        "games-1/manifest.json",
        "games-1/journal.tsv",
    ] {
        fs::create_dir_all(folder.path().join("games-1")).unwrap();
        fs::copy(format!("{SAMPLES}/learn-1/{name}"), folder.path().join(name)).unwrap();
    }
    let curve = output(&[
        "learn",
        "--games",
        "20",
        "--gate-games",
        "2",
        "--generations",
        "2",
        "--out",
        &path(&folder, ""),
    ]);
    assert_eq!(curve.lines().count(), 4, "{curve}");
}
