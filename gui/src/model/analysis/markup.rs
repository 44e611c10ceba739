//! Drawing labels and marks on a position.

use lianzhu_rules::{Mark, Point};

use crate::model::document::Document;

#[derive(Clone, Debug, PartialEq)]
pub enum Tool {
    /// With no text, each label is the next free letter.
    Label(String),
    Shape(Mark),
}

impl Tool {
    /// Draws on a point, or takes away what it drew there before.
    pub(super) fn apply(&self, point: Point, document: &mut Document) {
        let (size, node) = (document.rules().size(), document.cursor);
        document.edit(&[node], |tree| {
            let notes = tree.notes_mut(node);
            match self {
                Tool::Shape(mark) => {
                    let is_there = notes.marks(size).contains(&(point, *mark));
                    notes.set_mark(size, point, Some(*mark).filter(|_| !is_there));
                }
                Tool::Label(text) => {
                    let label = next_label(text.trim(), point, &notes.labels(size));
                    notes.set_label(size, point, &label);
                }
            }
            node
        });
    }
}

fn next_label(typed: &str, point: Point, labels: &[(Point, String)]) -> String {
    match labels.iter().find(|(labelled, _)| *labelled == point) {
        Some((_, present)) if typed.is_empty() || present == typed => String::new(),
        None if typed.is_empty() => {
            let mut letters = ('A'..='Z').chain('a'..='z').map(String::from);
            letters.find(|letter| labels.iter().all(|(_, used)| used != letter)).unwrap_or_default()
        }
        _ => typed.to_owned(),
    }
}
