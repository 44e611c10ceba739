//! What a match's results say of the engines' strength.
//!
//! The two games of a pair share an opening, so they are not independent. All error bars and tests
//! therefore count pairs.

mod elo;
mod rating;
mod sprt;

pub use elo::Elo;
pub(crate) use elo::to_score;
pub use rating::{Meeting, joint_ratings, linked_to_first};
pub use sprt::{Hypothesis, Model, Sprt};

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

    fn variance(&self) -> f64 {
        moments(self.0.map(|count| count as f64)).1
    }
}

impl std::ops::Add for Pairs {
    type Output = Pairs;

    fn add(self, other: Pairs) -> Pairs {
        Pairs(std::array::from_fn(|kind| self.0[kind] + other.0[kind]))
    }
}

/// The mean and variance of a pair's score, when the kinds of pair have these weights.
fn moments(weights: [f64; 5]) -> (f64, f64) {
    let total: f64 = weights.iter().sum();
    let mean_of = |of: &dyn Fn(f64) -> f64| -> f64 {
        weights.iter().zip(Pairs::SCORES).map(|(weight, score)| weight * of(score) / total).sum()
    };
    let mean = mean_of(&|score| score);
    (mean, mean_of(&|score| (score - mean).powi(2)))
}
