//! Replays the examples of protocol.md, and holds its tables against the handshake.

use lianzhu_client::{Client, Spec};
use lianzhu_protocol::Key;
use strum::VariantArray;

use crate::driver::{Session, launch};

const MANUAL: &str = include_str!("../../../protocol.md");

/// The text of a page's code blocks of one kind.
pub fn blocks<'a>(page: &'a str, kind: &str) -> Vec<&'a str> {
    let opening = format!("```{kind}\n");
    page.split(&opening).skip(1).map(|block| block.split("```").next().unwrap()).collect()
}

/// Whether a line fits a pattern in which `...` stands for any text.
pub fn fits(line: &str, pattern: &str) -> bool {
    match pattern.split_once("...") {
        None => line == pattern,
        Some((start, later)) => line.strip_prefix(start).is_some_and(|rest| {
            (0..=rest.len()).any(|at| rest.get(at..).is_some_and(|tail| fits(tail, later)))
        }),
    }
}

/// Whether a line may come unannounced: a search reports as many steps as it has time for.
fn is_progress(line: &str) -> bool {
    ["info nodes ", "info depth ", "MESSAGE nodes "].iter().any(|start| line.starts_with(start))
}

pub fn replay(example: &str) {
    let mut session = Session::start();
    let mut previous = "";
    for step in example.lines() {
        if let Some(command) = step.strip_prefix("> ") {
            session.send(command);
            continue;
        }
        let pattern = step.strip_prefix("< ").expect("a line of an example starts with > or <");
        loop {
            let line = session.line();
            if fits(&line, pattern) {
                break;
            }
            let expected = is_progress(&line) || previous == "...";
            assert!(expected, "'{line}' does not fit '{pattern}' in:\n{example}");
        }
        previous = pattern;
    }
    session.0.close_input();
    assert_eq!(session.rest(), [""; 0], "{example}");
}

#[test]
fn every_example_in_the_manual_runs_as_printed() {
    let examples = blocks(MANUAL, "session");
    assert!(examples.len() >= 10);
    examples.into_iter().for_each(replay);
}

#[test]
fn the_manual_names_every_option_key_algorithm_and_evaluator() {
    let client = Client::launch(&Spec::default(), &launch()).unwrap();
    let identity = client.identity();
    let options = identity.options.iter().map(|option| option.name.as_str());
    let choices = [identity.choices("Algo"), identity.choices("Eval")].concat();
    let keys = Key::VARIANTS.iter().map(|key| key.name());
    for name in options.chain(keys).chain(choices.iter().map(String::as_str)) {
        assert!(MANUAL.contains(&format!("`{name}`")), "{name}");
    }
}
