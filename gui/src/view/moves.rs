//! The moves of the line being studied, as a list.

use lianzhu_rules::NodeId;

use super::{opening, review, words};
use crate::i18n::tr;
use crate::model::Model;

/// The variations listed at each move, away from the cursor.
const VARIATIONS: usize = 2;

#[derive(Clone, Debug, PartialEq)]
pub struct MoveEntry {
    pub node: NodeId,
    pub text: String,
    pub current: bool,
    pub variation: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct CommentView {
    pub text: Option<(NodeId, String)>,
    /// Whether the latest change was typing, and not another file or an edit undone.
    pub was_typed: bool,
}

pub fn moves(model: &Model, line: &[NodeId]) -> Vec<MoveEntry> {
    let (tree, cursor) = (model.shared.document.tree(), model.shared.document.cursor);
    let name = |node| tree.move_at(node).map(words::turn).unwrap_or_default();
    let aside = |node, text| MoveEntry { node, text, current: false, variation: true };
    let mut entries = Vec::new();
    for (step, number) in line.windows(2).zip(1..) {
        let (parent, node) = (step[0], step[1]);
        let text = format!("{number}. {}{}", name(node), review::sign(model, node).unwrap_or(""));
        entries.push(MoveEntry { node, text, current: node == cursor, variation: false });
        let others: Vec<_> = tree.children(parent).filter(|&other| other != node).collect();
        let listed =
            if step.contains(&cursor) { others.len() } else { others.len().min(VARIATIONS) };
        for &other in &others[..listed] {
            entries.push(aside(other, format!("({number}. {})", name(other))));
        }
        if listed < others.len() {
            entries.push(aside(parent, tr!("more-variations", count = (others.len() - listed))));
        }
        for decision in tree.decisions(node).unwrap_or_default() {
            entries.push(aside(node, opening::decision(decision)));
        }
    }
    entries
}

pub fn comment(model: &Model) -> CommentView {
    let document = &model.shared.document;
    CommentView {
        text: Some((document.cursor, document.tree().notes(document.cursor).comment.clone())),
        was_typed: document.typed_revision == Some(document.revision),
    }
}
