//! Fits the network: its value to how the games went, and its policy to the moves that the search chose.

mod model;
mod pass;
#[cfg(test)]
mod tests;

use lianzhu_rules::Rules;
use lianzhu_search::network::{FEATURES, Inputs, Layout, Network, Reader};

pub use model::random_network;

use crate::descent::{Fit, Problem};
use crate::losses::Losses;
use crate::{Data, DataError, Epoch};
use model::Model;
use pass::{Pass, Target, add};

type Sample = (Inputs, Target);

/// Fits a network to the data, starting from the weights of `start`.
pub fn fit_network(
    data: &Data,
    start: &Network,
    fit: Fit,
    progress: impl FnMut(Epoch),
) -> Result<Network, DataError> {
    let rules = data.rules()?;
    if start.rules().k() != rules.k() {
        return Err(
            lianzhu_search::WeightsError::Game { trained: start.rules(), wanted: rules }.into()
        );
    }
    let reader = Reader::new(rules);
    let samples = data.samples(|game, ply, value| {
        Some((reader.inputs(game)?, Target { value, best: ply.best_point() }))
    })?;
    let mut problem = Training {
        model: Model::new(rules, &reader.vocabulary, start),
        reader,
        weights: Vec::new(),
    };
    fit.run(&mut problem, samples, progress);
    problem.model.weights(&mut problem.weights);
    Ok(Network::from_real(rules, &problem.weights))
}

struct Training {
    model: Model,
    reader: Reader,
    weights: Vec<f32>,
}

impl Problem for Training {
    type Sample = Sample;
    const RATE: f32 = 0.002;
    const PRIOR: f32 = 10.0;

    fn parameters(&mut self) -> &mut [f32] {
        &mut self.model.parameters
    }

    fn measure(&mut self, samples: &[Sample], decay: f32, gradients: &mut Vec<f32>) -> Losses {
        self.model.weights(&mut self.weights);
        gradients.clear();
        gradients.resize(self.weights.len(), 0.0);
        let losses = learn(&self.reader, self.model.layout, &self.weights, samples, gradients);
        let share = 1.0 / samples.len() as f32;
        gradients.iter_mut().for_each(|gradient| *gradient *= share);
        self.model.complete_gradients(gradients, decay);
        losses
    }
}

/// The samples' losses. Their gradients are added to `gradients`.
#[multiversion::multiversion(targets("x86_64+avx512f+avx512vl", "x86_64+avx2"))]
fn learn(
    reader: &Reader,
    layout: Layout,
    weights: &[f32],
    samples: &[Sample],
    gradients: &mut [f32],
) -> Losses {
    let mut pass =
        Pass { layout, weights, gradients, losses: Losses::default(), points: Vec::new() };
    let (mut points, mut empty_points) = (Vec::new(), Vec::new());
    let mut boards: Vec<Rules> = Vec::new();
    for (inputs, _) in samples {
        if !boards.contains(&inputs.rules()) {
            boards.push(inputs.rules());
        }
    }
    for rules in boards {
        reader.points(&Inputs::empty_board(rules), &mut empty_points);
        let (empty, mut of_empty) = (pass.pool(&empty_points), [0.0; FEATURES]);
        for (inputs, target) in samples.iter().filter(|(inputs, _)| inputs.rules() == rules) {
            reader.points(inputs, &mut points);
            let of_pooled =
                pass.learn(&points, (inputs.head.into(), inputs.context.into()), &empty, *target);
            add(&mut of_empty, &of_pooled, -1.0);
        }
        pass.pool(&empty_points);
        pass.unpool(&empty_points, &of_empty, &[0.0; FEATURES]);
    }
    pass.losses
}
