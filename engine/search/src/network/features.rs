//! A point's features: the clipped sum of the embeddings of its four words.

use bytemuck::{Pod, Zeroable, cast};

use super::matrix::sum_of_products;
use super::simd::{LANES, Operation, Vector, splat, total};
use super::words::Changes;
use super::{FEATURES, ONE};
use crate::board::Cell;

/// The vectors in a [`Row`]: one for each view.
pub(super) const VECTORS: usize = FEATURES / LANES;

/// A number for each feature of one bank: Black's view, then White's.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Row(pub [i16; FEATURES]);

impl Row {
    /// The sum of some words' embeddings.
    pub fn sum(embeddings: &[Row], words: [u16; 4]) -> Row {
        let rows = words.map(|word| &embeddings[usize::from(word)].0);
        Row(std::array::from_fn(|index| {
            rows.iter().map(|row| row[index]).fold(0, i16::wrapping_add)
        }))
    }

    /// One of the features of a point with this sum.
    #[inline]
    pub fn feature(&self, index: usize) -> i16 {
        self.0[index].clamp(0, ONE as i16)
    }
}

/// If `FORWARDS`, mends the points' sums after a stone and gives the growth of their features' total.
/// Else takes that back, and gives 0.
pub(super) struct Mend<'a, const FORWARDS: bool> {
    pub embeddings: &'a [Row],
    /// By cell.
    pub sums: &'a mut [Row],
    pub changes: Changes<'a>,
}

impl<const FORWARDS: bool> Operation for Mend<'_, FORWARDS> {
    type Output = Row;

    #[inline(never)]
    fn scalar(self) -> Row {
        let mut growth = Row::zeroed();
        for change in self.changes {
            let [lost, gained] = change.words::<FORWARDS>();
            let (lost, gained) = (&self.embeddings[lost].0, &self.embeddings[gained].0);
            let sum = &mut self.sums[change.cell.index()];
            for index in 0..FEATURES {
                let old = sum.feature(index);
                sum.0[index] = sum.0[index].wrapping_sub(lost[index]).wrapping_add(gained[index]);
                if FORWARDS {
                    growth.0[index] += sum.feature(index) - old;
                }
            }
        }
        growth
    }

    #[inline(always)]
    fn vectors<V: Vector>(self) -> Row {
        let mut growth = [V::zeroed(); VECTORS];
        for change in self.changes {
            let [lost, gained] = change.words::<FORWARDS>();
            let lost: [V; VECTORS] = cast(self.embeddings[lost]);
            let gained: [V; VECTORS] = cast(self.embeddings[gained]);
            let sum = &mut self.sums[change.cell.index()];
            let mut views: [V; VECTORS] = cast(*sum);
            for index in 0..VECTORS {
                let old = clip(views[index]);
                views[index] = views[index].sub(lost[index]).add(gained[index]);
                if FORWARDS {
                    growth[index] = growth[index].add(clip(views[index]).sub(old));
                }
            }
            *sum = cast(views);
        }
        cast(growth)
    }
}

/// Adds to each move's total the product of its point's features with a query.
pub(super) struct Products<'a> {
    /// By cell.
    pub sums: &'a [Row],
    pub query: &'a Row,
    pub moves: &'a mut [(Cell, i32)],
}

impl Operation for Products<'_> {
    type Output = ();

    #[inline(never)]
    fn scalar(self) {
        for (cell, product) in self.moves {
            let features = (0..FEATURES).map(|index| self.sums[cell.index()].feature(index));
            *product = product.wrapping_add(sum_of_products(features.zip(self.query.0)));
        }
    }

    #[inline(always)]
    fn vectors<V: Vector>(self) {
        let query: [V; VECTORS] = cast(*self.query);
        for (cell, product) in self.moves {
            let views: [V; VECTORS] = cast(self.sums[cell.index()]);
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
