//! The sequential probability ratio test, which ends a match once it has shown enough.
//!
//! This is the generalised test over pairs of games: each hypothesis is stood for by the likeliest
//! distribution of pair scores that has its Elo.

use std::fmt;
use std::str::FromStr;

use super::{Pairs, elo};

/// A test of whether the first engine leads by `elo0` or by `elo1`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    /// The lead under H0.
    pub elo0: f64,
    /// The larger lead under H1.
    pub elo1: f64,
    /// The chance of accepting H1 when H0 is true.
    pub alpha: f64,
    /// The chance of accepting H0 when H1 is true.
    pub beta: f64,
}

/// What a test can accept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hypothesis {
    /// The lead is nearer `elo0`, or below it.
    H0,
    /// The lead is nearer `elo1`, or above it.
    H1,
}

impl Sprt {
    /// The log-likelihood ratios at which H0 and H1 are accepted.
    pub fn bounds(&self) -> (f64, f64) {
        ((self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln())
    }

    /// The log-likelihood ratio of H1 to H0.
    pub fn llr(&self, pairs: &Pairs) -> f64 {
        if pairs.count() == 0 {
            return 0.0;
        }
        // A result not yet seen gets a small weight, so that any mean score can be fitted.
        let weights = pairs.0.map(|count| (count as f64).max(1e-3));
        let fit = |elo| log_likelihood(weights, elo::to_score(elo));
        fit(self.elo1) - fit(self.elo0)
    }

    /// What these pairs decide, if anything.
    pub fn decide(&self, pairs: &Pairs) -> Option<Hypothesis> {
        let (llr, (lower, upper)) = (self.llr(pairs), self.bounds());
        (llr <= lower).then_some(Hypothesis::H0).or((llr >= upper).then_some(Hypothesis::H1))
    }
}

/// The log-likelihood, but for a constant, of the likeliest distribution with this mean score.
///
/// That distribution divides each observed frequency by `1 + t * (score - mean)`, for the one `t`
/// that gives it the mean. Its mean falls as `t` rises, so bisection finds `t`.
fn log_likelihood(weights: [f64; 5], mean: f64) -> f64 {
    let sum = |term: &dyn Fn(f64) -> f64| -> f64 {
        weights.iter().zip(Pairs::SCORES).map(|(weight, score)| weight * term(score - mean)).sum()
    };
    let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
    for _ in 0..50 {
        let t = low.midpoint(high);
        if sum(&|excess| excess / (1.0 + t * excess)) > 0.0 { low = t } else { high = t }
    }
    let t = low.midpoint(high);
    -sum(&|excess| (t * excess).max(f64::EPSILON - 1.0).ln_1p())
}

/// `elo0=0 elo1=10 alpha=0.05 beta=0.05`, or the numbers alone in that order; commas serve as
/// spaces, and the last two may be left out.
impl FromStr for Sprt {
    type Err = String;

    fn from_str(text: &str) -> Result<Sprt, String> {
        const KEYS: [&str; 4] = ["elo0", "elo1", "alpha", "beta"];
        let mut values = [None, None, Some(0.05), Some(0.05)];
        for (place, word) in text.split([',', ' ']).filter(|word| !word.is_empty()).enumerate() {
            let (slot, number) = match word.split_once('=') {
                Some((key, number)) => (KEYS.iter().position(|&known| known == key), number),
                None => ((place < KEYS.len()).then_some(place), word),
            };
            let (slot, number) = slot.zip(number.parse::<f64>().ok()).ok_or_else(|| {
                format!("'{word}' is not one of elo0=E elo1=E alpha=A beta=B, with a number")
            })?;
            values[slot] = Some(number);
        }
        let [Some(elo0), Some(elo1), Some(alpha), Some(beta)] = values else {
            return Err("give both elo0 and elo1, as in elo0=0 elo1=10".to_owned());
        };
        if !(-1000.0 <= elo0 && elo0 < elo1 && elo1 <= 1000.0) {
            return Err("elo0 must be below elo1, and both between -1000 and 1000".to_owned());
        }
        if ![alpha, beta].iter().all(|&chance| 0.0 < chance && chance < 0.5) {
            return Err("alpha and beta must lie between 0 and 0.5".to_owned());
        }
        Ok(Sprt { elo0, elo1, alpha, beta })
    }
}

impl fmt::Display for Sprt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Sprt { elo0, elo1, alpha, beta } = self;
        write!(f, "elo0={elo0} elo1={elo1} alpha={alpha} beta={beta}")
    }
}
