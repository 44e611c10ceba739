//! From a game tree to SGF text, in UTF-8.

use std::fmt::Write;

use lianzhu_rules::{GameTree, Move, NodeId, Notes, Side};

use super::syntax::STRUCTURAL;
use super::value::is_name_character;
use crate::rule_names;

/// One game, with a line break at its end.
pub(crate) fn write(tree: &GameTree, with_rule: bool) -> String {
    let mut text = String::new();
    write_root(tree, with_rule, &mut text);
    let is_variation =
        |node| tree.parent(node).is_some_and(|at| tree.children(at).nth(1).is_some());
    let mut forced = tree.forced_moves().into_iter().peekable();
    // From the root to the node last written.
    let mut path = vec![NodeId::ROOT];
    for node in tree.nodes().skip(1) {
        while let Some(left) = path.pop_if(|last| Some(*last) != tree.parent(node)) {
            text.extend(is_variation(left).then_some(')'));
        }
        text.push_str(if is_variation(node) { "\n(;" } else { ";" });
        let first = tree.start().to_move();
        let side = if path.len() % 2 == 1 { first } else { !first };
        let point = tree.move_at(node).and_then(Move::point);
        let value = point.map(|point| tree.rules().size().letters(point));
        property(&mut text, colour(side), [value.unwrap_or_default()]);
        property(&mut text, "KO", forced.next_if_eq(&node).map(|_| ""));
        write_notes(tree.notes(node), &mut text);
        path.push(node);
    }
    text.extend(path.into_iter().filter(|&node| is_variation(node)).map(|_| ')'));
    text + ")\n"
}

fn write_root(tree: &GameTree, with_rule: bool, text: &mut String) {
    let rules = tree.rules();
    let start = tree.start();
    let size = tree.rules().size();
    let version = env!("CARGO_PKG_VERSION");
    let _ = write!(text, "(;FF[4]GM[4]CA[UTF-8]AP[Lianzhu:{version}]SZ[{}", size.width);
    if size.width != size.height {
        let _ = write!(text, ":{}", size.height);
    }
    text.push(']');
    // A name that was read may say more than ours, such as which opening rule was played.
    let mut notes = tree.notes(NodeId::ROOT).clone();
    let still_true = |name: &&str| {
        let named = rule_names::parse(name).filter(|_| name.trim().parse::<u32>().is_err());
        named.is_some_and(|named| named.rule_set() == rules.rule_set())
    };
    let name = notes.get("RU").filter(still_true);
    let name = name.map_or_else(|| rule_names::name(rules), str::to_owned);
    property(text, "RU", with_rule.then_some(name));
    notes.remove("RU");
    for (name, side) in [("AB", Side::Black), ("AW", Side::White)] {
        let stones = start.board().stones().filter(|&(_, owner)| owner == side);
        property(text, name, stones.map(|(point, _)| size.letters(point)));
    }
    if start.stone_count() > 0 || start.to_move() == Side::White {
        property(text, "PL", [colour(start.to_move())]);
    }
    write_notes(&notes, text);
}

fn write_notes(notes: &Notes, text: &mut String) {
    for (name, values) in notes.properties() {
        let well_named = !name.is_empty() && name.chars().all(is_name_character);
        if well_named && !STRUCTURAL.contains(&name) {
            property(text, name, values);
        }
    }
    property(text, "C", Some(&notes.comment).filter(|comment| !comment.is_empty()));
}

/// Appends a property, unless it has no values.
fn property(text: &mut String, name: &str, values: impl IntoIterator<Item = impl AsRef<str>>) {
    for (index, value) in values.into_iter().enumerate() {
        text.push_str(if index == 0 { name } else { "" });
        text.push('[');
        for character in value.as_ref().chars() {
            match character {
                ']' | '\\' => text.extend(['\\', character]),
                '\0' => text.push(' '),
                _ => text.push(character),
            }
        }
        text.push(']');
    }
}

fn colour(side: Side) -> &'static str {
    ["B", "W"][side.index()]
}
