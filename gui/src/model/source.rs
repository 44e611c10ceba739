//! The user's file that the open game came from, and what must be known before it is replaced.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Source {
    pub path: PathBuf,
    /// Only SGF keeps everything, so Save writes to no other kind of file.
    pub is_sgf: bool,
    /// Of the bytes that were read, or last written.
    pub fingerprint: Fingerprint,
    /// The name of its encoding, if that was a guess.
    pub guessed: Option<String>,
    /// What the reader left out or changed.
    pub warnings: Vec<String>,
    /// Whether it was written with the rules that were assumed, which it must then keep.
    pub names_assumed_rules: bool,
}

/// Tells one content from another. The default is that of no file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Fingerprint(String);

impl Fingerprint {
    pub fn of(bytes: &[u8]) -> Fingerprint {
        Fingerprint(Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect())
    }

    /// Enough of it to tell a person's games or puzzles apart.
    pub fn short(self) -> String {
        format!("{:.16}", self.0)
    }
}

/// Why a file is not replaced without a question.
#[derive(Clone, Debug, PartialEq)]
pub enum Objection {
    ReadOnly,
    /// It no longer holds what was read.
    Changed,
    /// It was read in this encoding, by a guess.
    Guessed(String),
    PartlyRead,
}

impl Source {
    /// Why writing back what was read could damage the file, if it could. The user hears each
    /// objection in turn: a guess, a part left out, and last a change, which only the disk knows of.
    pub fn objection(&self, overruled: Option<&Objection>) -> Option<Objection> {
        let partly_read = (!self.warnings.is_empty()).then_some(Objection::PartlyRead);
        match overruled {
            None => self.guessed.clone().map(Objection::Guessed).or(partly_read),
            Some(Objection::Guessed(_)) => partly_read,
            Some(_) => None,
        }
    }
}
