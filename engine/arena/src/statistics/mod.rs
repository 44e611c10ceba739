//! What a match's results say of the engines' strength.
//!
//! The two games of a pair share an opening, so they are not independent. All error bars and tests
//! therefore count pairs.

mod elo;
mod sprt;

pub use elo::Elo;
pub use sprt::{Hypothesis, Sprt};

/// How many pairs of games an engine scored 0, ½, 1, 1½ and 2 points in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pairs(pub [u64; 5]);

impl Pairs {
    /// The score per game of each kind of pair.
    const SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

    /// How many pairs there are.
    pub fn count(&self) -> u64 {
        self.0.iter().sum()
    }

    /// The mean over all pairs of some function of a pair's score.
    fn mean(&self, of: impl Fn(f64) -> f64) -> f64 {
        let terms =
            self.0.iter().zip(Pairs::SCORES).map(|(&count, score)| count as f64 * of(score));
        terms.sum::<f64>() / self.count() as f64
    }
}
