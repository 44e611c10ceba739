//! The parameters behind a network's weights.
//!
//! The weights are those that training started from, plus a learned change. Most words are rare, so
//! a word's change is the sum of vectors that it shares with all words of the same kinds,
//! and a remainder of its own that is pulled towards 0.
//!
//! The parameters are the change in each weight, and then each bank's shared vectors.

use lianzhu_rules::Rules;
use lianzhu_search::network::{
    CHANNELS, FEATURES, Layout, Network, Part, Reader, SECOND, Vocabulary,
};
use lianzhu_search::pattern::CLASSES;

use super::decay::Decay;
use super::pass::{self, Pass};
use super::vector::add;
use crate::descent::{Lesson, Problem};
use crate::losses::Losses;
use crate::muon::Layer;

/// A vector for each kind of word to one side, to the other, and to both. The pattern classes are the
/// most numerous kinds.
const SHARED_BY_LIST: usize = 2 * CLASSES + CLASSES * CLASSES;

pub(super) struct Model {
    reader: Reader,
    layout: Layout,
    start: Vec<f32>,
    /// For each embedding of each bank, which come first among the weights, its shared vectors.
    shares: Vec<[usize; 3]>,
    decays: Vec<Decay>,
}

/// How many shared vectors a bank has. Each list of words has its own.
pub(super) fn shared_vectors(vocabulary: &Vocabulary) -> usize {
    vocabulary.lists().len() * SHARED_BY_LIST
}

/// By word, its shared vectors.
pub(super) fn shares(vocabulary: &Vocabulary) -> Vec<[usize; 3]> {
    let mut shares = Vec::new();
    for (index, list) in vocabulary.lists().iter().enumerate() {
        let first = index * SHARED_BY_LIST;
        shares.extend(vocabulary.kinds(list.sight).into_iter().map(|[own, other]| {
            [own, CLASSES + other, (2 + own) * CLASSES + other].map(|share| first + share)
        }));
    }
    shares
}

impl Model {
    pub fn new(start: &Network) -> Model {
        let reader = Reader::new(start.rules(), start.shape());
        let by_bank = shared_vectors(&reader.vocabulary);
        let by_word = shares(&reader.vocabulary);
        let of_bank =
            |bank| by_word.iter().map(move |word| word.map(|share| bank * by_bank + share));
        let shares = (0..start.shape().banks()).flat_map(of_bank).collect();
        let (layout, start) = (start.layout().clone(), start.to_real());
        let mut model = Model { reader, layout, start, shares, decays: Vec::new() };
        if model.layout.shape().is_deep() {
            model.decays = model.decays();
        }
        model
    }

    fn decays(&self) -> Vec<Decay> {
        let kinds: Vec<usize> = self.shares.iter().map(|&[.., both]| both).collect();
        let layers = self.layers().into_iter().map(|layer| Decay::of_layer(&self.start, layer));
        layers.chain([Decay::of_words(&self.start, &kinds)]).collect()
    }
}

impl Problem for Model {
    const RATE: f32 = 0.002;
    const PRIOR: f32 = 10.0;

    fn parameters(&self) -> usize {
        self.start.len()
            + self.layout.shape().banks() * shared_vectors(&self.reader.vocabulary) * CHANNELS
    }

    fn weights(&self, parameters: &[f32]) -> Vec<f32> {
        let (changes, shared) = parameters.split_at(self.start.len());
        let (shared, _) = shared.as_chunks::<CHANNELS>();
        let mut weights: Vec<f32> =
            self.start.iter().zip(changes).map(|(start, change)| start + change).collect();
        for (embedding, shares) in weights.as_chunks_mut().0.iter_mut().zip(&self.shares) {
            shares.iter().for_each(|&share| add(embedding, &shared[share], 1.0));
        }
        weights
    }

    fn learn(
        &self,
        weights: &[f32],
        rules: Rules,
        games: &[Lesson],
        gradients: &mut [f32],
        losses: &mut Losses,
    ) {
        pass::learn(
            &mut Pass::new(&self.reader, rules, (&self.layout, weights), gradients, losses),
            games,
        );
    }

    /// Other shapes are left to Adam alone, by which the two small shipped networks can be made again.
    fn layers(&self) -> Vec<Layer> {
        let shape = self.layout.shape();
        let layer = |(part, _, range)| match part {
            Part::Hidden(_) => Some(Layer { range, columns: shape.hidden() }),
            Part::Second => Some(Layer { range, columns: SECOND }),
            Part::Query(_) => Some(Layer { range, columns: FEATURES }),
            _ => None,
        };
        self.layout.parts().filter(|_| shape.is_deep()).filter_map(layer).collect()
    }

    fn gradients(&self, parameters: &[f32], of_weights: &[f32], prior: f32) -> Vec<f32> {
        let mut gradients = vec![0.0; parameters.len()];
        let (own, shared) = gradients.split_at_mut(self.start.len());
        own.copy_from_slice(of_weights);
        let (shared, _) = shared.as_chunks_mut::<CHANNELS>();
        let embeddings = own.as_chunks_mut().0.iter_mut().zip(parameters.as_chunks().0);
        for ((embedding, remainder), shares) in embeddings.zip(&self.shares) {
            shares.iter().for_each(|&share| add(&mut shared[share], embedding, 1.0));
            add(embedding, remainder, prior);
        }
        gradients
    }

    fn constrain(&self, parameters: &mut [f32], rate: f32) {
        self.decays.iter().for_each(|decay| decay.apply(parameters, rate));
    }
}
