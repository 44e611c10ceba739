//! The Adam optimiser: gradient descent with a step size of its own for each parameter.

const MOMENTUM: f32 = 0.9;
const MEMORY: f32 = 0.999;

pub(crate) struct Adam {
    /// Running means of each gradient and of its square.
    moments: Vec<[f32; 2]>,
    steps: i32,
}

impl Adam {
    pub fn new(parameters: usize) -> Adam {
        Adam { moments: vec![[0.0; 2]; parameters], steps: 0 }
    }

    /// Moves each parameter against its gradient by about `rate`.
    pub fn step(&mut self, parameters: &mut [f32], gradients: &[f32], rate: f32) {
        self.steps += 1;
        let rate =
            rate * (1.0 - MEMORY.powi(self.steps)).sqrt() / (1.0 - MOMENTUM.powi(self.steps));
        for ((parameter, gradient), [mean, square]) in
            parameters.iter_mut().zip(gradients).zip(&mut self.moments)
        {
            // The constants keep an unused parameter's means from decaying into slow subnormal numbers.
            *mean = MOMENTUM * *mean + (1.0 - MOMENTUM) * gradient + 1e-20;
            *square = MEMORY * *square + (1.0 - MEMORY) * gradient * gradient + 1e-20;
            *parameter -= rate * *mean / (square.sqrt() + 1e-7);
        }
    }
}
