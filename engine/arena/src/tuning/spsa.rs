//! Simultaneous perturbation stochastic approximation (Spall, 1992).
//!
//! Each iteration pushes every parameter up or down at random, and plays that against its mirror
//! image. All the parameters then move towards the winner. Most of each move is noise, but only what
//! matters adds up.

use super::parameter::Parameter;
use crate::seed;

/// How fast the gain and the perturbation shrink: the exponents that Spall recommends.
const GAIN_DECAY: f64 = 0.602;
const PERTURBATION_DECAY: f64 = 0.101;
/// The share of the run that is added to the iteration's number, so that the first moves are not wild.
const STABILITY: f64 = 0.1;

/// The state of a run.
#[derive(Clone, Debug)]
pub struct Spsa {
    /// Each parameter, with its value now.
    pub values: Vec<(Parameter, f64)>,
    /// The iterations done.
    pub done: u64,
    /// The iterations in the whole run.
    pub iterations: u64,
    /// At the end of the run, a game won moves each parameter by this share of its step.
    rate: f64,
    seed: u64,
}

impl Spsa {
    pub(super) fn new(parameters: Vec<Parameter>, iterations: u64, rate: f64, seed: u64) -> Spsa {
        let values = parameters.into_iter().map(|each| (each.clone(), each.start as f64)).collect();
        Spsa { values, done: 0, iterations, rate, seed }
    }

    /// The values for one of the next iteration's two engines: `side` is 1 or -1.
    pub(super) fn trial(&self, side: f64) -> impl Iterator<Item = (&str, i64)> {
        self.values.iter().enumerate().map(move |(index, (parameter, value))| {
            let (sign, dither) = self.draw(index);
            let pushed = value + side * sign * parameter.step * self.widening();
            // Rounding up or down at random lets a fraction of a unit count.
            let whole = (pushed + dither).floor() as i64;
            (parameter.name.as_str(), whole.clamp(parameter.min, parameter.max))
        })
    }

    /// Ends an iteration in which the engine of side 1 won `lead` games more than it lost.
    pub(super) fn update(&mut self, lead: i64) {
        let delay = STABILITY * self.iterations as f64;
        let youth = (delay + self.iterations as f64) / (delay + (self.done + 1) as f64);
        let gain = self.rate * youth.powf(GAIN_DECAY) / self.widening();
        for index in 0..self.values.len() {
            let (sign, _) = self.draw(index);
            let (parameter, value) = &mut self.values[index];
            *value += gain * parameter.step * sign * lead as f64;
            *value = value.clamp(parameter.min as f64, parameter.max as f64);
        }
        self.done += 1;
    }

    /// How many times its last size the next perturbation is.
    fn widening(&self) -> f64 {
        (self.iterations as f64 / (self.done + 1) as f64).powf(PERTURBATION_DECAY)
    }

    /// A parameter's direction in the next iteration, and a fraction from 0 to 1.
    fn draw(&self, index: usize) -> (f64, f64) {
        let bits = seed::derive(&[self.seed, self.done, index as u64]);
        let sign = if bits & 1 == 0 { 1.0 } else { -1.0 };
        (sign, (bits >> 32) as f64 / (1u64 << 32) as f64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn noisy_games_lead_to_the_best_values_within_the_ranges() {
        let parameter = |name: &str, start| Parameter {
            name: name.to_owned(),
            start,
            min: 0,
            max: 100,
            step: 8.0,
        };
        let mut spsa = Spsa::new(
            vec![parameter("a", 20), parameter("b", 90), parameter("c", 60)],
            4000,
            0.004,
            1,
        );
        let best = [60, 35, 130];
        while spsa.done < spsa.iterations {
            let elo = |side| -> f64 {
                spsa.trial(side)
                    .zip(best)
                    .map(|((_, value), best)| -0.1 * (value - best).pow(2) as f64)
                    .sum()
            };
            let chance = 1.0 / (1.0 + 10f64.powf((elo(-1.0) - elo(1.0)) / 400.0));
            let wins = |game| (seed::derive(&[7, spsa.done, game]) % 1000) as f64 / 1000.0 < chance;
            spsa.update((0..8).map(|game| if wins(game) { 1 } else { -1 }).sum());
        }
        for ((_, value), wanted) in spsa.values.iter().zip([60.0, 35.0, 100.0]) {
            assert!((value - wanted).abs() < 4.0, "{:?}", spsa.values);
        }
    }
}
