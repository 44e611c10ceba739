//! The pools on a board that changes, and their gradients, kept as running totals as a bank's are.

use lianzhu_rules::Size;
use lianzhu_search::network::{CHANNELS, MAX_POOLS, POOLED, Pooling};

use super::bank::Features;
use super::vector::add;

/// A number for each pooled feature: Black's view, then White's.
pub(super) type Pooled = [f32; POOLED];

const HALF: usize = POOLED / 2;

/// The features that go into pools.
#[inline(always)]
pub(super) fn pooled(features: &Features) -> Pooled {
    let mut pooled = [0.0; POOLED];
    pooled[..HALF].copy_from_slice(&features[..HALF]);
    pooled[HALF..].copy_from_slice(&features[CHANNELS..][..HALF]);
    pooled
}

/// Adds to the features that go into pools.
#[inline(always)]
pub(super) fn add_pooled(features: &mut Features, terms: &Pooled) {
    for index in 0..HALF {
        features[index] += terms[index];
        features[CHANNELS + index] += terms[HALF + index];
    }
}

#[derive(Clone)]
struct Pool {
    /// The bias plus its points' features.
    input: Pooled,
    /// The running total of the input's gradient, less [`Pools::of_sum`] where the pool is active.
    owed: Pooled,
}

pub(super) struct Pools {
    /// What sums over pools are multiplied by.
    pub scale: f32,
    pools: Vec<Pool>,
    /// The pools of each point, end to end.
    members: Vec<usize>,
    each: usize,
    /// The activations summed over the board, less the same for the empty board.
    pub sum: Pooled,
    /// The running total of that sum's gradient.
    pub of_sum: Pooled,
}

impl Pools {
    /// Pools that hold no point yet.
    pub fn new(pooling: Pooling, size: Size, bias: &[f32]) -> Pools {
        let input = std::array::from_fn(|index| bias[index % HALF]);
        Pools {
            scale: 0.5f32.powi(pooling.shift() as i32),
            pools: vec![Pool { input, owed: [0.0; POOLED] }; MAX_POOLS],
            members: size.points().flat_map(|point| pooling.pools_of(point)).collect(),
            each: pooling.pools_of_point(),
            sum: [0.0; POOLED],
            of_sum: [0.0; POOLED],
        }
    }

    /// The running total of the gradient that reaches a point through its pools.
    #[inline(always)]
    pub fn total(&self, point: usize) -> Pooled {
        let mut total = [0.0; POOLED];
        for &member in &self.members[point * self.each..][..self.each] {
            let Pool { input, owed } = &self.pools[member];
            add(&mut total, owed, 1.0);
            add(&mut total, &where_active(input, &self.of_sum), 1.0);
        }
        total
    }

    /// Adds the growth of a point's features to its pools.
    #[inline(always)]
    pub fn grow(&mut self, point: usize, growth: &Pooled) {
        let (mut sum, of_sum) = (self.sum, self.of_sum);
        for &member in &self.members[point * self.each..][..self.each] {
            let Pool { input, owed } = &mut self.pools[member];
            add(&mut sum, &where_active(input, input), -1.0);
            add(owed, &where_active(input, &of_sum), 1.0);
            add(input, growth, 1.0);
            add(&mut sum, &where_active(input, input), 1.0);
            add(owed, &where_active(input, &of_sum), -1.0);
        }
        self.sum = sum;
    }

    /// The activations of a point's pools, summed.
    #[inline(always)]
    pub fn around(&self, point: usize) -> Pooled {
        let mut around = [0.0; POOLED];
        for &member in &self.members[point * self.each..][..self.each] {
            let input = &self.pools[member].input;
            add(&mut around, &where_active(input, input), 1.0);
        }
        around
    }

    /// Takes in the gradient of [`Pools::around`].
    #[inline(always)]
    pub fn owe(&mut self, point: usize, of_around: &Pooled) {
        for &member in &self.members[point * self.each..][..self.each] {
            let Pool { input, owed } = &mut self.pools[member];
            add(owed, &where_active(input, of_around), 1.0);
        }
    }

    /// Adds to the bias's gradient, once [`Pools::of_sum`] is back at 0.
    pub fn settle_bias(&self, gradients: &mut [f32; HALF]) {
        for view in self.pools.iter().flat_map(|pool| pool.owed.as_chunks().0) {
            add(gradients, view, 1.0);
        }
    }
}

/// `values` where the input is above 0, and 0 elsewhere.
#[inline(always)]
fn where_active(input: &Pooled, values: &Pooled) -> Pooled {
    let mut kept = [0.0; POOLED];
    for index in 0..POOLED {
        kept[index] = if input[index] > 0.0 { values[index] } else { 0.0 };
    }
    kept
}
