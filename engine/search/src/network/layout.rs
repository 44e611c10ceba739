//! Where each of a network's weights lies in its file.

use std::ops::Range;

use lianzhu_rules::Rules;

use super::shape::Shape;
use super::vocabulary::Vocabulary;
use super::{CHANNELS, CONTEXTS, FEATURES, ONE, POOLED, SECOND, WEIGHT_SHIFT};
use crate::pattern::{HALO_WEIGHTS, sides};

/// A group of weights. Where it has a number, that is its bank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// By word, then channel.
    Embedding(usize),
    /// By feature, then hidden unit.
    Hidden(usize),
    /// By context, then hidden unit.
    ContextBias,
    /// By hidden unit, then unit of the second layer.
    Second,
    /// By unit of the second layer.
    SecondBias,
    /// By output, then unit of either layer.
    Output,
    /// By output.
    OutputBias,
    /// By hidden unit, then feature.
    Query(usize),
    /// By feature.
    QueryBias(usize),
    /// Added to a move's score for where it lies from the last two stones.
    Halo,
    /// By pooled channel.
    PoolBias,
    /// By pooled feature, then hidden unit.
    PoolHidden,
    /// By hidden unit, then pooled feature: first for a point's pools, then for their product with
    /// the point's own features.
    PoolQuery,
    /// In the same order.
    PoolQueryBias,
}

impl Part {
    /// The whole number that stands for 1.
    pub(super) fn unit(self) -> f32 {
        match self {
            Part::Hidden(_)
            | Part::Second
            | Part::Output
            | Part::Query(_)
            | Part::PoolHidden
            | Part::PoolQuery => (1 << WEIGHT_SHIFT) as f32,
            _ => ONE as f32,
        }
    }

    fn length(self, words: usize, shape: Shape) -> usize {
        let hidden = shape.hidden();
        match self {
            Part::Embedding(_) => words * CHANNELS,
            Part::Hidden(_) | Part::Query(_) => FEATURES * hidden,
            Part::ContextBias => CONTEXTS * hidden,
            Part::Second => hidden * SECOND,
            Part::SecondBias => SECOND,
            Part::Output => shape.outputs() * shape.units(),
            Part::OutputBias => shape.outputs(),
            Part::QueryBias(_) => FEATURES,
            Part::Halo => HALO_WEIGHTS,
            Part::PoolBias => POOLED / 2,
            Part::PoolHidden => POOLED * hidden,
            Part::PoolQuery => hidden * 2 * POOLED,
            Part::PoolQueryBias => 2 * POOLED,
        }
    }
}

/// The order of one network's weights: the parts that all heads share, then those of each head.
///
/// There is one head for both sides to move, or one for each where the rules tell them apart.
#[derive(Clone, Debug)]
pub struct Layout {
    shape: Shape,
    /// Each part, with its head unless all share it.
    parts: Vec<(Part, Option<usize>, Range<usize>)>,
    heads: usize,
}

impl Layout {
    /// The layout for a game, its vocabulary and a shape.
    pub fn new(rules: Rules, vocabulary: &Vocabulary, shape: Shape) -> Layout {
        use Part::*;
        let mut shared: Vec<Part> = (0..shape.banks()).map(Embedding).collect();
        let mut of_head =
            vec![Hidden(0), ContextBias, Output, OutputBias, Query(0), QueryBias(0), Halo];
        of_head.extend(
            (1..shape.banks()).flat_map(|bank| [Hidden(bank), Query(bank), QueryBias(bank)]),
        );
        if shape.is_deep() {
            of_head.extend([Second, SecondBias]);
        }
        if shape.pooling().is_some() {
            shared.push(PoolBias);
            of_head.extend([PoolHidden, PoolQuery, PoolQueryBias]);
        }

        let mut layout = Layout { shape, parts: Vec::new(), heads: sides(rules) };
        let heads = (0..layout.heads).map(|head| (&of_head, Some(head)));
        for (parts, head) in [(&shared, None)].into_iter().chain(heads) {
            for &part in parts {
                let start = layout.weights();
                layout.parts.push((
                    part,
                    head,
                    start..start + part.length(vocabulary.words(), shape),
                ));
            }
        }
        layout
    }

    /// The network's shape.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The number of heads.
    #[inline]
    pub fn heads(&self) -> usize {
        self.heads
    }

    /// The number of weights.
    pub fn weights(&self) -> usize {
        self.parts.last().map_or(0, |(.., range)| range.end)
    }

    /// Where a head finds a part, if this shape has it.
    #[inline]
    pub fn find(&self, part: Part, head: usize) -> Option<Range<usize>> {
        let found = (self.parts.iter())
            .find(|(each, owner, _)| *each == part && owner.is_none_or(|owner| owner == head));
        found.map(|(.., range)| range.clone())
    }

    /// As [`Layout::find`], for a part that this shape has.
    #[inline]
    pub fn range(&self, part: Part, head: usize) -> Range<usize> {
        self.find(part, head).expect("the shape has this part")
    }

    /// Every part in order, with the first head that uses it.
    pub fn parts(&self) -> impl Iterator<Item = (Part, usize, Range<usize>)> {
        self.parts.iter().map(|(part, head, range)| (*part, head.unwrap_or(0), range.clone()))
    }
}
