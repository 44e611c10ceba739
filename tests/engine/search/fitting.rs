//! `lianzhu train` on threads, after an interruption, and in other shapes.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};

use lianzhu_search::network::{Network, Shape};
use lianzhu_train::{Data, Fit, fit_network, random_network};
use tempfile::TempDir;

use super::self_play::{SAMPLES, path};
use super::{complaint, output};

fn play(out: &str, game: &str, games: &str) {
    let settings = ["--nodes", "30", "--openings", "tournament"];
    output(
        &[&["selfplay", "--game", game, "--games", games, "--out", out], &settings[..]].concat(),
    );
}

#[test]
fn any_number_of_threads_fits_the_same_bytes() {
    let folder = TempDir::new().unwrap();
    let [small, large] = ["small", "large"].map(|name| path(&folder, name));
    // Enough for several chunks in a batch, on boards of two sizes.
    play(&small, "gomoku:7x7", "1000");
    play(&large, "gomoku:9x9", "40");
    for evaluator in [&["--eval", "pattern"][..], &["--eval", "network", "--shape", "32+2x2"]] {
        let [one, three] = ["1", "3"].map(|threads| {
            let out = path(&folder, threads);
            let train =
                ["train", &small, &large, "--epochs", "1", "--threads", threads, "--out", &out];
            let said = output(&[&train, evaluator].concat());
            let positions: usize = said.split_whitespace().nth(1).unwrap().parse().unwrap();
            assert!(positions > 35_000, "{said}");
            fs::read(out).unwrap()
        });
        assert!(one == three, "{evaluator:?}");
    }
    assert!(!fs::exists(path(&folder, "1.checkpoint")).unwrap());
}

#[test]
fn an_interrupted_fit_goes_on_to_the_same_bytes() {
    let folder = TempDir::new().unwrap();
    let data = Data::read(&[format!("{SAMPLES}/learn-1/games-1").into()], None).unwrap();
    let start = random_network(data.rules().unwrap(), Shape::PLAIN, 1);
    let run = |fit: &Fit| {
        let mut epochs = Vec::new();
        let network = fit_network(&data, &start, fit, |epoch| epochs.push(epoch.number)).unwrap();
        (network.checksum(), epochs)
    };
    let mut fit = Fit {
        epochs: 4,
        seed: 1,
        pace: 1.0,
        lambda: lianzhu_train::LAMBDA,
        threads: 1,
        checkpoint: None,
    };
    let (whole, _) = run(&fit);

    fit.checkpoint = Some(folder.path().join("checkpoint"));
    let stopped = || fit_network(&data, &start, &fit, |epoch| assert!(epoch.number < 3, "stop"));
    assert!(catch_unwind(AssertUnwindSafe(stopped)).is_err());
    assert_eq!(run(&fit), (whole, vec![3, 4]));
    // Neither a damaged file nor what another fit left is taken for this one's state.
    let mut bytes = fs::read(folder.path().join("checkpoint")).unwrap();
    let middle = bytes.len() / 2;
    bytes[middle] ^= 1;
    fs::write(folder.path().join("checkpoint"), bytes).unwrap();
    assert_eq!(run(&fit), (whole, vec![1, 2, 3, 4]));
    assert_eq!(run(&Fit { seed: 2, ..fit }).1, [1, 2, 3, 4]);
}

#[test]
fn a_game_in_two_folders_is_fitted_once() {
    let folder = TempDir::new().unwrap();
    let (games, out) = (format!("{SAMPLES}/learn-1/games-1"), path(&folder, "out"));
    let [once, twice] = [&[&*games][..], &[&games, &games]].map(|folders| {
        let said = output(&[&["train", "--epochs", "1", "--out", &out], folders].concat());
        (said, fs::read(&out).unwrap())
    });
    assert!(once == twice, "{} and {}", once.0, twice.0);
}

#[test]
fn weights_replace_neither_a_folder_nor_its_games() {
    let folder = TempDir::new().unwrap();
    let games = path(&folder, "games");
    play(&games, "gomoku:7x7", "20");
    let train = |out: &str| complaint(&["train", &games, "--out", out]);
    assert!(train(&games).contains("this is a folder"));
    for name in ["journal.tsv", "manifest.json"] {
        assert!(train(&format!("{games}/{name}")).contains("results or settings"));
    }
    output(&["train", &games, "--epochs", "1", "--out", &format!("{games}/weights")]);
}

#[test]
fn lambda_changes_the_fit_and_must_be_a_share() {
    let folder = TempDir::new().unwrap();
    let (games, out) = (format!("{SAMPLES}/learn-1/games-1"), path(&folder, "out"));
    let train = |lambda| ["train", &games, "--epochs", "1", "--lambda", lambda, "--out", &out];
    let [low, high] = ["0", "1"].map(|lambda| {
        output(&train(lambda));
        fs::read(&out).unwrap()
    });
    assert!(low != high);
    for lambda in ["1.5", "NaN"] {
        assert!(complaint(&train(lambda)).contains("is not from 0 to 1"));
    }
}

#[test]
fn a_network_takes_a_new_shape_and_then_keeps_it() {
    let folder = TempDir::new().unwrap();
    let games = format!("{SAMPLES}/learn-1/games-1");
    let [grown, kept] = ["grown", "kept"].map(|name| path(&folder, name));
    let train = |from: &str, out: &str, more: &[&str]| {
        output(
            &[&["train", &games, "--eval", "network", "--from", from, "--out", out], more].concat(),
        );
        Network::from_bytes(&fs::read(out).unwrap()).unwrap().shape().to_string()
    };
    let first = format!("{SAMPLES}/learn-1/generation-1.network");
    assert_eq!(train(&first, &grown, &["--shape", "32+lines"]), "32+lines");
    assert_eq!(train(&grown, &kept, &[]), "32+lines");
    assert!(
        complaint(&["train", &games, "--shape", "64", "--out", &kept]).contains("--eval network")
    );
}

#[test]
fn a_folder_remembers_where_its_games_start() {
    let folder = TempDir::new().unwrap();
    let out = path(&folder, "games");
    play(&out, "gomoku", "2");
    let said = complaint(&["selfplay", "--games", "2", "--nodes", "30", "--out", &out]);
    assert!(said.contains("openings is 'tournament' there"), "{said}");
}

#[test]
fn a_stored_network_of_version_two_gives_the_same_value() {
    let script = format!(
        "setoption name EvalFile value {SAMPLES}/network-2\nposition startpos moves b2 b1\neval\n"
    );
    let lines = crate::driver::run(script);
    let words: Vec<_> = lines.last().unwrap().split_whitespace().collect();
    assert_eq!(words, ["network", "X", "277", "O", "-277"]);
}
