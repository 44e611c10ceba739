//! Fits the `pattern` evaluator: its values to how the games went, and its move scores to the
//! moves that the search chose.

mod model;
mod sample;

use lianzhu_rules::Game;
use lianzhu_search::pattern::{Extractor, Weights};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

use crate::adam::Adam;
use crate::{Data, DataError};
use model::Model;
use sample::{Losses, Sample};

const BATCH: usize = 1024;
const RATE: f32 = 0.02;
/// The strength of the pull towards 0, against the loss summed over all samples.
const PRIOR: f32 = 6.0;
/// One game in this many is kept out of the fit, to measure it.
const HELD_OUT: usize = 20;

/// How well the weights do, after one more pass over the data, on games that they were not fitted to.
#[derive(Clone, Copy, Debug)]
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

/// Fits weights from nothing, in `epochs` passes over the data.
pub fn fit_patterns(
    data: &Data,
    epochs: u32,
    seed: u64,
    mut progress: impl FnMut(Epoch),
) -> Result<Weights, DataError> {
    let (mut fitted, mut held_out, mut sides) = (Vec::new(), Vec::new(), 1);
    for (rules, records) in &data.folders {
        let extractor = Extractor::new(*rules);
        sides = extractor.sides();
        for (number, record) in records.iter().enumerate() {
            let samples = if number % HELD_OUT == 0 { &mut held_out } else { &mut fitted };
            samples.extend(Sample::all(Game::new(*rules), record, &extractor));
        }
    }
    if fitted.is_empty() || held_out.is_empty() {
        return Err(DataError::Empty);
    }

    let mut model = Model::new(sides);
    let mut adam = Adam::new(model.parameters.len());
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let (batches, decay) = (fitted.len().div_ceil(BATCH), PRIOR / fitted.len() as f32);
    for epoch in 0..epochs {
        fitted.shuffle(&mut rng);
        for (index, batch) in fitted.chunks(BATCH).enumerate() {
            let gradients = model.gradients(&measure(&model, batch).1, decay);
            let done = (epoch as f32 + index as f32 / batches as f32) / epochs as f32;
            adam.step(&mut model.parameters, &gradients, RATE * (1.0 - done).powi(2));
            model.constrain();
        }
        let (losses, _) = measure(&model, &held_out);
        let (values, choices) = (losses.values.max(1) as f64, losses.choices.max(1) as f64);
        progress(Epoch {
            number: epoch + 1,
            value_loss: losses.value / values,
            move_loss: losses.choice / choices,
            move_hits: losses.hits as f64 / choices,
        });
    }
    Ok(model.rounded())
}

/// The samples' losses, and the mean gradient of each weight.
fn measure(model: &Model, samples: &[Sample]) -> (Losses, Vec<f32>) {
    let weights = model.weights();
    let (mut losses, mut gradients, mut scratch) =
        (Losses::default(), vec![0.0; weights.len()], Vec::new());
    samples
        .iter()
        .for_each(|sample| sample.learn(&weights, &mut gradients, &mut losses, &mut scratch));
    gradients.iter_mut().for_each(|gradient| *gradient /= samples.len() as f32);
    (losses, gradients)
}
