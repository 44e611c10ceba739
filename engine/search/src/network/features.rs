//! A point's features: the clipped sum of the embeddings of its four words.

use bytemuck::cast;

use super::matrix::sum_of_products;
use super::simd::{LANES, Operation, Vector, splat, total};
use super::{FEATURES, ONE};

/// The vectors in a [`Row`]: one for each view.
pub(super) const VECTORS: usize = FEATURES / LANES;

/// A number for each feature of one bank: Black's view, then White's.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Row(pub [i16; FEATURES]);

/// A point whose word in one direction has changed.
#[derive(Clone, Copy, Default)]
pub(super) struct Change {
    /// Its words in the other three.
    pub others: [u16; 3],
    pub before: u16,
    pub after: u16,
}

impl Change {
    /// How much one of the point's features has grown.
    #[inline]
    pub fn growth(self, rows: &[Row], index: usize) -> i16 {
        let [a, b, c] = self.others;
        feature(rows, [a, b, c, self.after], index) - feature(rows, [a, b, c, self.before], index)
    }

    /// The same for all of them.
    #[inline(always)]
    pub fn growths<V: Vector>(&self, rows: &[Row]) -> [V; VECTORS] {
        let mut sums = sum_of::<V>(rows, &self.others);
        let before = sum_of::<V>(rows, &[self.before]);
        let after = sum_of::<V>(rows, &[self.after]);
        for index in 0..VECTORS {
            sums[index] =
                clip(sums[index].add(after[index])).sub(clip(sums[index].add(before[index])));
        }
        sums
    }
}

/// One feature of a point with these words.
#[inline]
pub(super) fn feature(rows: &[Row], words: [u16; 4], index: usize) -> i16 {
    let embeddings = words.into_iter().map(|word| rows[usize::from(word)].0[index]);
    embeddings.fold(0, i16::wrapping_add).clamp(0, ONE as i16)
}

/// All of them.
#[inline(always)]
pub(super) fn features<V: Vector>(rows: &[Row], words: [u16; 4]) -> [V; VECTORS] {
    let mut sums = sum_of::<V>(rows, &words);
    for sum in &mut sums {
        *sum = clip(*sum);
    }
    sums
}

/// The features that a point loses, if any.
#[inline(always)]
pub(super) fn lost<V: Vector>(rows: &[Row], taken: Option<[u16; 4]>) -> [V; VECTORS] {
    match taken {
        Some(words) => features(rows, words),
        None => [V::zeroed(); VECTORS],
    }
}

#[inline(always)]
fn sum_of<V: Vector>(rows: &[Row], words: &[u16]) -> [V; VECTORS] {
    let mut sums = [V::zeroed(); VECTORS];
    for &word in words {
        let row: [V; VECTORS] = cast(rows[usize::from(word)].0);
        for index in 0..VECTORS {
            sums[index] = sums[index].add(row[index]);
        }
    }
    sums
}

#[inline(always)]
fn clip<V: Vector>(sum: V) -> V {
    sum.max(V::zeroed()).min(splat(ONE as i16))
}

/// How the sum of the features changes with a stone.
pub(super) struct Difference<'a> {
    pub rows: &'a [Row],
    /// The words of its point, if that loses its features.
    pub taken: Option<[u16; 4]>,
    pub changes: &'a [Change],
}

impl Operation for Difference<'_> {
    type Output = Row;

    #[inline(never)]
    fn scalar(self) -> Row {
        Row(std::array::from_fn(|index| {
            let growths = self.changes.iter().map(|change| change.growth(self.rows, index));
            growths.sum::<i16>() - self.taken.map_or(0, |words| feature(self.rows, words, index))
        }))
    }

    #[inline(always)]
    fn vectors<V: Vector>(self) -> Row {
        let mut totals = lost::<V>(self.rows, self.taken);
        for total in &mut totals {
            *total = V::zeroed().sub(*total);
        }
        for change in self.changes {
            let growths = change.growths::<V>(self.rows);
            for index in 0..VECTORS {
                totals[index] = totals[index].add(growths[index]);
            }
        }
        Row(cast(totals))
    }
}

/// The product of a point's features with a query.
pub(super) struct Dot<'a> {
    pub rows: &'a [Row],
    pub words: [u16; 4],
    pub query: &'a Row,
}

impl Operation for Dot<'_> {
    type Output = i32;

    #[inline(never)]
    fn scalar(self) -> i32 {
        let features = (0..FEATURES).map(|index| feature(self.rows, self.words, index));
        sum_of_products(features.zip(self.query.0))
    }

    #[inline(always)]
    fn vectors<V: Vector>(self) -> i32 {
        let features = features::<V>(self.rows, self.words);
        let query: [V; VECTORS] = cast(self.query.0);
        let mut sums = V::zeroed();
        for index in 0..VECTORS {
            sums = sums.add_products(features[index], query[index]);
        }
        total(sums)
    }
}
