//! The file that holds an evaluator's weights.
//!
//! It is four letters for the kind of weights, a version (2 bytes), the game's name, from version 2
//! on the name of the network's shape, the weights (2 bytes each, signed), and a checksum of all that
//! (8 bytes). A name is its length (1 byte) and its text. Numbers are little-endian.

use lianzhu_rules::Rules;

use crate::hashing::mix;

#[derive(Clone, Copy)]
pub(crate) struct Kind {
    pub letters: &'static [u8; 4],
    pub name: &'static str,
    /// The newest version that this kind has.
    pub newest: u16,
}

pub(crate) struct Contents {
    pub rules: Rules,
    /// A file without one is of version 1.
    pub shape: Option<String>,
    pub values: Vec<i16>,
}

/// Why weights cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WeightsError {
    /// The bytes are some other kind of file.
    #[error("not a file of {0} weights")]
    Kind(&'static str),
    /// They come from a later release.
    #[error("weights of format version {0}, which this program is too old to read")]
    Version(u16),
    /// So does their shape.
    #[error("a network of the shape {0:?}, which this program is too old to know")]
    Shape(String),
    /// They were cut short or changed.
    #[error("the weights are damaged: their length or checksum is wrong")]
    Damaged,
    /// They were trained for another rule set. The board's size does not matter.
    #[error("the weights were trained for {trained}, not for {wanted}")]
    Game {
        /// Their game.
        trained: Rules,
        /// The game being played.
        wanted: Rules,
    },
}

pub(crate) fn write(kind: Kind, contents: &Contents) -> Vec<u8> {
    let version: u16 = if contents.shape.is_some() { 2 } else { 1 };
    let mut bytes = [&kind.letters[..], &version.to_le_bytes()].concat();
    for name in [&contents.rules.to_string()].into_iter().chain(&contents.shape) {
        bytes.push(name.len() as u8);
        bytes.extend(name.bytes());
    }
    bytes.extend(contents.values.iter().flat_map(|value| value.to_le_bytes()));
    bytes.extend(checksum(&bytes).to_le_bytes());
    bytes
}

pub(crate) fn read(kind: Kind, bytes: &[u8]) -> Result<Contents, WeightsError> {
    let rest = bytes.strip_prefix(kind.letters).ok_or(WeightsError::Kind(kind.name))?;
    let (version, rest) = rest.split_first_chunk().ok_or(WeightsError::Damaged)?;
    let version = u16::from_le_bytes(*version);
    if !(1..=kind.newest).contains(&version) {
        return Err(WeightsError::Version(version));
    }
    let contents = || {
        let (mut rest, sum) = rest.split_last_chunk()?;
        (checksum(&bytes[..bytes.len() - 8]) == u64::from_le_bytes(*sum)).then_some(())?;
        let rules = take_name(&mut rest)?.parse().ok()?;
        let shape = if version == 1 { None } else { Some(take_name(&mut rest)?.to_owned()) };
        let (values, []) = rest.as_chunks() else { return None };
        let values = values.iter().map(|&value| i16::from_le_bytes(value)).collect();
        Some(Contents { rules, shape, values })
    };
    contents().ok_or(WeightsError::Damaged)
}

fn take_name<'a>(bytes: &mut &'a [u8]) -> Option<&'a str> {
    let length = *bytes.split_off_first()?;
    str::from_utf8(bytes.split_off(..usize::from(length))?).ok()
}

pub(crate) fn check_game(trained: Rules, wanted: Rules) -> Result<(), WeightsError> {
    if trained.rule_set() == wanted.rule_set() {
        Ok(())
    } else {
        Err(WeightsError::Game { trained, wanted })
    }
}

pub(crate) fn checksum(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0, |sum, &byte| mix(sum ^ u64::from(byte)))
}
