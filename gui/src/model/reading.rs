//! From a file or the clipboard to a document, under the rule that the user most likely means.

use std::path::{Path, PathBuf};

use lianzhu_records::{Collection, Encoding, Format, Oddity, ReadError};
use lianzhu_rules::{Rules, Variant};

use super::document::Document;
use super::history::Games;
use super::source::{Fingerprint, Source};

/// The nodes of a tree that takes a noticeable time to restore.
pub(super) const LARGE: usize = 100_000;

/// A file to read.
#[derive(Clone, Debug)]
pub struct Reading {
    pub path: PathBuf,
    pub rule: RuleHint,
    /// The user's choice, if they made one.
    pub encoding: Option<Encoding>,
    /// The moves to the position at which a RenLib tree opens.
    pub cursor: String,
}

/// The rules for a record that names none.
#[derive(Clone, Copy, Debug)]
pub enum RuleHint {
    /// The user has named them.
    Named(Rules),
    /// They are taken only if the moves fit them.
    Likely(Rules),
    Unknown,
}

impl RuleHint {
    /// Who plays renju opens records of renju. The board's size is the record's own.
    pub fn while_playing(rules: Rules) -> RuleHint {
        match rules.variant() {
            Variant::Freestyle => RuleHint::Unknown,
            variant => RuleHint::Likely(Rules::five_in_a_row(variant)),
        }
    }

    /// A RenLib file is renju whatever is being played.
    pub fn for_file(path: &Path, playing: Rules) -> RuleHint {
        let is_renlib = Format::for_path(path) == Some(Format::Lib);
        if is_renlib { RuleHint::Unknown } else { RuleHint::while_playing(playing) }
    }

    pub fn apply(
        self,
        read: impl Fn(Option<Rules>) -> Result<Collection, ReadError>,
    ) -> Result<Collection, ReadError> {
        let likely = match self {
            RuleHint::Named(rules) => return read(Some(rules)),
            RuleHint::Likely(rules) => read(Some(rules)),
            RuleHint::Unknown => return read(None),
        };
        let Ok(mut likely) = likely else { return read(None) };
        likely.warnings.retain(|warning| !matches!(warning.oddity, Oddity::OwnRules(_)));
        let plain = (!likely.warnings.is_empty()).then(|| read(None).ok()).flatten();
        Ok(plain.filter(|plain| plain.warnings.len() < likely.warnings.len()).unwrap_or(likely))
    }
}

impl Reading {
    pub(super) fn new(path: PathBuf, rule: RuleHint) -> Reading {
        Reading { path, rule, encoding: None, cursor: String::new() }
    }

    pub(super) fn document(self, collection: Collection, fingerprint: Fingerprint) -> Document {
        let can_be_read_again = self.encoding.is_none() && self.path.to_str().is_some();
        let source = Source {
            path: self.path,
            is_sgf: collection.format == Format::Sgf,
            fingerprint,
            guessed: collection.guessed.map(|encoding| encoding.to_string()),
            warnings: warnings(&collection),
            names_assumed_rules: false,
        };
        let is_study = collection.format == Format::Lib;
        let mut document = Document { source: Some(source), ..document(collection, self.rule) };
        // A study has no game to see the end of.
        if is_study {
            document.cursor = document.locate(&self.cursor);
            document.is_left_in_file =
                can_be_read_again && document.tree().nodes().nth(LARGE).is_some();
        }
        document
    }
}

/// The warnings, but for that of a guessed encoding, which has a place of its own.
pub(super) fn warnings(collection: &Collection) -> Vec<String> {
    let others = collection.warnings.iter();
    let others = others.filter(|warning| !matches!(warning.oddity, Oddity::GuessedEncoding(_)));
    others.map(ToString::to_string).collect()
}

pub(super) fn document(collection: Collection, hint: RuleHint) -> Document {
    let unnamed = (0..collection.games.len()).filter(|&index| !collection.rule_named[index]);
    let assumed = unnamed.filter(|_| !matches!(hint, RuleHint::Named(_))).collect();
    Document::new(Games { trees: collection.games, assumed })
}

/// A list of moves is read on the open game's board, if it fits; a whole record as a file is.
pub(super) fn pasted(text: &str, rules: Rules) -> Result<Collection, ReadError> {
    let read = |rules| lianzhu_records::read_text(text, rules);
    match RuleHint::while_playing(rules).apply(read) {
        Ok(record) if matches!(record.format, Format::Sgf | Format::Psq) => Ok(record),
        _ => RuleHint::Likely(rules).apply(read),
    }
}
