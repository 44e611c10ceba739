//! The Adam optimiser: gradient descent with a step size of its own for each parameter.

use std::ops::Range;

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

    /// Moves each parameter against its gradient by about `rate`. Those of `layers`, which are in order, take a step of
    /// [Muon](crate::muon) instead.
    pub fn step(&mut self, gradients: &[f32], rate: f32, layers: &[Layer]) {
        self.steps += 1;
        let unbiased = |decay: f32| 1.0 - decay.powi(self.steps as i32);
        let adam_rate = rate * unbiased(MEMORY).sqrt() / unbiased(MOMENTUM);
        let mut done = 0;
        for Layer { range, columns } in layers {
            self.step_each(done..range.start, gradients, adam_rate);
            self.step_each(range.clone(), gradients, 0.0);
            let ahead = |at: usize| MOMENTUM * self.means[at] + (1.0 - MOMENTUM) * gradients[at];
            let direction = orthogonalised(range.clone().map(ahead).collect(), *columns);
            for (parameter, direction) in self.parameters[range.clone()].iter_mut().zip(direction) {
                *parameter -= MUON_PACE * rate * direction;
            }
            done = range.end;
        }
        self.step_each(done..gradients.len(), gradients, adam_rate);
    }

    /// Updates some parameters' moments, and moves them by those.
    fn step_each(&mut self, range: Range<usize>, gradients: &[f32], rate: f32) {
        let moments = self.means[range.clone()].iter_mut().zip(&mut self.squares[range.clone()]);
        let parameters = self.parameters[range.clone()].iter_mut().zip(&gradients[range]);
        for ((parameter, gradient), (mean, square)) in parameters.zip(moments) {
            // The constants keep an unused parameter's means from decaying into slow subnormal numbers.
            *mean = MOMENTUM * *mean + (1.0 - MOMENTUM) * gradient + 1e-20;
            *square = MEMORY * *square + (1.0 - MEMORY) * gradient * gradient + 1e-20;
            *parameter -= rate * *mean / (square.sqrt() + 1e-4);
        }
    }
}
