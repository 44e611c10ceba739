//! What a position is worth: an estimate, or a proven result.

use std::ops::Neg;

use strum::{Display, EnumString};

/// A position's worth to the side to move.
///
/// ```
/// # use lianzhu_rules::Score;
/// assert_eq!(Score::Estimate(0).win_rate(), 0.5);
/// assert_eq!(Score::Win(3).mate(), Some(2));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// An estimate. See [`Score::win_rate`] for its scale.
    Estimate(i32),
    /// A proven win, within this many plies.
    Win(u32),
    /// A proven loss, within this many plies.
    Loss(u32),
    /// A proven draw.
    Draw,
}

/// A proven result for the side to move.
///
/// ```
/// # use lianzhu_rules::Verdict;
/// assert!(Verdict::Draw < Verdict::Win);
/// assert_eq!((-Verdict::Win).to_string(), "loss");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Display, EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Verdict {
    /// It loses against best play.
    Loss,
    /// Best play draws.
    Draw,
    /// It can force a win.
    Win,
}

impl Score {
    /// An estimate of this size multiplies the odds of winning by e.
    pub const SCALE: f64 = 200.0;

    /// The expected result from 0 to 1: `1 / (1 + exp(-estimate / 200))`.
    pub fn win_rate(self) -> f64 {
        match self {
            Score::Estimate(estimate) => 1.0 / (1.0 + (-f64::from(estimate) / Score::SCALE).exp()),
            Score::Win(_) => 1.0,
            Score::Loss(_) => 0.0,
            Score::Draw => 0.5,
        }
    }

    /// The estimate with this expected result: the inverse of [`Score::win_rate`].
    ///
    /// ```
    /// # use lianzhu_rules::Score;
    /// assert_eq!(Score::from_win_rate(Score::Estimate(120).win_rate()), Score::Estimate(120));
    /// ```
    pub fn from_win_rate(rate: f64) -> Score {
        let rate = rate.clamp(0.001, 0.999);
        Score::Estimate((Score::SCALE * (rate / (1.0 - rate)).ln()).round() as i32)
    }

    /// The moves that people and UCI count to a win, or negated to a loss: the winner's alone.
    pub fn mate(self) -> Option<i64> {
        match self {
            Score::Win(plies) => Some(i64::from(plies.div_ceil(2))),
            Score::Loss(plies) => Some(-i64::from(plies.div_ceil(2))),
            Score::Estimate(_) | Score::Draw => None,
        }
    }

    /// What is proven, if anything is.
    ///
    /// ```
    /// # use lianzhu_rules::{Score, Verdict};
    /// assert_eq!(Score::Loss(4).verdict(), Some(Verdict::Loss));
    /// assert_eq!(Score::Estimate(900).verdict(), None);
    /// ```
    pub fn verdict(self) -> Option<Verdict> {
        match self {
            Score::Estimate(_) => None,
            Score::Win(_) => Some(Verdict::Win),
            Score::Loss(_) => Some(Verdict::Loss),
            Score::Draw => Some(Verdict::Draw),
        }
    }
}

/// The same result, seen from the other side.
impl Neg for Verdict {
    type Output = Verdict;

    fn neg(self) -> Verdict {
        match self {
            Verdict::Loss => Verdict::Win,
            Verdict::Draw => Verdict::Draw,
            Verdict::Win => Verdict::Loss,
        }
    }
}
