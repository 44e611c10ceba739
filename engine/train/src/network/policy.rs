//! One position's policy: from the hidden layer to the move scores and their loss, and back.

use lianzhu_rules::{Side, Size};
use lianzhu_search::network::{FEATURES, Inputs, Layout, POOLED, Part};

use super::bank::{Bank, Features};
use super::pools::{Pools, add_pooled, pooled};
use super::vector::{add, backward, dot, forward};
use crate::losses::Losses;

/// The policy's loss counts this much beside the value's, which is far smaller but matters more.
pub(super) const POLICY_WEIGHT: f32 = 0.1;
/// A move that scores this far below the best is too unlikely to be worth its gradient.
const NEGLIGIBLE: f32 = 9.0;

/// For a hidden layer of `N` units.
pub(super) struct PolicyPass<'a, const N: usize> {
    pub layout: &'a Layout,
    pub head: usize,
    pub weights: &'a [f32],
    pub gradients: &'a mut [f32],
    pub size: Size,
    pub inputs: &'a Inputs,
    pub hidden: &'a [f32; N],
}

/// The weights that make one query, and how many of its numbers make up two views.
#[derive(Clone, Copy)]
struct QueryLayer(Part, Part, usize);

const POOL_LAYER: QueryLayer = QueryLayer(Part::PoolQuery, Part::PoolQueryBias, POOLED);

fn bank_layer(bank: usize) -> QueryLayer {
    QueryLayer(Part::Query(bank), Part::QueryBias(bank), FEATURES)
}

impl<const N: usize> PolicyPass<'_, N> {
    /// Learns that the candidate numbered `best` was chosen, and returns the hidden layer's gradient.
    #[inline(always)]
    pub fn learn(
        &mut self,
        banks: &mut [(Bank, usize)],
        pools: Option<&mut Pools>,
        best: usize,
        losses: &mut Losses,
    ) -> [f32; N] {
        let PolicyPass { size, inputs, .. } = *self;
        let halos = self.layout.range(Part::Halo, self.head).start;

        let mut scores = vec![0.0; inputs.candidates.len()];
        for (score, &point) in scores.iter_mut().zip(&inputs.candidates) {
            *score = inputs
                .halos(point)
                .into_iter()
                .flatten()
                .map(|halo| self.weights[halos + halo])
                .sum();
        }
        let mut queries = Vec::with_capacity(banks.len());
        for (index, (bank, _)) in banks.iter().enumerate() {
            let query = self.query(bank_layer(index));
            for (score, &point) in scores.iter_mut().zip(&inputs.candidates) {
                *score += dot(&bank.features[size.index(point)], &query);
            }
            queries.push(query);
        }
        let mut pool_query = [0.0; FEATURES];
        if let Some(pools) = &pools {
            pool_query = self.query(POOL_LAYER);
            for (score, &point) in scores.iter_mut().zip(&inputs.candidates) {
                *score += dot(&surroundings(&banks[0].0, pools, size.index(point)), &pool_query);
            }
        }

        let mut likely = Vec::new();
        for (candidate, gradient) in softmax_gradients(&scores, best, losses) {
            let point = inputs.candidates[candidate];
            for halo in inputs.halos(point).into_iter().flatten() {
                self.gradients[halos + halo] += gradient;
            }
            likely.push((size.index(point), gradient));
        }
        let mut of_hidden = [0.0; N];
        for (index, ((bank, _), query)) in banks.iter_mut().zip(&queries).enumerate() {
            let mut of_query = [0.0; FEATURES];
            for &(point, gradient) in &likely {
                add(&mut of_query, &bank.features[point], gradient);
                add(&mut bank.owed[point], query, gradient);
            }
            add(&mut of_hidden, &self.learn_query(bank_layer(index), of_query), 1.0);
        }
        if let Some(pools) = pools {
            let mut of_query = [0.0; FEATURES];
            for &(point, gradient) in &likely {
                add(&mut of_query, &surroundings(&banks[0].0, pools, point), gradient);
                learn_surroundings(&mut banks[0].0, pools, point, &pool_query, gradient);
            }
            add(&mut of_hidden, &self.learn_query(POOL_LAYER, of_query), 1.0);
        }
        of_hidden
    }

    /// A query, with Black's view first.
    #[inline(always)]
    fn query(&self, QueryLayer(matrix, bias, views): QueryLayer) -> Features {
        let mut query = self.weights[self.layout.range(bias, self.head)].as_chunks().0[0];
        forward(&self.weights[self.layout.range(matrix, self.head)], self.hidden, &mut query);
        self.turn(&mut query, views);
        query
    }

    #[inline(always)]
    fn learn_query(
        &mut self,
        QueryLayer(matrix, bias, views): QueryLayer,
        mut of_query: Features,
    ) -> [f32; N] {
        self.turn(&mut of_query, views);
        let (matrix, bias) =
            (self.layout.range(matrix, self.head), self.layout.range(bias, self.head));
        add(&mut self.gradients[bias].as_chunks_mut().0[0], &of_query, 1.0);
        backward(&self.weights[matrix.clone()], &mut self.gradients[matrix], self.hidden, &of_query)
    }

    /// From the mover's view first to Black's first, or back.
    #[inline(always)]
    fn turn(&self, query: &mut Features, views: usize) {
        if self.inputs.to_move == Side::White {
            query.chunks_mut(views).for_each(|both| both.rotate_left(views / 2));
        }
    }
}

/// Counts the loss of a choice, and gives the gradient of each score that is not negligible.
#[inline(always)]
fn softmax_gradients(scores: &[f32], best: usize, losses: &mut Losses) -> Vec<(usize, f32)> {
    let top = scores.iter().fold(f32::MIN, |top, &score| if score > top { score } else { top });
    let likely = scores
        .iter()
        .enumerate()
        .filter(|&(index, score)| top - score < NEGLIGIBLE || index == best);
    let mut odds: Vec<_> = likely.map(|(index, score)| (index, (score - top).exp())).collect();
    let total: f32 = odds.iter().map(|(_, odds)| odds).sum();
    losses.add_choice(scores[best], top, total);
    for (index, odds) in &mut odds {
        *odds = POLICY_WEIGHT * (*odds / total - f32::from(*index == best));
    }
    odds
}

/// What the pools' query multiplies: the summed activations of a point's pools, and those times half
/// the point's own features.
#[inline(always)]
fn surroundings(bank: &Bank, pools: &Pools, point: usize) -> Features {
    let (around, own) = (pools.around(point), pooled(&bank.features[point]));
    let mut terms = [0.0; FEATURES];
    for index in 0..POOLED {
        terms[index] = 2.0 * pools.scale * around[index];
        terms[POOLED + index] = pools.scale * around[index] * own[index];
    }
    terms
}

/// Passes on the gradient of the product of [`surroundings`] with a query.
#[inline(always)]
fn learn_surroundings(
    bank: &mut Bank,
    pools: &mut Pools,
    point: usize,
    query: &Features,
    gradient: f32,
) {
    let (around, own) = (pools.around(point), pooled(&bank.features[point]));
    let gradient = pools.scale * gradient;
    let (mut of_around, mut of_own) = ([0.0; POOLED], [0.0; POOLED]);
    for index in 0..POOLED {
        of_around[index] = gradient * (2.0 * query[index] + query[POOLED + index] * own[index]);
        of_own[index] = gradient * query[POOLED + index] * around[index];
    }
    pools.owe(point, &of_around);
    add_pooled(&mut bank.owed[point], &of_own);
}
