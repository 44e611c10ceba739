//! The rows by which a record is found from its positions.

use std::collections::HashSet;
use std::iter::once;

use lianzhu_records::{KIND, MOVE_LABEL, PUZZLE};
use lianzhu_rules::{GameTree, NodeId, Notes, Outcome, Size, Symmetry};

use crate::key::{Hashes, Key};
use crate::tally::outcome_code;
use crate::{Kind, RecordId};

/// A position on a game's main line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Visit {
    pub position: i64,
    pub record: RecordId,
    pub next: u16,
    pub outcome: u8,
}

/// Which notes on a position come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    /// The user's notes on this very position.
    Own,
    /// The analysis that was remembered for it.
    Analysis,
    /// What a game, a study or a database says.
    Other,
    /// One of those holds the position, and says nothing.
    Bare,
}

/// What a record says of a position.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Note {
    pub position: i64,
    pub rank: Rank,
    pub record: RecordId,
    /// How the position lay in its record.
    pub orientation: u8,
    /// As its record has it.
    pub comment: Box<str>,
    /// A line for each value: its property's name, a space and the value, in the key's orientation.
    pub properties: Box<str>,
}

/// Only games have visits. One that comes back to a position by passing counts there once.
pub(crate) fn visits(
    tree: &GameTree,
    kind: Kind,
    record: RecordId,
    outcome: Option<Outcome>,
) -> Vec<Visit> {
    let mut visits: Vec<Visit> = Vec::new();
    if kind != Kind::Game {
        return visits;
    }
    let size = tree.rules().size();
    let outcome = outcome_code(outcome);
    let mut hashes = Hashes::of(tree.start());
    for next in tree.main_line().map(Some).chain([None]) {
        let key = hashes.key();
        if !visits.iter().rev().take(2).any(|earlier| earlier.position == key.number) {
            let next = key.encode(size, next);
            visits.push(Visit { position: key.number, record, next, outcome });
        }
        hashes = next.map_or(hashes, |next| hashes.after(next));
    }
    if is_puzzle(tree) { visits.split_off(visits.len() - 1) } else { visits }
}

/// The order of a puzzle's moves means nothing, so only its last position counts.
pub(crate) fn is_puzzle(tree: &GameTree) -> bool {
    tree.notes(NodeId::ROOT).get(KIND) == Some(PUZZLE)
}

/// Every node with its key, in the order of [`GameTree::nodes`].
pub(crate) fn keys(tree: &GameTree) -> impl Iterator<Item = (NodeId, Key)> + '_ {
    let start = Hashes::of(tree.start());
    let mut path = vec![start];
    let later = tree.moves().map(move |(node, next, number)| {
        path.truncate(number);
        let hashes = path[number - 1].after(next);
        path.push(hashes);
        (node, hashes.key())
    });
    once((NodeId::ROOT, start.key())).chain(later)
}

pub(crate) fn notes(tree: &GameTree, kind: Kind, record: RecordId) -> impl Iterator<Item = Note> {
    let size = tree.rules().size();
    let end = tree.main_end();
    let main_line: Option<HashSet<NodeId>> =
        tree.has_variations().then(|| tree.line_from(NodeId::ROOT).collect());
    let starts_empty = tree.start().stone_count() == 0;
    keys(tree).filter_map(move |(node, key)| {
        let notes = tree.notes(node);
        let is_silent = notes.comment.is_empty() && !notes.entries().any(|it| is_indexed(it.0));
        let is_main = || main_line.as_ref().is_none_or(|nodes| nodes.contains(&node));
        let rank = match kind {
            Kind::Position | Kind::Analysis if node != end => return None,
            Kind::Position => Rank::Own,
            Kind::Analysis => Rank::Analysis,
            // A game's first comment is about the game, and its main line has its visits.
            Kind::Game if node == NodeId::ROOT && starts_empty => return None,
            Kind::Game if is_silent && is_main() => return None,
            _ if is_silent => Rank::Bare,
            _ => Rank::Other,
        };
        Some(Note {
            position: key.number,
            rank,
            record,
            orientation: key.orientation,
            comment: notes.comment.as_str().into(),
            properties: if is_silent { "".into() } else { properties(notes, size, key).into() },
        })
    })
}

/// Whether a property is about its position, rather than about a game.
fn is_indexed(name: &str) -> bool {
    Notes::is_markup(name) || Notes::is_analysis(name) || name == MOVE_LABEL
}

fn properties(notes: &Notes, size: Size, key: Key) -> String {
    let turned = notes.moved(size, |point| key.symmetry.apply(size, point));
    let mut lines = String::new();
    for (name, values) in turned.entries().filter(|(name, _)| is_indexed(name)) {
        for value in values {
            lines.extend([name, " ", &value.replace(['\n', '\r'], " "), "\n"]);
        }
    }
    lines
}

impl Note {
    /// What it says, turned to the position that has this key.
    pub fn notes(&self, size: Size, key: Key) -> Notes {
        let mut comment = Notes::default();
        comment.append_comment(&self.comment);
        let as_written = Symmetry::all(size).nth(self.orientation.into()).unwrap_or(key.symmetry);
        let mut notes = comment.moved(size, |point| as_written.apply(size, point));
        for (name, value) in self.properties.lines().filter_map(|line| line.split_once(' ')) {
            notes.add(name, [value]);
        }
        notes.moved(size, |point| key.symmetry.inverse().apply(size, point))
    }
}
