//! `lianzhu export`, as NumPy reads it.

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use super::self_play::{SAMPLES, path};
use super::{complaint, output};
use crate::driver::PATIENCE;

const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples");

/// What Python prints. `scripts/test` provides one that has NumPy.
fn python(arguments: &[&str]) -> String {
    let mut python = assert_cmd::Command::new("python3");
    let assert = python.arg("-B").args(arguments).current_dir(EXAMPLES).timeout(PATIENCE).assert();
    String::from_utf8(assert.success().get_output().stdout.clone()).unwrap()
}

/// Runs Python statements with the example's arrays in `a`.
fn with_arrays(folder: &str, statements: &str) -> String {
    let start = "import arrays, pathlib, sys; a = arrays.load(pathlib.Path(sys.argv[1]))";
    python(&["-c", &format!("{start}\n{statements}"), folder])
}

/// A self-play folder with these lines for its journal.
fn games(folder: &TempDir, name: &str, game: &str, journal: &str) -> String {
    let games = path(folder, name);
    let manifest = fs::read_to_string(format!("{SAMPLES}/export-1/games/manifest.json")).unwrap();
    fs::create_dir(&games).unwrap();
    fs::write(format!("{games}/manifest.json"), manifest.replace("4x3x3", game)).unwrap();
    fs::write(format!("{games}/journal.tsv"), journal).unwrap();
    games
}

#[test]
fn numpy_finds_the_documented_arrays_in_an_export_and_in_the_sample_of_version_1() {
    let folder = TempDir::new().unwrap();
    let out = path(&folder, "arrays");
    let said = output(&["export", &format!("{SAMPLES}/export-1/games"), "--out", &out]);
    assert_eq!(said, format!("{out}: 4 positions of 2 games\n"));

    let games = format!("{SAMPLES}/export-1/games");
    let twice = output(&["export", &games, &games, "--out", &path(&folder, "twice")]);
    assert!(twice.ends_with(": 4 positions of 2 games\n"), "{twice}");

    let show = "for n in sorted(a): print(n, a[n].dtype, a[n].shape, \
                *(f'{x:.2g}' for x in a[n][-4 if a[n].ndim == 1 else -1:].astype(float).flat))";
    let expected = "\
        best int16 (4,) 5 5 9 10\n\
        board int8 (4, 3, 4) 0 0 0 1 0 0 0 0 -1 -1 0 0\n\
        game uint32 (4,) 0 1 1 1\n\
        legal bool (4, 3, 4) 1 1 1 0 1 1 1 1 0 0 1 1\n\
        played int16 (4,) 5 3 9 10\n\
        proven bool (4,) 0 0 1 1\n\
        side uint8 (4,) 0 1 0 1\n\
        target float32 (4,) 0.5 0.27 1 0\n\
        value float32 (4,) 0.5 0.27 1 0\n";
    assert_eq!(with_arrays(&out, show), expected);
    assert_eq!(with_arrays(&format!("{SAMPLES}/export-1/arrays"), show), expected);
    assert_eq!(
        python(&["arrays.py", &out, "3"]),
        "4 of 4 positions to train on; a batch is (256, 3, 3, 4)\n\
         . . . O\n. . . .\nX X . .\nO to move: best c1, target 0.00\n"
    );
}

#[test]
fn a_foul_is_not_legal_for_black_a_pass_is_minus_one_and_a_target_looks_ahead() {
    let folder = TempDir::new().unwrap();
    let renju = games(&folder, "renju", "renju", "0\th8 a1 i8 a3 j9 a5 j10 a7 | pass:0 j8:l4\n");
    let out = path(&folder, "arrays");
    output(&["export", &renju, "--out", &out]);
    let show = "print(a['legal'].sum((1, 2)), a['legal'][:, 7, 9], a['best'], a['target'])";
    assert_eq!(with_arrays(&out, show), "[216 217] [False  True] [ -1 114] [0.85 0.  ]\n");
}

#[test]
fn real_self_play_gives_rows_that_follow_from_each_other() {
    let folder = TempDir::new().unwrap();
    let [first, second, out] = ["1", "2", "arrays"].map(|name| path(&folder, name));
    for (shard, games) in [("1/2", &first), ("2/2", &second)] {
        let settings = ["--game", "gomoku:9x7", "--games", "6", "--nodes", "200", "--shard", shard];
        output(&[&["selfplay", "--out", games], &settings[..]].concat());
    }
    output(&["export", &first, &second, "--out", &out]);
    let replay = "\
        for i in range(len(a['game']) - 1):\n\
        \x20   after = a['board'][i].copy()\n\
        \x20   after.flat[a['played'][i]] = 1\n\
        \x20   assert a['legal'][i].flat[a['best'][i]]\n\
        \x20   assert (a['board'][i + 1] == -after).all() or a['game'][i + 1] == a['game'][i] + 1\n\
        print(a['game'][-1], a['board'].shape[1:], len(a['game']) > 12)";
    assert_eq!(with_arrays(&out, replay), "5 (7, 9) True\n");
}

#[test]
fn what_cannot_be_exported_is_refused_with_its_cause_and_nothing_is_written() {
    let folder = TempDir::new().unwrap();
    let small = games(&folder, "small", "gomoku:9x9", "0\t| e5:0\n");
    let large = games(&folder, "large", "gomoku", "0\t| h8:0\n");
    let renju = games(&folder, "renju", "renju", "0\t| h8:0\n");
    let empty = games(&folder, "empty", "gomoku", "");
    let damaged = games(&folder, "damaged", "gomoku:9x9", "7\t| o15:0:e5\n");
    let out = path(&folder, "arrays");
    for (folders, cause) in [
        (vec![&small, &large], "export the gomoku:9x9 and the gomoku games separately"),
        (vec![&large, &renju], "holds renju games"),
        (vec![&empty], "no positions to export"),
        (vec![&damaged], "game 7: o15"),
    ] {
        let mut arguments = vec!["export", "--out", &out];
        arguments.extend(folders.into_iter().map(String::as_str));
        let said = complaint(&arguments);
        assert!(said.contains(cause) && !Path::new(&out).exists(), "{said}");
    }
    assert!(complaint(&["export", &small, "--out", &small]).contains("the folder is not empty"));
    assert_eq!(fs::read_dir(&small).unwrap().count(), 2);
}
