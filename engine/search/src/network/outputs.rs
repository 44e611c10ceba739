//! From the accumulator's sums to the hidden layer, the value and the policy.

use lianzhu_rules::{Score, Side};

use super::accumulator::Accumulator;
use super::features::{Dot, Row};
use super::head::{Head, QueryLayer};
use super::matrix::{Multiply, sum_of_products};
use super::shape::MAX_BANKS;
use super::{FEATURES, HIDDEN, ONE, POOLED, SUM_SHIFT, WEIGHT_SHIFT, inputs};
use crate::board::{Board, Cell};
use crate::pattern::SCORE_UNITS;

/// Scores the moves of one position.
pub struct Policy<'a> {
    accumulator: &'a Accumulator,
    board: &'a Board,
    /// By bank.
    queries: [Row; MAX_BANKS],
    pool_query: Row,
}

impl Accumulator {
    /// The value for the side to move.
    #[inline]
    pub fn value(&mut self, board: &Board) -> i32 {
        let hidden = hidden(self, board);
        let head = self.head(board);
        let sum = sum_of_products(hidden.into_iter().zip(head.value));
        let logit = (sum >> WEIGHT_SHIFT) + i32::from(head.value_bias);
        logit * Score::SCALE as i32 / ONE
    }

    #[inline]
    pub fn policy<'a>(&'a mut self, board: &'a Board) -> Policy<'a> {
        let hidden = hidden(self, board);
        let head = self.head(board);
        let ask = |layer: &QueryLayer, features: usize| {
            let sums = self.kernel.run(Multiply(&layer.matrix, &hidden));
            let mut query = Row(std::array::from_fn(|index| {
                ((sums[index] >> WEIGHT_SHIFT) as i16).wrapping_add(layer.bias[index])
            }));
            query.0.chunks_mut(features).for_each(|views| turn(views, board.to_move()));
            query
        };
        let mut queries = [Row([0; FEATURES]); MAX_BANKS];
        for (query, (_, layer)) in queries.iter_mut().zip(&head.banks) {
            *query = ask(layer, FEATURES);
        }
        let pool_query =
            head.pools.as_ref().map_or(Row([0; FEATURES]), |(_, layer)| ask(layer, POOLED));
        Policy { accumulator: self, board, queries, pool_query }
    }

    #[inline]
    fn head(&self, board: &Board) -> &Head {
        &self.network.heads[board.to_move().index().min(self.network.heads.len() - 1)]
    }

    #[inline(always)]
    fn hidden(&mut self, board: &Board) -> [i16; HIDDEN] {
        self.catch_up(board);
        let (head, side) = (self.head(board), board.to_move());
        let mut totals = [0i32; HIDDEN];
        let mut add = |more: [i32; HIDDEN]| {
            totals = std::array::from_fn(|unit| totals[unit].wrapping_add(more[unit]));
        };
        for ((matrix, _), sums) in head.banks.iter().zip(&self.sums().banks) {
            add(self.kernel.run(Multiply(matrix, &scaled(sums, SUM_SHIFT, side))));
        }
        if let (Some((matrix, _)), Some(pooling)) = (&head.pools, self.network.shape().pooling()) {
            add(self
                .kernel
                .run(Multiply(matrix, &scaled(&self.sums().pools, pooling.shift(), side))));
        }
        let bias = &head.context_bias[inputs::context(board)];
        std::array::from_fn(|unit| {
            ((totals[unit] >> WEIGHT_SHIFT) as i16).wrapping_add(bias[unit]).max(0)
        })
    }
}

/// Compiled a second time for processors with wider vectors and faster shifts.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
fn hidden(accumulator: &mut Accumulator, board: &Board) -> [i16; HIDDEN] {
    accumulator.hidden(board)
}

impl Policy<'_> {
    /// An empty cell's score, in the units of the pattern tables' move scores.
    #[inline]
    pub fn score(&self, cell: Cell) -> i32 {
        self.logit(cell) * SCORE_UNITS / ONE
    }

    /// The natural logarithm of a move's odds, to within a constant.
    pub fn log_odds(&self, cell: Cell) -> f32 {
        self.logit(cell) as f32 / ONE as f32
    }

    #[inline]
    fn logit(&self, cell: Cell) -> i32 {
        let Accumulator { network, kernel, pools, .. } = self.accumulator;
        let words = self.accumulator.words[cell.index()];
        let banks = network.rows.iter().zip(&self.queries);
        let mut sum = banks
            .map(|(rows, query)| kernel.run(Dot { rows, words, query }))
            .fold(0, i32::wrapping_add);
        if let (Some(pools), Some(pooling)) = (pools, network.shape().pooling()) {
            let term = pools.score(*kernel, &network.rows[0], cell, words, &self.pool_query);
            sum = sum.wrapping_add(term >> (pooling.shift() - 1));
        }
        let halo = &self.accumulator.head(self.board).halo;
        let halos = self.board.halos(cell).into_iter().flatten();
        sum / ONE + halos.map(|index| i32::from(halo[index])).sum::<i32>()
    }
}

/// Sums as a layer's inputs, the mover's view first.
#[inline(always)]
fn scaled<const N: usize>(sums: &[i32; N], shift: u32, to_move: Side) -> [i16; N] {
    let mut inputs = std::array::from_fn(|index| (sums[index] >> shift) as i16);
    turn(&mut inputs, to_move);
    inputs
}

/// Exchanges the two views if White is to move: from Black's first to the mover's first, or back.
#[inline(always)]
fn turn(views: &mut [i16], to_move: Side) {
    if to_move == Side::White {
        let (first, second) = views.split_at_mut(views.len() / 2);
        first.swap_with_slice(second);
    }
}
