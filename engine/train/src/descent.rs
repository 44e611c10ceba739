//! Gradient descent over shuffled batches, with a learning rate that falls to 0.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

use crate::adam::Adam;
use crate::data::Samples;
use crate::losses::{Epoch, Losses};

/// The largest batch. Little data gets smaller ones, so that an epoch still has this many.
const BATCH: usize = 1024;
const BATCHES: usize = 100;

/// Parameters, and a loss to lower.
pub(crate) trait Problem {
    type Sample;
    /// The learning rate at the start.
    const RATE: f32;
    /// The strength of the pull towards 0, against the loss summed over all samples.
    const PRIOR: f32;

    fn parameters(&mut self) -> &mut [f32];

    /// The samples' losses. `gradients` is left with the mean for each parameter, `decay` included.
    fn measure(&mut self, samples: &[Self::Sample], decay: f32, gradients: &mut Vec<f32>)
    -> Losses;

    /// Brings the parameters back within their bounds after a step.
    fn constrain(&mut self) {}
}

/// The settings of a fit.
#[derive(Clone, Copy, Debug)]
pub struct Fit {
    /// Passes over the data.
    pub epochs: u32,
    /// Decides the order of the data.
    pub seed: u64,
    /// Multiplies the learning rate. Less than 1 keeps more of the weights that the fit starts from.
    pub pace: f32,
}

impl Fit {
    pub(crate) fn run<P: Problem>(
        self,
        problem: &mut P,
        samples: Samples<P::Sample>,
        mut progress: impl FnMut(Epoch),
    ) {
        let Samples { mut fitted, held_out } = samples;
        let mut adam = Adam::new(problem.parameters().len());
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(self.seed);
        let mut gradients = Vec::new();
        let (size, decay) =
            ((fitted.len() / BATCHES).clamp(16, BATCH), P::PRIOR / fitted.len() as f32);
        let batches = fitted.len().div_ceil(size);
        for epoch in 0..self.epochs {
            fitted.shuffle(&mut rng);
            for (index, batch) in fitted.chunks(size).enumerate() {
                problem.measure(batch, decay, &mut gradients);
                let done = (epoch as f32 + index as f32 / batches as f32) / self.epochs as f32;
                adam.step(problem.parameters(), &gradients, self.pace * P::RATE * (1.0 - done));
                problem.constrain();
            }
            progress(problem.measure(&held_out, decay, &mut gradients).epoch(epoch + 1));
        }
    }
}
