//! From game trees to a library.

use std::borrow::Cow;
use std::collections::BTreeMap;

use lianzhu_rules::{Game, GameTree, Move, NodeId, Notes, Point, Sketch};

use super::{BOARD_TEXT, COMMENT, EXTENDED, HAS_SIBLING, IS_LEAF, MARKED, NO_MOVE, START};
use super::{HEADER_LENGTH, MARK, SIGNATURE, SIZE, START_PROPERTY, TITLE_END, VERSION};
use crate::problem::excerpt;
use crate::{Encoding, Format, WriteError, code_page};

/// The games as a RenLib library, whose text is in this encoding. Several games become one tree,
/// in which a comment at the end of each names its players and result.
pub fn to_lib(games: &[GameTree], encoding: Encoding) -> Result<Vec<u8>, WriteError> {
    for tree in games {
        if tree.rules().size() != SIZE {
            return Err(WriteError::Board(tree.rules().size()));
        }
        if *tree.start() != Game::new(tree.rules()) {
            return Err(WriteError::Setup(Format::Lib));
        }
    }
    let tree = match games {
        [only] => Cow::Borrowed(only),
        _ => Cow::Owned(merged(games)),
    };
    let mut bytes = [SIGNATURE, &VERSION].concat();
    bytes.resize(HEADER_LENGTH, 0xFF);
    let mut waiting = vec![Entry { node: Some(NodeId::ROOT), ..Entry::default() }];
    while let Some(entry) = waiting.pop() {
        let children = entry.node.map(|node| children(&tree, node)).unwrap_or_default();
        let notes = entry.node.map(|node| tree.notes(node));
        entry.write(notes, children.is_empty(), encoding, &mut bytes)?;
        waiting.extend(children.into_iter().rev());
    }
    Ok(bytes)
}

/// One node of the library.
#[derive(Default)]
struct Entry {
    /// `None` for a label or a mark on a point that is not played.
    node: Option<NodeId>,
    point: Option<Point>,
    board_text: String,
    is_marked: bool,
    has_sibling: bool,
}

/// The continuations of a node, and after them the other points that it labels or marks.
fn children(tree: &GameTree, node: NodeId) -> Vec<Entry> {
    let mut markup: BTreeMap<Point, Entry> = BTreeMap::new();
    for (point, text) in tree.notes(node).labels(SIZE) {
        markup.entry(point).or_default().board_text = text;
    }
    for (point, _) in tree.notes(node).marks(SIZE).into_iter().filter(|it| it.1 == MARK) {
        markup.entry(point).or_default().is_marked = true;
    }
    let mut entries = Vec::new();
    for child in tree.children(node) {
        let point = tree.move_at(child).and_then(Move::point);
        let shown = point.and_then(|point| markup.remove(&point)).unwrap_or_default();
        entries.push(Entry { node: Some(child), point, ..shown });
    }
    entries.extend(markup.into_iter().map(|(point, shown)| Entry { point: Some(point), ..shown }));
    entries.iter_mut().rev().skip(1).for_each(|entry| entry.has_sibling = true);
    entries
}

impl Entry {
    fn write(
        &self,
        notes: Option<&Notes>,
        is_leaf: bool,
        encoding: Encoding,
        bytes: &mut Vec<u8>,
    ) -> Result<(), WriteError> {
        let comment = notes.map_or("", |notes| &notes.comment);
        let flags = [
            (HAS_SIBLING, self.has_sibling),
            (IS_LEAF, is_leaf),
            (MARKED, self.is_marked),
            (COMMENT, !comment.is_empty()),
            (START, notes.is_some_and(|notes| notes.get(START_PROPERTY).is_some())),
            (NO_MOVE, self.node.is_none()),
            (EXTENDED, !self.board_text.is_empty()),
        ];
        bytes.push(self.point.map(|at| SIZE.to_top_left(at)).map_or(0, |(x, y)| 16 * y + x + 1));
        bytes.push(flags.iter().filter(|(_, is_set)| *is_set).map(|(flag, _)| flag).sum());
        if !self.board_text.is_empty() {
            bytes.extend(BOARD_TEXT);
        }
        let comment = match comment.split_once('\n') {
            Some((title, body)) => format!("{title}{TITLE_END}{}", body.replace('\n', "\r\n")),
            None => comment.to_owned(),
        };
        for text in [&comment, &self.board_text].into_iter().filter(|text| !text.is_empty()) {
            let text = text.replace('\0', " ");
            let encoded = code_page::encode(&text, encoding);
            bytes.extend(&*encoded.ok_or_else(|| WriteError::Text(encoding, excerpt(&text)))?);
            bytes.resize((bytes.len() + 1).next_multiple_of(2), 0);
        }
        Ok(())
    }
}

fn merged(games: &[GameTree]) -> GameTree {
    let mut sketch = Sketch::new(lianzhu_rules::Rules::RENJU);
    for tree in games {
        let end = tree.main_end();
        sketch.notes_at(0).append(&kept(tree.notes(NodeId::ROOT)));
        for (node, next, number) in tree.moves() {
            sketch.back_to(number - 1);
            sketch.place(next).expect("no line of a tree takes a point twice");
            sketch.notes_at(number).append(&kept(tree.notes(node)));
            if node == end {
                sketch.notes_at(number).append_comment(&caption(tree.notes(NodeId::ROOT)));
            }
        }
    }
    sketch.finish()
}

/// The part of some notes that a library holds.
fn kept(notes: &Notes) -> Notes {
    let mut kept = Notes::default();
    kept.append_comment(&notes.comment);
    for (name, values) in notes.entries().filter(|(name, _)| super::keeps(name)) {
        kept.add(name, values);
    }
    kept
}

/// `Ann - Bob, B+, Spring Open, 2026-04-01`, or as much of it as is known.
fn caption(root: &Notes) -> String {
    let names = [root.get("PB"), root.get("PW")];
    let players = (names != [None; 2]).then(|| names.map(|name| name.unwrap_or("?")).join(" - "));
    let facts = ["GN", "RE", "EV", "DT"].into_iter().filter_map(|name| root.get(name));
    players.as_deref().into_iter().chain(facts).collect::<Vec<_>>().join(", ")
}
