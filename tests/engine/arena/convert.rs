//! `lianzhu convert`. The readers themselves are tested in their own crate.

use std::fs;

use super::run_in;
use crate::driver::lianzhu;

#[test]
fn a_game_survives_a_trip_through_every_format_whatever_the_files_are_called() {
    let scratch = tempfile::tempdir().unwrap();
    fs::write(scratch.path().join("a.sgf"), "1. H8 I9 2. T20").unwrap();
    run_in(&scratch, "convert a.sgf --game renju:20x20 --to psq --out b.txt").text();
    run_in(&scratch, "convert b.txt --to sgf --out c.psq").text();
    assert!(
        run_in(&scratch, "convert c.psq --to sgf")
            .text()
            .ends_with("SZ[20]RU[renju];B[hm];W[il];B[ta])\n")
    );
    assert_eq!(run_in(&scratch, "convert c.psq --to moves").text(), "h8 i9 t20\n");
    run_in(&scratch, "convert a.sgf --to sgf")
        .fails(1, "a.sgf: line 1: move 3: t20 is off the 15x15 board");
}

#[test]
fn stdin_is_read_and_warnings_stay_off_stdout() {
    let assert = lianzhu()
        .args(["convert", "-", "--to", "moves"])
        .write_stdin("(;B[hh](;W[ig])(;W[hh]))")
        .assert();
    let stderr = assert.success().stdout("h8 i9\n").get_output().stderr.clone();
    assert!(String::from_utf8(stderr).unwrap().contains("dropped a variation"));
}

#[test]
fn one_game_of_several_is_picked_but_never_written_over_the_rest() {
    let scratch = tempfile::tempdir().unwrap();
    fs::write(scratch.path().join("two"), "h8 i9\nh8 h9").unwrap();
    run_in(&scratch, "convert two --to psq").fails(1, "choose one with --index");
    assert_eq!(run_in(&scratch, "convert two --to moves --index 2").text(), "h8 h9\n");
    run_in(&scratch, "convert two --to moves --index 3").fails(1, "two has no game 3");
    run_in(&scratch, "convert two --to moves --index 2 --out ./two")
        .fails(2, "would replace the file");
    run_in(&scratch, "convert missing --to sgf").fails(1, "missing: ");
    run_in(&scratch, "convert two --to pgn").fails(2, "expected one of moves, sgf, psq");
}

/// A folder that holds one of the reader's samples.
fn with_sample(name: &str) -> tempfile::TempDir {
    let scratch = tempfile::tempdir().unwrap();
    let samples = concat!(env!("CARGO_MANIFEST_DIR"), "/records/tests/samples");
    fs::write(scratch.path().join(name), fs::read(format!("{samples}/{name}")).unwrap()).unwrap();
    scratch
}

#[test]
fn guessed_text_is_flagged_and_never_written_over_its_source() {
    let scratch = with_sample("big5.sgf");
    run_in(&scratch, "convert big5.sgf --to moves").fails(0, "guessed that the text is in Big5");
    run_in(&scratch, "convert big5.sgf --to sgf --out big5.sgf").fails(1, "--encoding");
    run_in(&scratch, "convert big5.sgf --to sgf --encoding klingon").fails(2, "such as utf-8");
    let chosen = run_in(&scratch, "convert big5.sgf --to sgf --encoding big5 --out big5.sgf");
    assert_eq!((chosen.text(), chosen.stderr.as_str()), ("", ""));
    assert!(fs::read_to_string(scratch.path().join("big5.sgf")).unwrap().contains("C[進攻成功]"));
}

#[test]
fn a_file_that_would_read_back_as_another_game_gets_a_warning() {
    let scratch = with_sample("renju-17.sgf");
    let printed = run_in(&scratch, "convert renju-17.sgf --to moves --out g.txt");
    printed.fails(0, "moves cannot hold the size: read it back with --game renju:17x17");
    printed.fails(0, "moves cannot hold the rule");
    assert_eq!(fs::read_to_string(scratch.path().join("g.txt")).unwrap(), "h8 i9 i7 g9 j7 g8\n");
}

#[test]
fn a_file_is_never_replaced_by_a_part_of_itself() {
    let scratch = tempfile::tempdir().unwrap();
    for (text, format, cause) in [
        ("(;B[hh]C[mine])", "psq", "psq cannot hold the comments"),
        ("(;B[hh](;W[ig])(;W[aa]))", "moves", "moves cannot hold the variations"),
        ("(;B[hh](;W[ig])(;W[hh]))", "sgf", "the part that could be read"),
    ] {
        fs::write(scratch.path().join("in"), text).unwrap();
        run_in(&scratch, &format!("convert in --to {format} --out ./in")).fails(1, cause);
        assert_eq!(fs::read_to_string(scratch.path().join("in")).unwrap(), text);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn redirected_files_are_not_replaced() {
    let scratch = with_sample("big5.sgf");
    assert!(!converts_within("-f unlimited", &scratch, "- --to sgf --out big5.sgf <big5.sgf"));
    fs::write(scratch.path().join("log"), "a1\n").unwrap();
    assert!(converts_within(
        "-f unlimited",
        &scratch,
        "big5.sgf --to moves --out /dev/stdout >>log"
    ));
    assert_eq!(fs::read_to_string(scratch.path().join("log")).unwrap(), "a1\nh8 i9 i7 g9 j7 g8\n");
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link_whether_or_not_its_target_exists() {
    let scratch = with_sample("resign.sgf");
    fs::create_dir(scratch.path().join("folder")).unwrap();
    std::os::unix::fs::symlink("../target", scratch.path().join("folder/link")).unwrap();
    for (format, start) in [("moves", "h8 i9"), ("psq", "Piskvorky")] {
        run_in(&scratch, &format!("convert resign.sgf --to {format} --out folder/link")).text();
        assert!(scratch.path().join("folder/link").is_symlink());
        assert!(fs::read_to_string(scratch.path().join("target")).unwrap().starts_with(start));
    }
}

#[test]
fn a_read_only_file_is_named_and_kept() {
    let scratch = with_sample("resign.sgf");
    let path = scratch.path().join("resign.sgf");
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    run_in(&scratch, "convert resign.sgf --to moves --out resign.sgf")
        .fails(1, "cannot write resign.sgf: the file is read-only");
    assert!(fs::read_to_string(path).unwrap().contains("B[resign]"));
}

/// Runs `lianzhu convert` under a shell's `ulimit`, and says whether it succeeded.
#[cfg(target_os = "linux")]
fn converts_within(limit: &str, scratch: &tempfile::TempDir, arguments: &str) -> bool {
    let script = format!("ulimit {limit} && exec \"$0\" convert {arguments}");
    let mut shell = std::process::Command::new("sh");
    shell.current_dir(scratch).args(["-c", &script, crate::driver::ENGINE]);
    shell.output().unwrap().status.success()
}

#[cfg(target_os = "linux")]
#[test]
fn a_save_that_is_killed_leaves_nothing_behind() {
    let scratch = tempfile::tempdir().unwrap();
    fs::write(scratch.path().join("in"), "h8 i9\n".repeat(2000)).unwrap();
    assert!(!converts_within("-f 8", &scratch, "in --to sgf --out out"));
    assert_eq!(scratch.path().read_dir().unwrap().count(), 1);
    run_in(&scratch, "convert in --to sgf --out out").text();
    assert_eq!(scratch.path().read_dir().unwrap().count(), 2);
}

#[cfg(target_os = "linux")]
#[test]
fn many_games_or_a_million_nodes_convert_in_100_mib() {
    let scratch = tempfile::tempdir().unwrap();
    let list = "h8 i9 i7 g9 j7 g8 k7 l7 h7 g7\n".repeat(87_000);
    // Three moves deep, each with a hundred choices in four rows of its own.
    let tree =
        [('B', 8), ('W', 4), ('B', 0)].into_iter().fold(String::new(), |below, (colour, top)| {
            let point = |at: u8| [b'a' + at % 25, b'a' + top + at / 25].map(char::from);
            (0..100).map(point).map(|[x, y]| format!("(;{colour}[{x}{y}]{below})")).collect()
        });
    for (text, moves) in [(list, 870_000), (format!("(;SZ[25]{tree})"), 1_010_100)] {
        fs::write(scratch.path().join("in"), text).unwrap();
        assert!(converts_within("-d 102400", &scratch, "in --to sgf --out out"));
        let written = fs::read_to_string(scratch.path().join("out")).unwrap();
        assert_eq!(written.matches(";B[").count() + written.matches(";W[").count(), moves);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn control_characters_reach_a_file_but_not_a_terminal() {
    let scratch = with_sample("escape.sgf");
    assert!(run_in(&scratch, "convert escape.sgf --to sgf").text().contains("PB[\x1B[31mred]"));
    for format in ["sgf", "psq"] {
        let mut python = std::process::Command::new("python3");
        python.current_dir(&scratch).args(["-c", "import pty, sys; pty.spawn(sys.argv[1:])"]);
        python.args([crate::driver::ENGINE, "convert", "escape.sgf", "--to", format]);
        let shown = String::from_utf8(python.output().unwrap().stdout).unwrap();
        assert!(shown.contains("[31mred") && !shown.contains('\x1B'), "{shown:?}");
    }
}

#[test]
fn a_wrong_argument_is_quoted_without_its_control_characters() {
    let mut command = lianzhu();
    command.env("CLICOLOR_FORCE", "1").args(["convert", "-", "--to", "\x1B[2J\x07"]);
    let stderr = command.assert().code(2).get_output().stderr.clone();
    assert!(!stderr.contains(&0x1B) && !stderr.contains(&0x07) && stderr.starts_with(b"error"));
}
