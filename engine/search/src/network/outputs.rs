//! From the accumulator's totals to the hidden layers, the value and its range.

use lianzhu_rules::{Score, Side};

use super::accumulator::Accumulator;
use super::head::{Head, Layer, Output};
use super::matrix::{MAX_UNITS, Multiply, Units, biased, sum_of_products};
use super::{Kernel, ONE, SUM_SHIFT, WEIGHT_SHIFT, inputs};
use crate::board::Board;
use crate::forecast::Forecast;

impl Accumulator {
    /// Gets ready to give the forecast of the position with this hash.
    #[inline]
    pub fn prefetch(&self, hash: u64) {
        self.cache.prefetch(hash);
    }

    #[inline]
    pub fn forecast(&mut self, board: &Board) -> Forecast {
        self.cache.get(board.hash()).unwrap_or_else(|| {
            let forecast = forecast(self, board);
            self.cache.put(board.hash(), forecast);
            forecast
        })
    }

    #[inline]
    pub(super) fn head(&self, board: &Board) -> &Head {
        &self.network.heads[board.to_move().index().min(self.network.heads.len() - 1)]
    }

    /// The first hidden layer.
    #[inline(always)]
    pub(super) fn hidden(&mut self, board: &Board) -> Units {
        self.catch_up(board);
        let step = &self.steps[self.ply];
        if let Some(hidden) = step.hidden {
            return hidden;
        }
        let (head, side) = (self.head(board), board.to_move());
        let sums = &mut [0; MAX_UNITS];
        for ((matrix, _), totals) in head.banks.iter().zip(&step.totals.banks) {
            self.kernel.run(Multiply { matrix, inputs: &scaled(totals, SUM_SHIFT, side), sums });
        }
        if let (Some((matrix, _)), Some(pooling)) = (&head.pools, self.network.shape().pooling()) {
            let inputs = &scaled(&step.totals.pools, pooling.shift(), side);
            self.kernel.run(Multiply { matrix, inputs, sums });
        }
        let hidden = activated(biased(sums, &head.context_bias[inputs::context(board)]));
        self.steps[self.ply].hidden = Some(hidden);
        hidden
    }
}

/// Compiled a second time for processors with wider vectors and faster shifts.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
fn forecast(accumulator: &mut Accumulator, board: &Board) -> Forecast {
    let hidden = accumulator.hidden(board);
    let head = accumulator.head(board);
    let second = match &head.second {
        Some(layer) => activated(layer.apply(accumulator.kernel, &hidden)),
        None => [0; MAX_UNITS],
    };
    let value = head.outputs[0].score(&hidden, &second);
    match &head.outputs[1..] {
        [low, high] => {
            Forecast::new(value, [low.score(&hidden, &second), high.score(&hidden, &second)])
        }
        _ => Forecast::plain(value),
    }
}

impl Layer {
    #[inline(always)]
    pub fn apply(&self, kernel: Kernel, inputs: &Units) -> Units {
        let sums = &mut [0; MAX_UNITS];
        kernel.run(Multiply { matrix: &self.matrix, inputs, sums });
        biased(sums, &self.bias)
    }
}

impl Output {
    #[inline(always)]
    fn score(&self, hidden: &Units, second: &Units) -> i32 {
        let of_hidden = sum_of_products(hidden.iter().copied().zip(self.of_hidden.iter().copied()));
        let of_second = sum_of_products(second.iter().copied().zip(self.of_second.iter().copied()));
        let logit = (of_hidden.wrapping_add(of_second) >> WEIGHT_SHIFT) + i32::from(self.bias);
        logit * Score::SCALE as i32 / ONE
    }
}

#[inline(always)]
fn activated(mut units: Units) -> Units {
    for unit in &mut units {
        *unit = (*unit).max(0);
    }
    units
}

/// Totals as a layer's inputs, the mover's view first.
#[inline(always)]
fn scaled<const N: usize>(totals: &[i32; N], shift: u32, to_move: Side) -> [i16; N] {
    let (black, white) = totals.split_at(N / 2);
    let (own, other) = if to_move == Side::Black { (black, white) } else { (white, black) };
    let mut inputs = [0; N];
    for index in 0..N / 2 {
        inputs[index] = (own[index] >> shift) as i16;
        inputs[N / 2 + index] = (other[index] >> shift) as i16;
    }
    inputs
}
