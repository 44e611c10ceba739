//! `lianzhu selfplay` and `lianzhu train`.

use std::collections::BTreeSet;
use std::fs;

use tempfile::TempDir;

use super::{complaint, output};

/// Files as the first release wrote them. Every later one must read them.
pub const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/engine/search/samples");

pub fn path(folder: &TempDir, name: &str) -> String {
    folder.path().join(name).display().to_string()
}

fn play(out: &str, more: &[&str]) -> String {
    output(
        &[
            &["selfplay", "--game", "gomoku:9x9", "--games", "24", "--nodes", "200", "--out", out],
            more,
        ]
        .concat(),
    )
}

fn games(folder: &str) -> BTreeSet<String> {
    fs::read_to_string(format!("{folder}/journal.tsv"))
        .unwrap()
        .lines()
        .map(str::to_owned)
        .collect()
}

#[test]
fn the_games_are_the_same_in_shards_on_threads_and_after_an_interruption() {
    let folder = TempDir::new().unwrap();
    let [whole, first, second, merged] =
        ["whole", "1", "2", "merged"].map(|name| path(&folder, name));
    play(&whole, &[]);
    play(&first, &["--shard", "1/2", "--concurrency", "3"]);
    play(&second, &["--shard", "2/2"]);
    let journal = format!("{second}/journal.tsv");
    let text = fs::read(&journal).unwrap();
    fs::write(&journal, &text[..text.len() / 2]).unwrap();
    assert!(play(&second, &["--shard", "2/2"]).starts_with("12 games"));
    output(&["merge", &first, &second, "--out", &merged]);
    assert_eq!((games(&merged), games(&whole).len()), (games(&whole), 24));
    assert!(
        complaint(&["selfplay", "--game", "gomoku:9x9", "--games", "24", "--out", &whole])
            .contains("nodes")
    );
}

#[test]
fn fitted_weights_play_the_next_round() {
    let folder = TempDir::new().unwrap();
    let [first, second, patterns, network] =
        ["1", "2", "a.pattern", "a.network"].map(|name| path(&folder, name));
    play(&first, &["--untrained"]);
    output(&["train", &first, "--out", &patterns]);
    output(&["train", &first, "--eval", "network", "--epochs", "1", "--out", &network]);
    play(&second, &["--patterns", &patterns, "--network", &network]);
    assert!(games(&first).is_disjoint(&games(&second)));
    assert!(
        complaint(&["selfplay", "--network", &patterns, "--out", &path(&folder, "3")])
            .contains("not a file of network weights")
    );
    assert!(
        complaint(&[
            "selfplay",
            "--game",
            "renju",
            "--network",
            &network,
            "--out",
            &path(&folder, "3")
        ])
        .contains("not for renju")
    );
}

#[test]
fn stored_games_and_weights_of_version_one_are_read_whole() {
    let folder = TempDir::new().unwrap();
    let sample = |name: &str| format!("{SAMPLES}/{name}");
    let text = output(&[
        "train",
        &sample("learn-1/games-1"),
        "--eval",
        "network",
        "--from",
        &sample("learn-1/generation-1.network"),
        "--out",
        &path(&folder, "out"),
    ]);
    assert!(text.contains("73 positions of 20 games"), "{text}");
    output(&[
        "selfplay",
        "--game",
        "tictactoe",
        "--games",
        "1",
        "--patterns",
        &sample("pattern-1"),
        "--out",
        &path(&folder, "games"),
    ]);
    // The numbering of the network's words is part of its format: another would change this value.
    let lines = crate::driver::run(format!(
        "setoption name EvalFile value {}\nposition startpos moves b2 b1\neval\n",
        sample("learn-1/generation-1.network")
    ));
    assert_eq!(
        lines.last().unwrap().split_whitespace().collect::<Vec<_>>(),
        ["network", "X", "7", "O", "-7"]
    );
}

#[test]
fn damaged_mixed_or_too_little_data_is_refused_with_the_cause() {
    let folder = TempDir::new().unwrap();
    let [data, out] = ["data", "out"].map(|name| path(&folder, name));
    play(&data, &[]);
    assert!(
        complaint(&["train", &data, &format!("{SAMPLES}/learn-1/games-1"), "--out", &out])
            .contains("holds tictactoe games")
    );
    for (journal, cause) in [
        ("7\te5 | e5:12\n", "game 7: e5 is already taken"),
        ("7\te5 | e6:oops\n", "'e6:oops'"),
        ("7\te5 | e6:12\n", "too few"),
    ] {
        fs::write(format!("{data}/journal.tsv"), journal).unwrap();
        let said = complaint(&["train", &data, "--out", &out]);
        assert!(said.contains(cause), "{said}");
    }
    assert!(!fs::exists(&out).unwrap());
}
