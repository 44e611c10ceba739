//! Replays the commands of docs/tutorial.md.

use super::manual::{blocks, fits, replay};
use crate::driver::lianzhu;

const TUTORIAL: &str = include_str!("../../../docs/tutorial.md");

/// Columns are as wide as their contents, which the page leaves out.
fn unaligned(line: &str) -> String {
    line.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn the_engine_answers_as_the_tutorial_says() {
    let sessions = blocks(TUTORIAL, "session");
    assert!(sessions.len() >= 3);
    sessions.into_iter().for_each(replay);
}

#[test]
fn each_command_of_the_tutorial_prints_the_lines_shown_under_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut printed = Vec::new().into_iter();
    let lines: Vec<_> = blocks(TUTORIAL, "console").into_iter().flat_map(str::lines).collect();
    assert!(lines.len() >= 10);
    for line in lines {
        if let Some(arguments) = line.strip_prefix("$ lianzhu ") {
            let mut command = lianzhu();
            command.args(shlex::split(arguments).unwrap()).current_dir(folder.path());
            let output = command.assert().success().get_output().stdout.clone();
            let text = String::from_utf8(output).unwrap();
            printed = text.lines().map(unaligned).collect::<Vec<_>>().into_iter();
        } else {
            let left = printed.clone();
            assert!(
                printed.any(|found| fits(&found, &unaligned(line))),
                "no '{line}' in {left:#?}"
            );
        }
    }
}
