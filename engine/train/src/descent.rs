//! Gradient descent over shuffled batches of games, with a learning rate that falls to 0.
//!
//! A batch is cut into chunks whose size does not depend on the number of threads, and their
//! gradients are added in order. So any number of threads gives the same weights, to the bit.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use lianzhu_rules::Rules;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rayon::prelude::*;

use crate::adam::Adam;
use crate::checkpoint::Checkpoint;
use crate::data::{Data, DataError, Place};
use crate::losses::{Epoch, Losses};
use crate::muon::Layer;
use crate::record::Record;

/// The positions in the largest batch. Little data gets smaller ones, so that an epoch still has
/// [`BATCHES`].
const BATCH: usize = 2048;
const BATCHES: usize = 100;
/// The positions that one thread takes at a time.
const CHUNK: usize = 256;
/// The most work that a fit loses when it is stopped.
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(20);

/// A game, and the value to fit at each of its plies.
pub(crate) struct Lesson<'a> {
    pub record: &'a Record,
    pub targets: Vec<f32>,
}

/// A loss to lower, by parameters that all start at 0.
pub(crate) trait Problem: Sync {
    /// The learning rate at the start.
    const RATE: f32;
    /// The strength of the pull towards 0, against the loss summed over all positions.
    const PRIOR: f32;

    /// How many there are.
    fn parameters(&self) -> usize;

    /// The evaluator's weights, as real numbers.
    fn weights(&self, parameters: &[f32]) -> Vec<f32>;

    /// Adds to the weights' gradients and to the losses those of some games.
    fn learn(
        &self,
        weights: &[f32],
        rules: Rules,
        games: &[Lesson],
        gradients: &mut [f32],
        losses: &mut Losses,
    );

    /// The parameters' gradients, from the weights' and from a pull of strength `prior` towards 0.
    fn gradients(&self, parameters: &[f32], of_weights: &[f32], prior: f32) -> Vec<f32>;

    /// The dense layers that take steps of [Muon](crate::muon).
    fn layers(&self) -> Vec<Layer> {
        Vec::new()
    }

    /// Reins the parameters in after a step at this learning rate.
    fn constrain(&self, parameters: &mut [f32], rate: f32);
}

/// The settings of a fit.
#[derive(Clone, Debug)]
pub struct Fit {
    /// Passes over the data.
    pub epochs: u32,
    /// Decides the order of the data.
    pub seed: u64,
    /// Multiplies the learning rate. Less than 1 keeps more of the weights that the fit starts from.
    pub pace: f32,
    /// The share of a position's target that comes from the later scores of its game.
    pub lambda: f64,
    /// Threads to work on. They change no result.
    pub threads: usize,
    /// A file that holds the fit's state while it runs, and from which the same fit goes on.
    pub checkpoint: Option<PathBuf>,
}

impl Fit {
    /// The fitted parameters. `progress` hears of each epoch that this run finishes.
    pub(crate) fn run<P: Problem>(
        &self,
        problem: &P,
        data: &Data,
        mut progress: impl FnMut(Epoch),
    ) -> Result<Vec<f32>, DataError> {
        let (mut fitted, held_out) = data.split()?;
        let games_with = |positions: usize| (positions * data.games()).div_ceil(data.positions());
        let batch = games_with((data.positions() / BATCHES).clamp(16, BATCH));
        let batches = fitted.len().div_ceil(batch);
        let steps = batches * self.epochs as usize;
        // Gradients are sums over a batch, so each batch bears its share of the prior.
        let prior = P::PRIOR / batches as f32;

        let mut adam = Adam::new(problem.parameters());
        let first_weights = problem.weights(&adam.parameters);
        let checkpoint =
            Checkpoint::new(self.checkpoint.as_deref(), &self.identity(data, &first_weights));
        checkpoint.restore(&mut adam);
        let mut workers = Workers {
            pool: rayon::ThreadPoolBuilder::new().num_threads(self.threads).build()?,
            lambda: self.lambda,
            chunk: games_with(CHUNK),
            gradients: vec![first_weights; batch.div_ceil(games_with(CHUNK))],
        };

        let mut rng = Xoshiro256PlusPlus::seed_from_u64(self.seed);
        let layers = problem.layers();
        let mut saved = Instant::now();
        for epoch in 1..=self.epochs {
            fitted.shuffle(&mut rng);
            let done = adam.steps - (epoch as usize - 1) * batches;
            for games in fitted.chunks(batch).skip(done) {
                workers.learn(problem, &problem.weights(&adam.parameters), data, games)?;
                let gradients = problem.gradients(&adam.parameters, &workers.gradients[0], prior);
                let left = 1.0 - adam.steps as f32 / steps as f32;
                let rate = self.pace * P::RATE * left;
                adam.step(&gradients, rate, &layers);
                problem.constrain(&mut adam.parameters, rate);
                if saved.elapsed() > CHECKPOINT_INTERVAL {
                    checkpoint.save(&adam)?;
                    saved = Instant::now();
                }
            }
            if done <= batches {
                checkpoint.save(&adam)?;
                let weights = problem.weights(&adam.parameters);
                let mut losses = Losses::default();
                for games in held_out.chunks(batch) {
                    losses += workers.learn(problem, &weights, data, games)?;
                }
                progress(losses.epoch(epoch));
            }
        }
        Ok(adam.parameters)
    }

    /// Everything that decides the result.
    fn identity(&self, data: &Data, first_weights: &[f32]) -> Vec<u64> {
        let settings = [
            self.epochs.into(),
            self.seed,
            self.pace.to_bits().into(),
            self.lambda.to_bits(),
            data.checksum(),
        ];
        settings
            .into_iter()
            .chain(first_weights.iter().map(|weight| weight.to_bits().into()))
            .collect()
    }

    /// Removes the checkpoint, once the result is safe elsewhere.
    pub fn finish(&self) {
        // One that stays behind does no harm.
        self.checkpoint.iter().for_each(|path| _ = std::fs::remove_file(path));
    }
}

struct Workers {
    pool: rayon::ThreadPool,
    lambda: f64,
    /// In games.
    chunk: usize,
    /// The weights' gradients, for each chunk of a batch.
    gradients: Vec<Vec<f32>>,
}

impl Workers {
    /// The losses of a batch. The sum of its gradients is left in the first chunk's.
    fn learn(
        &mut self,
        problem: &impl Problem,
        weights: &[f32],
        data: &Data,
        batch: &[Place],
    ) -> Result<Losses, DataError> {
        let learn_chunk = |(places, gradients): (&[Place], &mut Vec<f32>)| {
            let games = places.iter().map(|&place| data.game(place));
            let games = games.collect::<Result<Vec<_>, _>>()?;
            let mut losses = Losses::default();
            gradients.fill(0.0);
            for rules in data.boards() {
                let played = games.iter().filter(|game| game.0 == rules);
                let lessons: Vec<Lesson> = played
                    .map(|(_, record)| Lesson { record, targets: record.targets(self.lambda) })
                    .collect();
                if !lessons.is_empty() {
                    problem.learn(weights, rules, &lessons, gradients, &mut losses);
                }
            }
            Ok(losses)
        };
        let chunks = batch.par_chunks(self.chunk).zip(&mut self.gradients).with_max_len(1);
        let each: Vec<Losses> =
            self.pool.install(|| chunks.map(learn_chunk).collect::<Result<_, DataError>>())?;

        let (sums, others) =
            self.gradients[..each.len()].split_first_mut().expect("a batch has a game");
        for other in others {
            sums.iter_mut().zip(other).for_each(|(sum, gradient)| *sum += *gradient);
        }
        let mut losses = Losses::default();
        each.into_iter().for_each(|more| losses += more);
        Ok(losses)
    }
}
