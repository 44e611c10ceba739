//! From a game tree to SGF text, in UTF-8.

use std::fmt::Write;

use lianzhu_rules::{GameTree, NodeId, Notes, Point, Side, Size};

use super::STRUCTURAL;
use crate::rule_names;

/// Appends one game, ending its last line.
pub(crate) fn write(tree: &GameTree, text: &mut String) {
    enum Task {
        /// A node, the side that moved into it, and whether it opens a variation.
        Node(NodeId, Side, bool),
        Close,
    }
    let mut tasks = vec![Task::Close, Task::Node(NodeId::ROOT, !tree.start().to_move(), false)];
    while let Some(task) = tasks.pop() {
        let Task::Node(node, side, opens) = task else {
            text.push(')');
            continue;
        };
        match tree.move_at(node) {
            None => write_root(tree, text),
            Some(played) => {
                text.push_str(if opens { "\n(;" } else { ";" });
                let point = played.point().map(|point| letters(point, tree.rules().size()));
                property(text, colour(side), [point.unwrap_or_default()]);
                write_notes(tree.notes(node), text);
            }
        }
        match tree.children(node) {
            &[only] => tasks.push(Task::Node(only, !side, false)),
            children => tasks.extend(
                (children.iter().rev())
                    .flat_map(|&child| [Task::Close, Task::Node(child, !side, true)]),
            ),
        }
    }
    text.push('\n');
}

fn write_root(tree: &GameTree, text: &mut String) {
    let (rules, start, size) = (tree.rules(), tree.start(), tree.rules().size());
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
        named.is_some_and(|named| (named.k(), named.variant()) == (rules.k(), rules.variant()))
    };
    let name = notes.get("RU").filter(still_true);
    property(text, "RU", [name.map_or_else(|| rule_names::name(rules), str::to_owned)]);
    notes.remove("RU");
    for (name, side) in [("AB", Side::Black), ("AW", Side::White)] {
        let stones = start.board().stones().filter(|&(_, owner)| owner == side);
        property(text, name, stones.map(|(point, _)| letters(point, size)));
    }
    if start.stone_count() > 0 || start.to_move() == Side::White {
        property(text, "PL", [colour(start.to_move())]);
    }
    write_notes(&notes, text);
}

fn write_notes(notes: &Notes, text: &mut String) {
    for extra in &notes.properties {
        let name = extra.name.as_str();
        let well_named = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_uppercase());
        if well_named && !STRUCTURAL.contains(&name) {
            property(text, name, &extra.values);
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

fn letters(point: Point, size: Size) -> String {
    let (x, y) = size.to_top_left(point);
    [x, y].map(|coordinate| char::from(b'a' + coordinate)).iter().collect()
}
