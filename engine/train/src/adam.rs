//! The Adam optimiser: gradient descent with a step size of its own for each parameter.

use crate::muon::{Layer, orthogonalised};

const MOMENTUM: f32 = 0.9;
const MEMORY: f32 = 0.999;
/// How far a step of Muon goes in each direction, beside a step of Adam.
const MUON_PACE: f32 = 10.0;

pub(crate) struct Adam {
    pub parameters: Vec<f32>,
    /// The running mean of each one's gradient.
    pub means: Vec<f32>,
    /// And of its square.
    pub squares: Vec<f32>,
    pub steps: usize,
}

impl Adam {
    /// For so many parameters, all 0.
    pub fn new(parameters: usize) -> Adam {
        let zeros = vec![0.0; parameters];
        Adam { parameters: zeros.clone(), means: zeros.clone(), squares: zeros, steps: 0 }
    }

    /// Moves each parameter against its gradient by about `rate`. Those of `layers` take a step of
    /// [Muon](crate::muon) instead.
    pub fn step(&mut self, gradients: &[f32], rate: f32, layers: &[Layer]) {
        let kept = layers.iter().map(|layer| self.parameters[layer.range.clone()].to_vec());
        let kept: Vec<Vec<f32>> = kept.collect();
        self.step_each(gradients, rate);
        for (Layer { range, columns }, kept) in layers.iter().zip(kept) {
            let ahead = |at: usize| MOMENTUM * self.means[at] + (1.0 - MOMENTUM) * gradients[at];
            let direction = orthogonalised(range.clone().map(ahead).collect(), *columns);
            for (at, (kept, direction)) in range.clone().zip(kept.into_iter().zip(direction)) {
                self.parameters[at] = kept - MUON_PACE * rate * direction;
            }
        }
    }

    fn step_each(&mut self, gradients: &[f32], rate: f32) {
        self.steps += 1;
        let unbiased = |decay: f32| 1.0 - decay.powi(self.steps as i32);
        let rate = rate * unbiased(MEMORY).sqrt() / unbiased(MOMENTUM);
        let moments = self.means.iter_mut().zip(&mut self.squares);
        for ((parameter, gradient), (mean, square)) in
            self.parameters.iter_mut().zip(gradients).zip(moments)
        {
            // The constants keep an unused parameter's means from decaying into slow subnormal numbers.
            *mean = MOMENTUM * *mean + (1.0 - MOMENTUM) * gradient + 1e-20;
            *square = MEMORY * *square + (1.0 - MEMORY) * gradient * gradient + 1e-20;
            *parameter -= rate * *mean / (square.sqrt() + 1e-4);
        }
    }
}
