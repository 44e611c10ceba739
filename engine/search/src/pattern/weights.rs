//! A set of `pattern` weights, and its file.
//!
//! The file is `LZPT`, a version (2 bytes), the number of sides with weights of their own (2 bytes:
//! 1 if both share them), the weights (2 bytes each, signed), and a checksum of all that (8 bytes).
//! Numbers are little-endian.

use lianzhu_rules::{Side, Variant};

use super::{Term, WEIGHTS_PER_SIDE, combinations, term_index};
use crate::hashing::mix;

const MAGIC: &[u8; 4] = b"LZPT";
const VERSION: u16 = 1;

/// The weights for one rule set.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    /// Black's, then White's unless both sides share them.
    values: Vec<i16>,
}

/// Why bytes hold no weights.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WeightsError {
    /// They are some other kind of file.
    #[error("not a file of pattern weights")]
    Kind,
    /// They come from a later release.
    #[error("pattern weights of format version {0}; this program reads version {VERSION}")]
    Version(u16),
    /// They were cut short or changed.
    #[error("the pattern weights are damaged: their length or checksum is wrong")]
    Damaged,
}

impl Weights {
    /// Weights for one or two sides, end to end.
    ///
    /// # Panics
    /// If there are not [`WEIGHTS_PER_SIDE`] for each.
    pub fn new(values: Vec<i16>) -> Weights {
        assert!([WEIGHTS_PER_SIDE, 2 * WEIGHTS_PER_SIDE].contains(&values.len()));
        Weights { values }
    }

    /// The weights that ship with the program. Other lengths than five use freestyle's.
    pub fn built_in(variant: Variant) -> Weights {
        let bytes: &[u8] = match variant {
            Variant::Freestyle => include_bytes!("../../weights/gomoku.pattern"),
            Variant::Standard => include_bytes!("../../weights/standard.pattern"),
            Variant::Renju => include_bytes!("../../weights/renju.pattern"),
            Variant::Caro => include_bytes!("../../weights/caro.pattern"),
            Variant::CaroOverline => include_bytes!("../../weights/caro-overline.pattern"),
        };
        Weights::from_bytes(bytes).expect("the built-in weights are whole")
    }

    /// A rough guess from the classes alone, for the first round of self-play.
    pub fn untrained() -> Weights {
        const WORTH: [i16; 16] = [0, 0, 0, 1, 3, 4, 5, 4, 5, 10, 12, 9, 30, 0, 0, 60];
        let mut values = vec![0; WEIGHTS_PER_SIDE];
        for (combination, classes) in combinations().enumerate() {
            let [.., second, first] = classes.map(|class| WORTH[class]);
            let worth = classes.iter().map(|&class| WORTH[class]).sum::<i16>() + first.min(second);
            for (term, weight) in
                Term::ALL.into_iter().zip([12 * worth, -8 * worth, 2 * worth, 3 * worth / 2])
            {
                values[term_index(term, combination)] = weight;
            }
        }
        Weights { values }
    }

    pub(crate) fn get(&self, side: Side, index: usize) -> i16 {
        self.values[(side.index() * WEIGHTS_PER_SIDE) % self.values.len() + index]
    }

    /// The weights as a file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let sides = (self.values.len() / WEIGHTS_PER_SIDE) as u16;
        let mut bytes = [&MAGIC[..], &VERSION.to_le_bytes(), &sides.to_le_bytes()].concat();
        bytes.extend(self.values.iter().flat_map(|value| value.to_le_bytes()));
        bytes.extend(checksum(&bytes).to_le_bytes());
        bytes
    }

    /// The weights in a file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Weights, WeightsError> {
        let (numbers, _) = bytes.strip_prefix(MAGIC).ok_or(WeightsError::Kind)?.as_chunks::<2>();
        let [version, sides, values @ .., _, _, _, _] = numbers else {
            return Err(WeightsError::Damaged);
        };
        let (version, sides) =
            (u16::from_le_bytes(*version), usize::from(u16::from_le_bytes(*sides)));
        if version != VERSION {
            return Err(WeightsError::Version(version));
        }
        let whole = bytes
            .split_last_chunk()
            .is_some_and(|(body, sum)| checksum(body) == u64::from_le_bytes(*sum));
        if !whole || !(1..=2).contains(&sides) || values.len() != sides * WEIGHTS_PER_SIDE {
            return Err(WeightsError::Damaged);
        }
        Ok(Weights { values: values.iter().map(|&value| i16::from_le_bytes(value)).collect() })
    }

    /// A number that tells these weights from others.
    pub fn checksum(&self) -> u64 {
        checksum(&self.to_bytes())
    }
}

fn checksum(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0, |sum, &byte| mix(sum ^ u64::from(byte)))
}
