//! The file that holds an evaluator's weights.
//!
//! It is four letters for the kind of weights, a version (2 bytes), the length of the game's name
//! (1 byte) and that name, the weights (2 bytes each, signed), and a checksum of all that (8 bytes).
//! Numbers are little-endian.

use lianzhu_rules::Rules;

use crate::hashing::mix;

const VERSION: u16 = 1;

#[derive(Clone, Copy)]
pub(crate) struct Kind {
    pub letters: &'static [u8; 4],
    pub name: &'static str,
}

/// Why weights cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WeightsError {
    /// The bytes are some other kind of file.
    #[error("not a file of {0} weights")]
    Kind(&'static str),
    /// They come from a later release.
    #[error("weights of format version {0}, but this program reads version {VERSION}")]
    Version(u16),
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

pub(crate) fn write(kind: Kind, rules: Rules, values: &[i16]) -> Vec<u8> {
    let game = rules.to_string();
    let mut bytes =
        [&kind.letters[..], &VERSION.to_le_bytes(), &[game.len() as u8], game.as_bytes()].concat();
    bytes.extend(values.iter().flat_map(|value| value.to_le_bytes()));
    bytes.extend(checksum(&bytes).to_le_bytes());
    bytes
}

pub(crate) fn read(kind: Kind, bytes: &[u8]) -> Result<(Rules, Vec<i16>), WeightsError> {
    let rest = bytes.strip_prefix(kind.letters).ok_or(WeightsError::Kind(kind.name))?;
    let (version, rest) = rest.split_first_chunk().ok_or(WeightsError::Damaged)?;
    if u16::from_le_bytes(*version) != VERSION {
        return Err(WeightsError::Version(u16::from_le_bytes(*version)));
    }
    let contents = || {
        let (rest, sum) = rest.split_last_chunk()?;
        (checksum(&bytes[..bytes.len() - 8]) == u64::from_le_bytes(*sum)).then_some(())?;
        let (&length, rest) = rest.split_first()?;
        let (game, rest) = rest.split_at_checked(length.into())?;
        let (values, []) = rest.as_chunks() else { return None };
        Some((
            str::from_utf8(game).ok()?.parse().ok()?,
            values.iter().map(|&value| i16::from_le_bytes(value)).collect(),
        ))
    };
    contents().ok_or(WeightsError::Damaged)
}

/// Whether two games differ in nothing but the size of the board.
pub(crate) fn same_rule_set(first: Rules, second: Rules) -> bool {
    (first.k(), first.variant()) == (second.k(), second.variant())
}

pub(crate) fn check_game(trained: Rules, wanted: Rules) -> Result<(), WeightsError> {
    if same_rule_set(trained, wanted) {
        Ok(())
    } else {
        Err(WeightsError::Game { trained, wanted })
    }
}

pub(crate) fn checksum(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0, |sum, &byte| mix(sum ^ u64::from(byte)))
}
