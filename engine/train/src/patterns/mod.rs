//! Fits the `pattern` evaluator: its values to how the games went, and its move scores to the
//! moves that the search chose.

mod model;
mod sample;

use lianzhu_search::pattern::{Extractor, Weights};

use crate::descent::{Fit, Problem};
use crate::losses::Losses;
use crate::{Data, DataError, Epoch};
use model::Model;
use sample::Sample;

/// Fits weights to the data, starting from those of `start` or else from nothing.
pub fn fit_patterns(
    data: &Data,
    start: Option<&Weights>,
    fit: Fit,
    progress: impl FnMut(Epoch),
) -> Result<Weights, DataError> {
    let extractors: Vec<_> =
        data.folders.iter().map(|&(rules, _)| (rules, Extractor::new(rules))).collect();
    let samples = data.samples(|game, ply, target| {
        let (_, extractor) = extractors.iter().find(|(rules, _)| *rules == game.rules())?;
        Sample::new(game, ply, target, extractor)
    })?;
    let mut model = Model::new(data.rules()?, start);
    fit.run(&mut model, samples, progress);
    Ok(model.rounded()?)
}

impl Problem for Model {
    type Sample = Sample;
    const RATE: f32 = 0.015;
    const PRIOR: f32 = 6.0;

    fn parameters(&mut self) -> &mut [f32] {
        &mut self.parameters
    }

    fn measure(&mut self, samples: &[Sample], decay: f32, gradients: &mut Vec<f32>) -> Losses {
        let weights = self.weights();
        let (mut losses, mut of_weights, mut scratch) =
            (Losses::default(), vec![0.0; weights.len()], Vec::new());
        samples
            .iter()
            .for_each(|sample| sample.learn(&weights, &mut of_weights, &mut losses, &mut scratch));
        of_weights.iter_mut().for_each(|gradient| *gradient /= samples.len() as f32);
        *gradients = self.gradients(&of_weights, decay);
        losses
    }

    fn constrain(&mut self) {
        self.keep_halos_positive();
    }
}
