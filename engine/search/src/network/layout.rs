//! Where each of a network's weights lies in its file.

use std::ops::Range;

use lianzhu_rules::Rules;

use super::{CHANNELS, CONTEXTS, FEATURES, HIDDEN, ONE, Vocabulary, WEIGHT_SHIFT};
use crate::pattern::{HALO_WEIGHTS, sides};

/// A group of weights. The embeddings come first, then the other parts for each head in turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// By word, then channel.
    Embedding,
    /// By feature, then hidden unit.
    Hidden,
    /// By context, then hidden unit.
    ContextBias,
    /// By hidden unit.
    Value,
    /// One weight.
    ValueBias,
    /// By hidden unit, then feature.
    Query,
    /// By feature.
    QueryBias,
    /// Added to a move's score for where it lies from the last two stones.
    Halo,
}

impl Part {
    const OF_HEAD: [Part; 7] = [
        Part::Hidden,
        Part::ContextBias,
        Part::Value,
        Part::ValueBias,
        Part::Query,
        Part::QueryBias,
        Part::Halo,
    ];

    /// The whole number that stands for 1.
    pub(super) fn unit(self) -> f32 {
        if matches!(self, Part::Hidden | Part::Value | Part::Query) {
            (1 << WEIGHT_SHIFT) as f32
        } else {
            ONE as f32
        }
    }
}

/// The sizes of one game's network.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    words: usize,
    heads: usize,
}

impl Layout {
    /// The layout for a game and its vocabulary.
    pub fn new(rules: Rules, vocabulary: &Vocabulary) -> Layout {
        Layout { words: vocabulary.words(), heads: sides(rules) }
    }

    /// 2 where the rules tell the sides apart, else 1.
    pub fn heads(self) -> usize {
        self.heads
    }

    /// The number of weights.
    pub fn weights(self) -> usize {
        self.range(Part::Halo, self.heads - 1).end
    }

    /// Where a part of a head lies. All heads share the embeddings.
    #[inline]
    pub fn range(self, part: Part, head: usize) -> Range<usize> {
        let of_head = Part::OF_HEAD.map(|part| self.length(part));
        let start = match part {
            Part::Embedding => 0,
            _ => {
                self.length(Part::Embedding)
                    + head * of_head.iter().sum::<usize>()
                    + of_head[..part as usize - 1].iter().sum::<usize>()
            }
        };
        start..start + self.length(part)
    }

    /// Every part, in order.
    pub fn parts(self) -> impl Iterator<Item = (Part, Range<usize>)> {
        let heads = (0..self.heads).flat_map(|head| Part::OF_HEAD.map(|part| (part, head)));
        [(Part::Embedding, 0)]
            .into_iter()
            .chain(heads)
            .map(move |(part, head)| (part, self.range(part, head)))
    }

    #[inline]
    fn length(self, part: Part) -> usize {
        match part {
            Part::Embedding => self.words * CHANNELS,
            Part::Hidden | Part::Query => FEATURES * HIDDEN,
            Part::ContextBias => CONTEXTS * HIDDEN,
            Part::Value => HIDDEN,
            Part::ValueBias => 1,
            Part::QueryBias => FEATURES,
            Part::Halo => HALO_WEIGHTS,
        }
    }
}
