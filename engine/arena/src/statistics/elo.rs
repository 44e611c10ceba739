//! Logistic Elo, with a 95% interval.

use super::Pairs;

/// The normal distribution's 97.5th percentile.
pub(super) const Z: f64 = 1.959_963_984_540_054;

/// An engine's lead over its opponents. Each number may be infinite, but is never NaN.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Elo {
    /// The best estimate: infinite after a score of 0% or 100%.
    pub estimate: f64,
    /// The interval's lower end.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
}

impl Elo {
    /// The lead that a score from 0 to 1 shows, when these are the complete pairs among its games.
    pub fn new(score: f64, pairs: &Pairs) -> Elo {
        let count = pairs.count() as f64;
        let by_variance = Z * (pairs.variance() / count).sqrt();
        // Pairs that nearly all ended alike show little variance, which would claim too much, and
        // more for a worse score. So allow at least for the largest share of other results that
        // could have gone unseen.
        let unseen = 1.0 - 0.025_f64.powf(1.0 / count);
        let margin = by_variance.max(unseen * score.max(1.0 - score));
        let (low, high) = (score - margin, score + margin);
        Elo { estimate: from_score(score), low: from_score(low), high: from_score(high) }
    }
}

fn from_score(score: f64) -> f64 {
    let score = score.clamp(0.0, 1.0);
    400.0 * (score / (1.0 - score)).log10()
}

pub(crate) fn to_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}
