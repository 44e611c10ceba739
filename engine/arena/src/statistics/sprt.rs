//! The sequential probability ratio test, which ends a match once it has shown enough.
//!
//! This is the generalised test over pairs of games: each hypothesis is stood for by the likeliest
//! distribution of pair scores that has its Elo.

use std::f64::consts::{LN_10, SQRT_2};
use std::fmt;
use std::str::FromStr;

use super::{Pairs, elo, moments};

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
    /// The scale of `elo0` and `elo1`.
    pub model: Model,
}

/// What a number of Elo means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Model {
    /// An expected score.
    #[default]
    Logistic,
    /// The score's distance from one half in standard deviations, as fastchess has it by default.
    Normalized,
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
        let fit = |elo| match self.model {
            Model::Logistic => {
                divisors(weights, Pairs::SCORES.map(|score| score - elo::to_score(elo)))
            }
            Model::Normalized => normalized_divisors(weights, SQRT_2 * elo * LN_10 / 800.0),
        };
        let (h0, h1) = (fit(self.elo0), fit(self.elo1));
        (0..5).map(|kind| weights[kind] * (h0[kind] / h1[kind]).ln()).sum()
    }

    /// What these pairs decide, if anything.
    pub fn decide(&self, pairs: &Pairs) -> Option<Hypothesis> {
        let (llr, (lower, upper)) = (self.llr(pairs), self.bounds());
        (llr <= lower).then_some(Hypothesis::H0).or((llr >= upper).then_some(Hypothesis::H1))
    }
}

/// What to divide each observed frequency by, to get the likeliest distribution in which the mean of
/// `excess` is zero.
///
/// Each divisor is `1 + t * excess`, for one `t`. The mean falls as `t` rises, so bisection finds it.
fn divisors(weights: [f64; 5], excess: [f64; 5]) -> [f64; 5] {
    let mut low = -1.0 / excess.into_iter().fold(f64::EPSILON, f64::max);
    let mut high = -1.0 / excess.into_iter().fold(-f64::EPSILON, f64::min);
    for _ in 0..50 {
        let t = low.midpoint(high);
        let terms = weights.iter().zip(excess).map(|(weight, x)| weight * x / (1.0 + t * x));
        if terms.sum::<f64>() > 0.0 { low = t } else { high = t }
    }
    excess.map(|x| (1.0 + low.midpoint(high) * x).max(f64::EPSILON))
}

/// The same for the likeliest distribution whose mean is this many standard deviations above one half.
///
/// That condition is not linear, so it is replaced by its tangent at the last fit, until that settles.
fn normalized_divisors(weights: [f64; 5], deviations: f64) -> [f64; 5] {
    let mut fitted = [1.0; 5];
    let mut found = [1.0; 5];
    for _ in 0..20 {
        let (mean, variance) = moments(fitted);
        let tangent = |score: f64| (variance + (score - mean).powi(2)) / (2.0 * variance.sqrt());
        found =
            divisors(weights, Pairs::SCORES.map(|score| score - 0.5 - deviations * tangent(score)));
        fitted = std::array::from_fn(|kind| weights[kind] / found[kind]);
    }
    found
}

/// `elo0=0 elo1=10 alpha=0.05 beta=0.05`, or the numbers alone in that order; commas serve as
/// spaces, and the last two may be left out. `model=normalized` may follow.
impl FromStr for Sprt {
    type Err = String;

    fn from_str(text: &str) -> Result<Sprt, String> {
        const KEYS: [&str; 4] = ["elo0", "elo1", "alpha", "beta"];
        let mut values = [None, None, Some(0.05), Some(0.05)];
        let words = text.split([',', ' ']).filter(|word| !word.is_empty());
        let (models, numbers): (Vec<_>, Vec<_>) =
            words.partition(|word| word.starts_with("model="));
        let model =
            models.last().map_or(Ok(Model::default()), |word| word["model=".len()..].parse());
        let model = model.map_err(|_| "model must be logistic or normalized")?;
        for (place, word) in numbers.into_iter().enumerate() {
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
        Ok(Sprt { elo0, elo1, alpha, beta, model })
    }
}

impl fmt::Display for Sprt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Sprt { elo0, elo1, alpha, beta, model } = self;
        write!(f, "elo0={elo0} elo1={elo1} alpha={alpha} beta={beta}")?;
        if *model == Model::default() { Ok(()) } else { write!(f, " model={model}") }
    }
}
