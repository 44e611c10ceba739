//! A point's features: the clipped sum of the embeddings of its words.

use bytemuck::{Pod, Zeroable, cast};

use super::embeddings::Embeddings;
use super::matrix::sum_of_products;
use super::simd::{LANES, Operation, Vector, splat, total};
use super::sums::{Moving, Position};
use super::vocabulary::Vocabulary;
use super::words::{Change, Changes, PointWords};
use super::{FEATURES, ONE};
use crate::board::Cell;

/// The vectors in a [`Row`]: one for each view.
pub(super) const VECTORS: usize = FEATURES / LANES;

/// A number for each feature of one bank: Black's view, then White's.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Row(pub [i16; FEATURES]);

impl Row {
    /// The sum of a point's embeddings.
    #[inline(always)]
    pub fn sum(vocabulary: &Vocabulary, embeddings: &Embeddings, words: Option<PointWords>) -> Row {
        let mut sum = Row::zeroed();
        let Some(PointWords { lines, knights }) = words else { return sum };
        for &word in lines.iter().chain(&knights) {
            for (sum, term) in sum.0.iter_mut().zip(embeddings.get(vocabulary.slot(word)).0) {
                *sum = sum.wrapping_add(term);
            }
        }
        sum
    }

    /// One of the features of a point with this sum.
    #[inline]
    pub fn feature(&self, index: usize) -> i16 {
        self.0[index].clamp(0, ONE as i16)
    }
}

/// Mends the points' sums after a stone, and gives the growth of their features' total.
pub(super) struct Mend<'a> {
    pub embeddings: &'a Embeddings,
    pub sums: Moving<'a>,
    pub changes: Changes<'a>,
}

impl Operation for Mend<'_> {
    type Output = Row;

    #[inline(never)]
    fn scalar(mut self) -> Row {
        let mut growth = Row::zeroed();
        for Change { cell, lost, gained } in self.changes {
            let (lost, gained) = (self.embeddings.get(lost).0, self.embeddings.get(gained).0);
            let mut sum = self.sums.get(cell);
            for index in 0..FEATURES {
                let old = sum.feature(index);
                sum.0[index] = sum.0[index].wrapping_sub(lost[index]).wrapping_add(gained[index]);
                growth.0[index] += sum.feature(index) - old;
            }
            self.sums.set(cell, sum);
        }
        growth
    }

    #[inline(always)]
    fn vectors<V: Vector>(mut self) -> Row {
        let mut growth = [V::zeroed(); VECTORS];
        for Change { cell, lost, gained } in self.changes {
            let lost: [V; VECTORS] = cast(self.embeddings.get(lost));
            let gained: [V; VECTORS] = cast(self.embeddings.get(gained));
            let mut views: [V; VECTORS] = cast(self.sums.get(cell));
            for index in 0..VECTORS {
                let old = clip(views[index]);
                views[index] = views[index].sub(lost[index]).add(gained[index]);
                growth[index] = growth[index].add(clip(views[index]).sub(old));
            }
            self.sums.set(cell, cast(views));
        }
        cast(growth)
    }
}

/// Adds to each move's total the product of its point's features with a query.
pub(super) struct Products<'a> {
    pub sums: Position<'a>,
    pub query: &'a Row,
    pub moves: &'a mut [(Cell, i32)],
}

impl Operation for Products<'_> {
    type Output = ();

    #[inline(never)]
    fn scalar(self) {
        for (cell, product) in self.moves {
            let features = (0..FEATURES).map(|index| self.sums.get(*cell).feature(index));
            *product = product.wrapping_add(sum_of_products(features.zip(self.query.0)));
        }
    }

    #[inline(always)]
    fn vectors<V: Vector>(self) {
        let query: [V; VECTORS] = cast(*self.query);
        for (cell, product) in self.moves {
            let views: [V; VECTORS] = cast(*self.sums.get(*cell));
            let mut products = V::zeroed();
            for index in 0..VECTORS {
                products = products.add_products(clip(views[index]), query[index]);
            }
            *product = product.wrapping_add(total(products));
        }
    }
}

/// From sums to features.
#[inline(always)]
pub(super) fn clip<V: Vector>(sums: V) -> V {
    sums.max(V::zeroed()).min(splat(ONE as i16))
}
