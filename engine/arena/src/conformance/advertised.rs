//! The checks of the options that an engine lists.

use std::collections::HashSet;

use lianzhu_protocol::{Go, Key, OptionKind};
use lianzhu_rules::Rules;

use super::{Check, Checked, Finding, Subject, opened, quick, require};

pub fn checks(subject: &Subject) -> Vec<Check> {
    let identity = &subject.identity;
    let mut checks = Vec::new();
    if !identity.options.is_empty() {
        checks.push(Check::new("every option takes its default", defaults));
    }
    for rules in games(subject) {
        checks.push(Check::new(format!("Game {rules}"), move |subject| {
            subject.ask(&mut subject.client()?, &opened(rules), quick()).map(drop)
        }));
    }
    for key in [Key::Algo, Key::Eval] {
        for choice in identity.choices(key.name()) {
            let choice = choice.clone();
            checks.push(Check::new(format!("{key} {choice}"), move |subject| {
                subject.ask_afresh(with(key, &choice)?).map(drop)
            }));
        }
    }
    let samples = [
        (Key::Level, "1"),
        (Key::Iters, "50"),
        (Key::Near, "1"),
        (Key::Ordering, "true"),
        (Key::Table, "true"),
        (Key::Explore, "0.5"),
        (Key::Proofs, "false"),
    ];
    for (key, value) in samples.into_iter().filter(|&(key, _)| identity.takes(key)) {
        checks.push(Check::new(format!("{key} {value}"), move |subject| {
            subject.ask_afresh(with(key, value)?).map(drop)
        }));
    }
    let mut add_for = |key, name: &str, test: fn(&Subject) -> Checked| {
        checks.extend(identity.takes(key).then(|| Check::new(name, test)));
    };
    add_for(Key::MultiPv, "multipv ranks different moves", ranked_lines);
    if identity.version.is_some() {
        add_for(Key::Seed, "a seed repeats a search", repeats);
    }
    if identity.choices("Algo").iter().any(|name| name == "minimax") {
        add_for(Key::Tree, "the tree has as many nodes as the search", tree);
    }
    checks
}

/// The other games that it claims: those of a combo, or all of them if it speaks the whole protocol.
fn games(subject: &Subject) -> Vec<Rules> {
    let identity = &subject.identity;
    let mut names: Vec<&str> = identity.choices("Game").iter().map(String::as_str).collect();
    if names.is_empty() && identity.version.is_some() && identity.option("Game").is_some() {
        names = [&Rules::NAMES[..], &["gomoku:20x20", "6x5x4"]].concat();
    }
    let games = names.into_iter().filter_map(|name| name.parse().ok());
    games.filter(|&rules| rules != subject.rules).collect()
}

/// A quick search with one more key.
fn with(key: Key, value: &str) -> Checked<Go> {
    let mut go = quick();
    go.set(key.name(), value).map_err(|error| Finding::Failed(error.to_string()))?;
    Ok(go)
}

fn defaults(subject: &Subject) -> Checked {
    let mut client = subject.client()?;
    for option in &subject.identity.options {
        let value = option.default_value();
        if option.kind != OptionKind::Button && !value.is_empty() {
            let name = &option.name;
            let set = client.set_option(name, &value);
            set.map_err(|failure| Finding::Failed(format!("{name}: {failure}")))?;
        }
    }
    subject.ask(&mut client, &opened(subject.rules), quick()).map(drop)
}

fn ranked_lines(subject: &Subject) -> Checked {
    let game = opened(subject.rules);
    let answer =
        subject.ask_afresh(Go { multipv: Some(3), movetime: Some(200), ..Go::default() })?;
    let firsts: HashSet<_> = answer.lines.iter().filter_map(|line| line.pv.first()).collect();
    firsts.iter().try_for_each(|&&first| super::require_legal(&game, first))?;
    match firsts.len() {
        0 => Err(Finding::Failed("no info line has a pv".to_owned())),
        1 => Err(Finding::Skipped("its algorithm gave one line".to_owned())),
        count => require(count <= 3, || format!("3 lines were asked for, and {count} came")),
    }
}

fn repeats(subject: &Subject) -> Checked {
    if subject.spec.option("Threads").is_some() {
        return Err(Finding::Skipped("only one thread repeats itself".to_owned()));
    }
    let movetime = Some(subject.launch.patience.as_millis() as u64);
    let depth = Some(2);
    let nodes = Some(2000);
    let iters = Some(100);
    let go = Go { seed: Some(7), depth, nodes, iters, movetime, ..Go::default() };
    let search = || -> Checked<_> {
        let answer = subject.ask_afresh(go.clone())?;
        let nodes = answer.lines.first().and_then(|line| line.nodes).unwrap_or(0);
        Ok(format!("{} after {nodes} nodes", answer.best))
    };
    let (first, second) = (search()?, search()?);
    require(first == second, || format!("first {first}, then {second}"))
}

fn tree(subject: &Subject) -> Checked {
    let (algo, tree) = (Some("minimax".to_owned()), Some(1000));
    let mut client = subject.client()?;
    let go = Go { algo, tree, depth: Some(1), ..Go::default() };
    let answer = client.search(&opened(subject.rules), &go, subject.launch.patience)?;
    let tree = answer.tree.filter(|tree| tree.complete);
    let size = tree.ok_or(Finding::Failed("no complete tree came".to_owned()))?.nodes.len();
    let nodes = answer.lines.first().and_then(|line| line.nodes).unwrap_or(0);
    require(size as u64 == nodes, || format!("the tree has {size} nodes, and info says {nodes}"))
}
