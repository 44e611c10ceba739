//! The costly part of the table as bytes, from which a long solve goes on.
//!
//! A line of text names the format, the release and the game. Pairs of 64-bit words follow, a key
//! and an entry, and then a checksum: one wrong bit could make a false proof.

use lianzhu_rules::Rules;

use crate::hashing::mix;
use crate::solve::WORTH_SAVING;
use crate::table::{Entry, Table};

const NAME: &str = "lianzhu-solve";
/// Keys and entries mean what this release's provers make of them.
const VERSION: &str = concat!("1 ", env!("CARGO_PKG_VERSION"));

/// Why a checkpoint cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CheckpointError {
    /// It is some other file.
    #[error("it is not a checkpoint of the solver")]
    Foreign,
    /// It is from another release or for another game.
    #[error("it begins '{found}', and this solve needs '{expected}'")]
    Other {
        /// Its first line.
        found: String,
        /// The line that would fit.
        expected: String,
    },
    /// It has been cut or changed.
    #[error("it is damaged")]
    Damaged,
    /// There is no table to put it in.
    #[error(transparent)]
    Memory(#[from] crate::Refusal),
}

fn heading(rules: Rules) -> String {
    format!("{NAME} {VERSION} {rules}")
}

fn checksum(words: impl IntoIterator<Item = u64>) -> u64 {
    words.into_iter().fold(1, |sum, word| mix(sum ^ word).wrapping_add(1))
}

pub(crate) fn save(table: &Table, rules: Rules) -> Vec<u8> {
    let entries = table.entries(WORTH_SAVING);
    let mut words: Vec<u64> = entries.flat_map(|(key, entry)| [key, entry.pack(0)]).collect();
    words.push(checksum(words.iter().copied()));
    let mut bytes = format!("{}\n", heading(rules)).into_bytes();
    bytes.extend(words.into_iter().flat_map(u64::to_le_bytes));
    bytes
}

pub(crate) fn restore(table: &Table, rules: Rules, bytes: &[u8]) -> Result<(), CheckpointError> {
    let end = bytes.iter().take(100).position(|&byte| byte == b'\n');
    let end = end.filter(|_| bytes.starts_with(NAME.as_bytes())).ok_or(CheckpointError::Foreign)?;
    let found = String::from_utf8_lossy(&bytes[..end]).into_owned();
    let expected = heading(rules);
    if found != expected {
        return Err(CheckpointError::Other { found, expected });
    }
    let (words, rest) = bytes[end + 1..].as_chunks();
    let mut words: Vec<u64> = words.iter().copied().map(u64::from_le_bytes).collect();
    if !rest.is_empty() || words.pop() != Some(checksum(words.iter().copied())) {
        return Err(CheckpointError::Damaged);
    }
    for &[key, entry] in words.as_chunks().0 {
        table.put(key, Entry::unpack(entry));
    }
    Ok(())
}
