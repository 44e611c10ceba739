//! The network in real numbers: one position forwards to its losses, and backwards to the gradients.

use lianzhu_rules::Point;
use lianzhu_search::network::{CHANNELS, FEATURES, HIDDEN, Layout, POOLING, Part, PointInputs};

use crate::losses::Losses;

/// The policy's loss counts this much beside the value's, which is far smaller but matters more.
pub(super) const POLICY_WEIGHT: f32 = 0.1;

pub(super) type Features = [f32; FEATURES];

/// What the network should say of a position.
#[derive(Clone, Copy)]
pub(super) struct Target {
    pub value: f32,
    pub best: Option<Point>,
}

pub(super) struct Pass<'a> {
    pub layout: Layout,
    pub weights: &'a [f32],
    pub gradients: &'a mut [f32],
    pub losses: Losses,
    /// By point: its features, and the gradient of its move score.
    pub points: Vec<(Features, f32)>,
}

impl Pass<'_> {
    /// Works out each point's features, and returns their sum.
    #[inline(always)]
    pub fn pool(&mut self, points: &[PointInputs]) -> Features {
        let (embeddings, _) = self.weights.as_chunks::<CHANNELS>();
        let mut pooled = [0.0; FEATURES];
        self.points.clear();
        for point in points {
            let mut features = [0.0; FEATURES];
            for (view, words) in features.as_chunks_mut::<CHANNELS>().0.iter_mut().zip(point.words)
            {
                let [a, b, c, d] = words.map(|word| &embeddings[usize::from(word)]);
                for channel in 0..CHANNELS {
                    view[channel] = (a[channel] + b[channel]) + (c[channel] + d[channel]);
                }
            }
            for feature in &mut features {
                *feature = feature.clamp(0.0, 1.0);
            }
            add(&mut pooled, &features, 1.0);
            self.points.push((features, 0.0));
        }
        pooled
    }

    /// After [`Pass::pool`], passes gradients back to the embeddings: that of the sum, and that of
    /// each move's score, which is the product of its features with `query`.
    #[inline(always)]
    pub fn unpool(&mut self, points: &[PointInputs], of_pooled: &Features, query: &Features) {
        let (embeddings, _) = self.gradients.as_chunks_mut::<CHANNELS>();
        for (point, (features, of_score)) in points.iter().zip(&self.points) {
            let mut of_features = [0.0; FEATURES];
            for index in 0..FEATURES {
                let clipped = (features[index] <= 0.0) | (features[index] >= 1.0);
                of_features[index] =
                    if clipped { 0.0 } else { of_pooled[index] + of_score * query[index] };
            }
            for (view, words) in of_features.as_chunks::<CHANNELS>().0.iter().zip(&point.words) {
                // As a loop, this would be vectorised across the words, with slow scattered stores.
                let [a, b, c, d] = words.map(usize::from);
                add(&mut embeddings[a], view, 1.0);
                add(&mut embeddings[b], view, 1.0);
                add(&mut embeddings[c], view, 1.0);
                add(&mut embeddings[d], view, 1.0);
            }
        }
    }

    /// Learns from one position, given the empty board's sum of features. Returns the gradient of
    /// its own sum, which the caller owes to the empty board with the opposite sign.
    #[inline(always)]
    pub fn learn(
        &mut self,
        points: &[PointInputs],
        (head, context): (usize, usize),
        empty: &Features,
        target: Target,
    ) -> Features {
        let (layout, weights) = (self.layout, self.weights);
        let range = |part| layout.range(part, head);

        let mut inputs = self.pool(points);
        for (input, empty) in inputs.iter_mut().zip(empty) {
            *input = (*input - empty) / POOLING as f32;
        }
        let mut hidden = weights[range(Part::ContextBias)].as_chunks::<HIDDEN>().0[context];
        forward(&weights[range(Part::Hidden)], &inputs, &mut hidden);
        for unit in &mut hidden {
            *unit = unit.max(0.0);
        }
        let mut query = weights[range(Part::QueryBias)].as_chunks::<FEATURES>().0[0];
        forward(&weights[range(Part::Query)], &hidden, &mut query);
        let value = &weights[range(Part::Value)].as_chunks::<HIDDEN>().0[0];
        let of_logit = self
            .losses
            .add_value(dot(&hidden, value) + weights[range(Part::ValueBias).start], target.value);

        let of_query = self.learn_policy(points, range(Part::Halo).start, &query, target.best);
        let gradients = &mut *self.gradients;
        gradients[range(Part::ValueBias).start] += of_logit;
        add(&mut gradients[range(Part::Value)].as_chunks_mut().0[0], &hidden, of_logit);
        add(&mut gradients[range(Part::QueryBias)].as_chunks_mut().0[0], &of_query, 1.0);
        let mut of_hidden = backward(
            &weights[range(Part::Query)],
            &mut gradients[range(Part::Query)],
            &hidden,
            &of_query,
        );
        add(&mut of_hidden, value, of_logit);
        for (gradient, unit) in of_hidden.iter_mut().zip(hidden) {
            *gradient = if unit > 0.0 { *gradient } else { 0.0 };
        }
        add(&mut gradients[range(Part::ContextBias)].as_chunks_mut().0[context], &of_hidden, 1.0);
        let mut of_pooled = backward(
            &weights[range(Part::Hidden)],
            &mut gradients[range(Part::Hidden)],
            &inputs,
            &of_hidden,
        );
        for gradient in &mut of_pooled {
            *gradient /= POOLING as f32;
        }
        self.unpool(points, &of_pooled, &query);
        of_pooled
    }

    /// Leaves each move score's gradient in `self.points`, and returns the query's.
    #[inline(always)]
    fn learn_policy(
        &mut self,
        points: &[PointInputs],
        halos: usize,
        query: &Features,
        best: Option<Point>,
    ) -> Features {
        let mut of_query = [0.0; FEATURES];
        let Some(best) =
            points.iter().position(|point| point.is_candidate && Some(point.point) == best)
        else {
            return of_query;
        };
        let mut top = f32::MIN;
        for (point, (features, score)) in points.iter().zip(&mut self.points) {
            let halo: f32 = point
                .halos
                .iter()
                .flatten()
                .map(|&halo| self.weights[halos + usize::from(halo)])
                .sum();
            *score = if point.is_candidate { dot(features, query) + halo } else { f32::MIN };
            top = top.max(*score);
        }
        let (chosen, mut total) = (self.points[best].1, 0.0);
        for (_, score) in &mut self.points {
            // Most moves are too unlikely to be worth the exponential.
            *score = if *score - top < -12.0 { 0.0 } else { (*score - top).exp() };
            total += *score;
        }
        self.losses.add_choice(chosen, top, total);
        self.points[best].1 -= total;
        for (point, (features, gradient)) in points.iter().zip(&mut self.points) {
            *gradient *= POLICY_WEIGHT / total;
            add(&mut of_query, features, *gradient);
            for &halo in point.halos.iter().flatten() {
                self.gradients[halos + usize::from(halo)] += *gradient;
            }
        }
        of_query
    }
}

#[inline(always)]
pub(super) fn add<const N: usize>(sums: &mut [f32; N], terms: &[f32; N], factor: f32) {
    // Working on a copy tells the compiler that the two do not overlap, so that it uses vectors.
    let mut copy = *sums;
    for index in 0..N {
        copy[index] += factor * terms[index];
    }
    *sums = copy;
}

/// Sums in sixteen columns, an order that vector instructions can keep.
#[inline(always)]
fn dot<const N: usize>(first: &[f32; N], second: &[f32; N]) -> f32 {
    let mut columns = [0.0; 16];
    for (first, second) in first.as_chunks::<16>().0.iter().zip(second.as_chunks::<16>().0) {
        for index in 0..16 {
            columns[index] += first[index] * second[index];
        }
    }
    for width in [8, 4, 2, 1] {
        for index in 0..width {
            columns[index] += columns[index + width];
        }
    }
    columns[0]
}

#[inline(always)]
fn forward<const IN: usize, const OUT: usize>(
    weights: &[f32],
    inputs: &[f32; IN],
    outputs: &mut [f32; OUT],
) {
    for (row, &input) in weights.as_chunks().0.iter().zip(inputs) {
        add(outputs, row, input);
    }
}

/// Adds to the weights' gradients, and returns the inputs'.
#[inline(always)]
fn backward<const IN: usize, const OUT: usize>(
    weights: &[f32],
    gradients: &mut [f32],
    inputs: &[f32; IN],
    of_outputs: &[f32; OUT],
) -> [f32; IN] {
    let mut of_inputs = [0.0; IN];
    for (index, (row, gradients)) in
        weights.as_chunks().0.iter().zip(gradients.as_chunks_mut().0).enumerate()
    {
        of_inputs[index] = dot(row, of_outputs);
        add(gradients, of_outputs, inputs[index]);
    }
    of_inputs
}
