//! `lianzhu tune`.

use std::fs;

use super::{run, run_in};
use crate::driver::mock;

const TUNE: &str = "tune -e algo=mcts --option Iters=12,1,400,8 --iterations 8 --pairs 30 --rate 0.1 --out run --json";
/// A folder of version 1, stopped after five iterations of [`TUNE`].
const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/engine/arena/tune-version-1");

#[test]
fn more_iterations_are_found_to_be_stronger_even_across_an_interruption() {
    let folder = tempfile::tempdir().unwrap();
    let whole = run_in(&folder, TUNE).json();
    assert!(whole["options"][0]["value"].as_f64().unwrap() > 20.0, "{whole}");

    let journal = folder.path().join("run/journal.tsv");
    let first: String =
        fs::read_to_string(&journal).unwrap().split_inclusive('\n').take(5).collect();
    fs::write(&journal, first + "6\t-").unwrap();
    assert_eq!(run_in(&folder, &format!("{TUNE} --concurrency 2")).json(), whole);
    run_in(&folder, &format!("{TUNE} --seed 2")).fails(1, "seed is '1' there");
}

#[test]
fn games_that_are_all_adjudicated_as_draws_move_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let printed = run_in(&folder, &format!("{TUNE} --max-moves 4"));
    assert_eq!(printed.json()["options"][0]["value"], 12.0);
    run_in(&folder, TUNE).fails(1, "max moves is '4' there");
}

#[test]
fn a_folder_of_version_one_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("run")).unwrap();
    for name in ["manifest.json", "journal.tsv"] {
        fs::copy(format!("{SAMPLE}/{name}"), folder.path().join("run").join(name)).unwrap();
    }
    assert_eq!(run_in(&folder, TUNE).json()["iterations"], 8);
    let read = |path: String| fs::read_to_string(path + "/journal.tsv").unwrap();
    assert!(
        read(folder.path().join("run").display().to_string()).starts_with(&read(SAMPLE.to_owned()))
    );
}

#[test]
fn a_name_alone_takes_the_range_that_the_engine_lists() {
    let printed =
        run("tune -e 'algo=mcts iters=5' --option 'thre*' --iterations 1 --pairs 1 --out run");
    let rows: Vec<Vec<&str>> =
        printed.text().lines().map(|row| row.split_whitespace().collect()).collect();
    assert_eq!((rows.len(), &rows[2][..2]), (3, &["Threads", "1"][..]));
}

#[test]
fn a_name_alone_starts_from_its_value_in_the_spec() {
    let engine = "-e 'nodes=20 option.level=7'";
    let printed = run(&format!("tune {engine} --option Level --iterations 1 --out run --json"));
    assert_eq!(printed.json()["options"][0]["start"], 7);
}

#[test]
fn an_option_that_cannot_be_tuned_is_refused_and_leaves_no_folder() {
    let folder = tempfile::tempdir().unwrap();
    for (option, status, cause) in [
        ("Algo", 1, "no whole-number option 'Algo'"),
        ("Nonesuch=1,0,9", 1, "Nonesuch"),
        ("Level", 1, "from 0 between 1 and 10: give Level=START,MIN,MAX"),
        ("Threads=2,1,999", 1, "takes Threads from 1 to 256, not from 1 to 999"),
        ("Depth=2,1,9", 1, "depth= in the SPEC overrides it"),
        ("Iters=5,9,1", 2, "from 5 between 9 and 1"),
        ("Iters=5,1", 2, "NAME=START,MIN,MAX"),
        ("Iters=5,1,9,0", 2, "step"),
        ("Iters=5,1,9,8.5", 2, "at most its range, 8"),
    ] {
        run_in(&folder, &format!("tune -e 'algo=mcts depth=3' --option {option} --out run"))
            .fails(status, cause);
    }
    assert!(!folder.path().join("run").exists());
}

#[test]
fn an_engine_that_forfeits_every_game_is_not_tuned() {
    let engine = mock("offboard");
    run(&format!("tune -e '{engine}' --option Margin=5,1,9 --pairs 1 --out run"))
        .fails(1, "forfeited every game of iteration 1");
}
