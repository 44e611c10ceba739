//! Everything that the fast board looks up, built once for a rule set and its weights.

use lianzhu_rules::{RuleSet, Rules, Side};

use super::shapes::Classes;
use super::threats::{Code, Threats};
use crate::class::Class;
use crate::pattern::{self, Term, Weights};

/// Added to each of a move score's two terms, so that both fit in seven bits.
const SCORE_BIAS: i16 = 36;
/// The move score of a point with no stone in sight. An occupied point scores 0.
pub const QUIET_SCORE: u8 = 2 * SCORE_BIAS as u8;

/// What an empty point with a given [`Code`] means to the side that the code is for.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
pub struct Entry {
    /// Its part of the value for the side to move, when that is this side.
    pub moving: i16,
    /// And when it is the other.
    pub waiting: i16,
    /// Its part of this side's score for a move there. At least 1.
    pub attack: u8,
    /// Its part of the other side's score for a move there.
    pub defend: u8,
    pub threats: Threats,
}

/// Rows of move-score bonuses around a recent stone. Column 31 is the stone's own, so a block's
/// bonuses are one slice wherever the stone stands.
pub type Halo = [[u8; 64]; pattern::HALO_REACH + 1];

/// The tables of one rule set. They serve every board size.
pub struct Tables {
    pub rule_set: RuleSet,
    pub classes: Classes,
    /// By code: Black's, then White's unless both sides share them, which halves their load on the cache.
    entries: Vec<Entry>,
    /// By side to move, then its threat level, then the other side's.
    pub tempo: [[[i16; 8]; 8]; 2],
    /// By side to move, then for the last stone and the one before it.
    pub halos: [[Halo; 2]; 2],
}

impl Tables {
    pub fn new(rules: Rules, weights: &Weights) -> Tables {
        let mut entries = vec![Entry::default(); pattern::sides(rules) << 16];
        for (side, entries) in Side::BOTH.into_iter().zip(entries.chunks_mut(1 << 16)) {
            let by_combination: Vec<Entry> = (pattern::combinations().enumerate())
                .map(|(combination, classes)| {
                    let weight = |term| weights.get(side, pattern::term_index(term, combination));
                    Entry {
                        moving: weight(Term::Moving),
                        waiting: weight(Term::Waiting),
                        attack: weight(Term::Attack).saturating_add(SCORE_BIAS).clamp(1, 127) as u8,
                        defend: weight(Term::Defend).saturating_add(SCORE_BIAS).clamp(0, 127) as u8,
                        threats: Threats::of(
                            classes.map(|class| Class::ALL[class]),
                            rules.has_fouls(side),
                        ),
                    }
                })
                .collect();
            for (entry, code) in entries.iter_mut().zip(0..=u16::MAX) {
                *entry = by_combination[pattern::combination(Code(code).classes())];
            }
        }
        Tables {
            rule_set: rules.rule_set(),
            classes: Classes::new(rules),
            entries,
            tempo: Side::BOTH.map(|side| {
                std::array::from_fn(|own| {
                    std::array::from_fn(|other| weights.get(side, pattern::tempo_index(own, other)))
                })
            }),
            halos: Side::BOTH.map(|side| [0, 1].map(|age| halo(weights, side, age))),
        }
    }

    /// By side, then by code.
    #[inline]
    pub fn entries(&self) -> [&[Entry; 1 << 16]; 2] {
        [self.entries.first_chunk(), self.entries.last_chunk()]
            .map(|entries| entries.expect("every code has an entry"))
    }
}

fn halo(weights: &Weights, side: Side, age: usize) -> Halo {
    std::array::from_fn(|rows| {
        std::array::from_fn(|column| {
            pattern::halo_index(age, column.abs_diff(31), rows).map_or(0, |index| {
                weights.get(side, pattern::HALO_START + index).clamp(0, 63) as u8
            })
        })
    })
}
