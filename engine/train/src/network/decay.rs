//! Weight decay for a deep network, which is fitted again and again from its last generation.
//!
//! Without it, what each fit learns by chance of a rare word stays for good, and the dense layers
//! grow until many of their units are seldom active.

use std::collections::HashMap;
use std::ops::Range;

use lianzhu_search::network::CHANNELS;

use super::vector::add;
use crate::muon::Layer;

/// How much of its difference from the mean of its kind an embedding loses in a step, for each unit
/// of the learning rate.
const OF_WORDS: f32 = 0.15;
/// And how much of itself a dense layer loses.
const OF_LAYERS: f32 = 0.07;

/// The pull on some weights that lie together.
pub(super) struct Decay {
    range: Range<usize>,
    /// How far each started from where it is pulled to.
    excess: Vec<f32>,
    strength: f32,
}

impl Decay {
    /// For the embeddings, which come first among the weights. `kinds` numbers the kind of each.
    pub fn of_words(start: &[f32], kinds: &[usize]) -> Decay {
        let embeddings = || start.as_chunks::<CHANNELS>().0.iter().zip(kinds);
        let mut totals = HashMap::new();
        for (embedding, kind) in embeddings() {
            let (sum, count) = totals.entry(kind).or_insert(([0.0; CHANNELS], 0.0));
            add(sum, embedding, 1.0);
            *count += 1.0;
        }
        let mut excess = Vec::new();
        for (&(mut embedding), kind) in embeddings() {
            let (sum, count) = &totals[kind];
            add(&mut embedding, sum, -1.0 / count);
            excess.extend(embedding);
        }
        Decay { range: 0..excess.len(), excess, strength: OF_WORDS }
    }

    pub fn of_layer(start: &[f32], Layer { range, .. }: Layer) -> Decay {
        Decay { excess: start[range.clone()].to_vec(), range, strength: OF_LAYERS }
    }

    /// Takes one step's decay from the weights' changes since the start.
    pub fn apply(&self, changes: &mut [f32], rate: f32) {
        for (change, excess) in changes[self.range.clone()].iter_mut().zip(&self.excess) {
            *change -= self.strength * rate * (excess + *change);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_go_to_the_mean_of_their_kind_and_a_layer_to_0_and_the_rest_stays() {
        let start = [1.0, 7.0, 3.0, 5.0, 9.0].map(|weight| [weight; CHANNELS]).concat();
        let layer = Layer { range: 4 * CHANNELS..5 * CHANNELS, columns: CHANNELS };
        let mut changes = vec![0.0; start.len()];
        for decay in [Decay::of_words(&start, &[8, 2, 8]), Decay::of_layer(&start, layer)] {
            (0..200).for_each(|_| decay.apply(&mut changes, 1.0));
        }
        let weights = start.iter().zip(changes).map(|(start, change)| (start + change).round());
        let expected = [2.0, 7.0, 2.0, 5.0, 0.0].map(|weight| [weight; CHANNELS]).concat();
        assert_eq!(weights.collect::<Vec<_>>(), expected);
    }
}
