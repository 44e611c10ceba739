//! A set of `pattern` weights.

use lianzhu_rules::{Rules, Side, Variant};

use super::{Term, WEIGHTS_PER_SIDE, combinations, sides, term_index};
use crate::weights_file::{self, Contents, Kind, WeightsError};

const KIND: Kind = Kind { letters: b"LZPT", name: "pattern", newest: 1 };

/// The weights for one rule set.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    rules: Rules,
    /// Black's, then White's unless both sides share them.
    values: Vec<i16>,
}

impl Weights {
    /// Weights for each of the game's [`sides`], end to end.
    pub fn new(rules: Rules, values: Vec<i16>) -> Result<Weights, WeightsError> {
        (values.len() == sides(rules) * WEIGHTS_PER_SIDE)
            .then_some(Weights { rules, values })
            .ok_or(WeightsError::Damaged)
    }

    /// The weights that ship with the program. Other lengths than five use those of `gomoku`.
    pub fn built_in(rules: Rules) -> Weights {
        let bytes: &[u8] = match rules.variant() {
            Variant::Freestyle => include_bytes!("../../weights/gomoku.pattern"),
            Variant::Standard => include_bytes!("../../weights/standard.pattern"),
            Variant::Renju => include_bytes!("../../weights/renju.pattern"),
            Variant::Caro => include_bytes!("../../weights/caro.pattern"),
            Variant::CaroOverline => include_bytes!("../../weights/caro-overline.pattern"),
        };
        Weights { rules, ..Weights::from_bytes(bytes).expect("the built-in weights are whole") }
    }

    /// A rough guess from the classes alone, for the first round of self-play.
    pub fn untrained(rules: Rules) -> Weights {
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
        Weights { rules, values: values.repeat(sides(rules)) }
    }

    /// The game that they were fitted to.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// One weight of a side, by its place among that side's.
    pub fn get(&self, side: Side, index: usize) -> i16 {
        self.values[side.index() % sides(self.rules) * WEIGHTS_PER_SIDE + index]
    }

    /// The weights as a file.
    pub fn to_bytes(&self) -> Vec<u8> {
        weights_file::write(
            KIND,
            &Contents { rules: self.rules, shape: None, values: self.values.clone() },
        )
    }

    /// The weights in a file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Weights, WeightsError> {
        weights_file::read(KIND, bytes).and_then(|file| Weights::new(file.rules, file.values))
    }

    /// A number that tells these weights from others.
    pub fn checksum(&self) -> u64 {
        weights_file::checksum(&self.to_bytes())
    }
}
