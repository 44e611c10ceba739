//! The network's arithmetic: its definition in plain loops, and the choice of a faster way.
//!
//! All sums wrap, so that every kernel gives the same result for any weights at all.

use super::simd;
use super::{FEATURES, ONE};

/// How the network's arithmetic is done. The results are the same to the bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kernel {
    /// One number at a time.
    Scalar,
    /// With the vectors that every processor of this kind has: SSE2, or NEON.
    Portable,
    /// With AVX2. A processor without it runs [`Kernel::Portable`].
    Avx2,
}

/// A number for each feature.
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

/// The weights from `INPUTS` to `OUTPUTS`, two inputs at a time as vector instructions take them.
pub(super) struct Matrix<const INPUTS: usize, const OUTPUTS: usize>(pub Vec<[[i16; 2]; OUTPUTS]>);

impl<const INPUTS: usize, const OUTPUTS: usize> Matrix<INPUTS, OUTPUTS> {
    /// From weights by input, then output.
    pub fn new(weights: &[i16]) -> Self {
        Matrix(
            weights
                .chunks(2 * OUTPUTS)
                .map(|pair| std::array::from_fn(|output| [pair[output], pair[OUTPUTS + output]]))
                .collect(),
        )
    }
}

impl Kernel {
    /// Every kernel, slowest first.
    pub const ALL: [Kernel; 3] = [Kernel::Scalar, Kernel::Portable, Kernel::Avx2];

    /// The fastest that this processor has.
    pub fn fastest() -> Kernel {
        if simd::has_avx2() { Kernel::Avx2 } else { Kernel::Portable }
    }

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Kernel::Scalar => "scalar",
            Kernel::Portable => "portable",
            Kernel::Avx2 => "avx2",
        }
    }

    /// How the sum of the features changes when the point with the words `taken` gets a stone.
    #[inline]
    pub(super) fn difference(self, rows: &[Row], taken: [u16; 4], changes: &[Change]) -> Row {
        if self != Kernel::Scalar {
            return simd::difference(self, rows, taken, changes);
        }
        Row(std::array::from_fn(|index| {
            changes.iter().fold(
                -feature(rows, taken, index),
                |sum, &Change { others: [a, b, c], before, after }| {
                    sum + feature(rows, [a, b, c, after], index)
                        - feature(rows, [a, b, c, before], index)
                },
            )
        }))
    }

    #[inline]
    pub(super) fn multiply<const INPUTS: usize, const OUTPUTS: usize>(
        self,
        matrix: &Matrix<INPUTS, OUTPUTS>,
        inputs: &[i16; INPUTS],
    ) -> [i32; OUTPUTS] {
        if self != Kernel::Scalar {
            return simd::multiply(self, matrix, inputs);
        }
        std::array::from_fn(|output| {
            sum_of_products(
                inputs
                    .iter()
                    .enumerate()
                    .map(|(index, &input)| (input, matrix.0[index / 2][output][index % 2])),
            )
        })
    }

    /// The product of a point's features with a query.
    #[inline]
    pub(super) fn score(self, rows: &[Row], words: [u16; 4], query: &Row) -> i32 {
        if self != Kernel::Scalar {
            return simd::score(self, rows, words, query);
        }
        sum_of_products((0..FEATURES).map(|index| (feature(rows, words, index), query.0[index])))
    }
}

/// One feature of a point with these words.
#[inline]
fn feature(rows: &[Row], words: [u16; 4], index: usize) -> i16 {
    words
        .into_iter()
        .fold(0i16, |sum, word| sum.wrapping_add(rows[usize::from(word)].0[index]))
        .clamp(0, ONE as i16)
}

#[inline]
pub(super) fn sum_of_products(pairs: impl Iterator<Item = (i16, i16)>) -> i32 {
    pairs
        .fold(0, |sum: i32, (first, second)| sum.wrapping_add(i32::from(first) * i32::from(second)))
}
