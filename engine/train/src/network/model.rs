//! The parameters behind a network's weights.
//!
//! The weights are those that training started from, plus a learned change. Most words are rare, so
//! a word's change is the sum of vectors that it shares with all words of the same pattern classes,
//! and a remainder of its own that is pulled towards 0.

use lianzhu_rules::Rules;
use lianzhu_search::network::{CHANNELS, Layout, Network, Part, Vocabulary};
use lianzhu_search::pattern::CLASSES;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

/// A vector for each own class, each enemy class, and each pair of them.
const SHARED_VECTORS: usize = 2 * CLASSES + CLASSES * CLASSES;

pub(super) struct Model {
    pub layout: Layout,
    start: Vec<f32>,
    /// The change in each weight, then the shared vectors.
    pub parameters: Vec<f32>,
    /// By word, its shared vectors.
    shares: Vec<[usize; 3]>,
}

fn shares(vocabulary: &Vocabulary) -> Vec<[usize; 3]> {
    vocabulary
        .classes()
        .into_iter()
        .map(|[own, other]| [own, CLASSES + other, (2 + own) * CLASSES + other])
        .collect()
}

/// A network that knows nothing.
pub fn random_network(rules: Rules, seed: u64) -> Network {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let vocabulary = Vocabulary::new(rules);
    let shared: Vec<f32> =
        (0..SHARED_VECTORS * CHANNELS).map(|_| rng.random_range(-0.08..0.1)).collect();
    let mut weights = Vec::new();
    for (part, range) in Layout::new(rules, &vocabulary).parts() {
        let spread = match part {
            Part::Embedding => {
                for [own, other, _] in shares(&vocabulary) {
                    weights.extend((0..CHANNELS).map(|channel| {
                        shared[own * CHANNELS + channel] + shared[other * CHANNELS + channel]
                    }));
                }
                continue;
            }
            Part::Hidden | Part::Value | Part::QueryBias => 0.15,
            Part::ContextBias | Part::ValueBias | Part::Query | Part::Halo => 0.02,
        };
        weights.extend(range.map(|_| rng.random_range(-spread..spread)));
    }
    Network::from_real(rules, &weights)
}

impl Model {
    /// `start` has the same K as `rules`. If it has one head and they need two, both start as that one.
    pub fn new(rules: Rules, vocabulary: &Vocabulary, start: &Network) -> Model {
        let (layout, given) = (Layout::new(rules, vocabulary), start.to_real());
        let embeddings = layout.range(Part::Embedding, 0).end;
        let heads = given[embeddings..].iter().cycle();
        let start: Vec<f32> =
            given[..embeddings].iter().chain(heads).take(layout.weights()).copied().collect();
        Model {
            layout,
            parameters: vec![0.0; start.len() + SHARED_VECTORS * CHANNELS],
            start,
            shares: shares(vocabulary),
        }
    }

    pub fn weights(&self, weights: &mut Vec<f32>) {
        let (changes, shared) = self.parameters.split_at(self.start.len());
        let (shared, _) = shared.as_chunks::<CHANNELS>();
        weights.clear();
        weights.extend(self.start.iter().zip(changes).map(|(start, change)| start + change));
        for (embedding, shares) in
            weights.as_chunks_mut::<CHANNELS>().0.iter_mut().zip(&self.shares)
        {
            for &share in shares {
                embedding.iter_mut().zip(shared[share]).for_each(|(weight, part)| *weight += part);
            }
        }
    }

    /// Turns the weights' gradients into the parameters', with the pull of `decay` on the remainders.
    pub fn complete_gradients(&self, gradients: &mut Vec<f32>, decay: f32) {
        gradients.resize(self.parameters.len(), 0.0);
        let (own, shared) = gradients.split_at_mut(self.start.len());
        let (shared, _) = shared.as_chunks_mut::<CHANNELS>();
        let remainders = self.parameters.as_chunks::<CHANNELS>().0;
        for ((embedding, shares), remainder) in
            own.as_chunks_mut::<CHANNELS>().0.iter_mut().zip(&self.shares).zip(remainders)
        {
            for &share in shares {
                shared[share]
                    .iter_mut()
                    .zip(*embedding)
                    .for_each(|(sum, gradient)| *sum += gradient);
            }
            embedding
                .iter_mut()
                .zip(remainder)
                .for_each(|(gradient, remainder)| *gradient += decay * remainder);
        }
    }
}
