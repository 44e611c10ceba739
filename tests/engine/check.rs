//! `lianzhu check`: it passes engines that behave, and names the fault of those that do not.

use lianzhu_client::{Protocol, Spec};
use lianzhu_search::ALGORITHMS;
use strum::VariantArray;

use crate::client::brain;
use crate::driver::{ENGINE, PATIENCE, lianzhu, mock};

/// The exit status and the lines.
pub fn check(spec: &Spec, seconds: u64) -> (i32, String) {
    let arguments = ["check", "-e", &spec.to_string(), "--timeout", &seconds.to_string()];
    let output = lianzhu().args(arguments).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap())
}

fn failures(spec: &Spec, seconds: u64) -> String {
    let (status, text) = check(spec, seconds);
    assert_eq!(status, 1, "{text}");
    text.lines().filter(|line| line.starts_with("FAIL")).collect::<Vec<_>>().join("\n")
}

#[test]
fn our_engine_passes_every_check_in_every_protocol() {
    for &proto in Protocol::VARIANTS {
        let (status, text) = check(&Spec { proto, ..Spec::default() }, PATIENCE.as_secs());
        assert!(status == 0 && text.ends_with(" 0 failed, 0 skipped\n"), "{text}");
        let listed =
            ALGORITHMS.iter().all(|row| text.contains(&format!("ok    algo {}\n", row.name)));
        assert_eq!(listed, proto != Protocol::Gomocup);
    }
}

#[test]
fn an_engine_with_the_core_alone_passes_and_is_sent_nothing_else() {
    let (status, text) = check(&mock("core"), PATIENCE.as_secs());
    assert!(status == 0 && text.ends_with("8 passed, 0 failed, 0 skipped\n"), "{text}");
}

#[test]
fn each_fault_fails_the_check_that_is_about_it() {
    let cases = [
        ("die", "a legal first move in tictactoe: the engine exited with status 3"),
        ("gibberish", "a legal first move in tictactoe: the engine answered 'e2e4'"),
        ("taken --after 2", "legal moves through two games: illegal move"),
        ("twice", "one bestmove for each go"),
        ("hasty", "go ponder waits for ponderhit: bestmove came before ponderhit"),
    ];
    for (fault, line) in cases {
        let failures = failures(&mock(fault), PATIENCE.as_secs());
        assert!(failures.starts_with(&format!("FAIL  {line}")), "{failures}");
    }
}

#[test]
fn an_addition_is_checked_only_as_far_as_it_is_advertised() {
    let (status, text) = check(&mock("ponder"), PATIENCE.as_secs());
    assert!(status == 0 && text.contains("ok    go ponder waits for stop"), "{text}");
    assert!(!text.contains("Opening"), "{text}");
    // It lists Swap2 alone.
    let failures = failures(&mock("stones"), PATIENCE.as_secs());
    let line = "FAIL  Opening swap2: opening rule swap2: d15 is out of turn";
    assert!(failures.starts_with(line) && failures.lines().count() == 1, "{failures}");
}

#[test]
fn a_failure_is_followed_by_the_lines_that_reproduce_it() {
    let spec = mock("taken --after 2");
    let (_, text) = check(&spec, PATIENCE.as_secs());
    let after = text.lines().skip_while(|line| !line.starts_with("FAIL")).skip(1);
    let script: Vec<&str> = after.map_while(|line| line.strip_prefix("      ")).collect();
    assert_eq!(script.last(), Some(&"< bestmove a3"), "{text}");
    let typed: Vec<&str> = script.iter().filter_map(|line| line.strip_prefix("> ")).collect();
    let mut engine = assert_cmd::Command::new("python3");
    let output = engine.args(spec.args).write_stdin(typed.join("\n")).output().unwrap();
    assert!(output.stdout.ends_with(b"bestmove a3\n"));
    assert_eq!(String::from_utf8(output.stdout).unwrap().matches("bestmove").count(), 3);
}

#[test]
fn gomocup_engines_that_keep_their_stones_or_suggest_their_moves_pass() {
    for habit in ["plain", "suggest"] {
        let (status, text) = check(&brain(habit), PATIENCE.as_secs());
        assert!(status == 0 && text.contains("ok    legal moves in unrelated positions"), "{text}");
    }
}

#[test]
fn a_gomocup_engine_may_play_only_on_20x20_and_end_its_lines_with_cr() {
    let (status, text) = check(&brain("bare"), PATIENCE.as_secs());
    assert!(status == 0 && text.contains("ok    a legal first move in gomoku:20x20"), "{text}");
}

#[test]
fn an_answer_to_an_unknown_info_key_fails_and_the_rule_is_named() {
    let expected = "FAIL  INFO is never answered: 'ERROR Unknown command: 1' came instead of a move; \
        an INFO line with an unknown key must be ignored whole";
    assert_eq!(failures(&brain("careless"), PATIENCE.as_secs()), expected);
}

#[test]
fn a_silent_or_missing_engine_fails_the_handshake_and_nothing_more_is_tried() {
    assert!(failures(&mock("mute"), 1).starts_with("FAIL  handshake: no handshake"));
    let missing = check(&"cmd=nonesuch".parse().unwrap(), 1);
    let expected = "FAIL  handshake: program 'nonesuch' not found\n0 passed, 1 failed, 0 skipped\n";
    assert_eq!(missing, (1, expected.to_owned()));
}

#[test]
fn an_engine_that_ignores_quit_fails() {
    assert!(failures(&mock("immortal"), 6).contains("FAIL  quit ends the engine"));
}

/// Our own engine is made to break one promise by editing what it is sent.
#[cfg(unix)]
#[test]
fn a_broken_promise_of_the_whole_protocol_is_found() {
    let edits = "import subprocess, sys
engine = subprocess.Popen([sys.argv[1]], stdin=subprocess.PIPE, text=True)
for line in sys.stdin:
    print(line.replace('a1 a1', 'a1'), file=engine.stdin, flush=True)
    if line == 'quit\\n':
        break
engine.communicate()";
    let args = ["-c", edits, ENGINE].map(str::to_owned).into();
    let spec = Spec { cmd: Some("python3".to_owned()), args, ..Spec::default() };
    let failures = failures(&spec, PATIENCE.as_secs());
    assert!(failures.contains("FAIL  no move after a refused position"), "{failures}");
}
