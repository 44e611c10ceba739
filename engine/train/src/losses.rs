//! The losses that a fit lowers.

/// Sums over samples.
#[derive(Clone, Copy, Default)]
pub(crate) struct Losses {
    pub value: f64,
    values: usize,
    pub quantile: f64,
    pub choice: f64,
    choices: usize,
    /// The choices that had the highest score.
    hits: usize,
}

/// How well the weights do, after one more pass over the data, on games that they were not fitted to.
#[derive(Clone, Copy, Debug, Default)]
pub struct Epoch {
    /// The passes so far.
    pub number: u32,
    /// The mean cross-entropy of the value. Knowing nothing gives 0.693.
    pub value_loss: f64,
    /// The mean cross-entropy of the move scores.
    pub move_loss: f64,
    /// The share of positions where the search's choice has the highest score.
    pub move_hits: f64,
}

impl Losses {
    /// Counts a value, given in natural-log odds, and returns the loss's gradient with respect to it.
    #[inline]
    pub fn add_value(&mut self, logit: f32, target: f32) -> f32 {
        self.value += f64::from(logit.max(0.0) + (-logit.abs()).exp().ln_1p() - target * logit);
        self.values += 1;
        1.0 / (1.0 + (-logit).exp()) - target
    }

    /// Counts a guess that `share` of all scores should lie below, and returns the loss's gradient
    /// with respect to it.
    #[inline]
    pub fn add_quantile(&mut self, guess: f32, score: f32, share: f32) -> f32 {
        let gradient = f32::from(score < guess) - share;
        self.quantile += f64::from(gradient * (guess - score));
        gradient
    }

    /// Counts a choice. `total` is the sum of `exp(score - top)` over all the moves.
    #[inline]
    pub fn add_choice(&mut self, chosen: f32, top: f32, total: f32) {
        self.choice += f64::from(total.ln() + top - chosen);
        self.choices += 1;
        self.hits += usize::from(chosen == top);
    }

    pub fn epoch(self, number: u32) -> Epoch {
        let (values, choices) = (self.values.max(1) as f64, self.choices.max(1) as f64);
        Epoch {
            number,
            value_loss: self.value / values,
            move_loss: self.choice / choices,
            move_hits: self.hits as f64 / choices,
        }
    }
}

impl std::ops::AddAssign for Losses {
    fn add_assign(&mut self, more: Losses) {
        self.value += more.value;
        self.values += more.values;
        self.quantile += more.quantile;
        self.choice += more.choice;
        self.choices += more.choices;
        self.hits += more.hits;
    }
}

impl std::fmt::Display for Epoch {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            f,
            "value loss {:.4}, move loss {:.4}, best move first {:.1}%",
            self.value_loss,
            self.move_loss,
            100.0 * self.move_hits
        )
    }
}
