//! The vector kernels: one body for each operation, compiled for portable vectors and for AVX2.
#![allow(unsafe_code)]

use bytemuck::{Pod, cast};
use wide::{i16x16, i32x8};

use super::kernel::{Change, Kernel, Matrix, Row};
use super::{FEATURES, ONE};

/// The vectors in a [`Row`].
const VECTORS: usize = FEATURES / 16;

/// Sixteen 16-bit numbers, or eight 32-bit sums.
trait Vector: Pod {
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    /// To the range of a feature.
    fn clip(self) -> Self;
    /// Adds the products of each two neighbouring numbers to one sum.
    fn add_products(self, first: Self, second: Self) -> Self;
}

impl Vector for i16x16 {
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self + other
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self - other
    }

    #[inline(always)]
    fn clip(self) -> Self {
        self.max(i16x16::ZERO).min(i16x16::splat(ONE as i16))
    }

    #[inline(always)]
    fn add_products(self, first: Self, second: Self) -> Self {
        cast(cast::<_, i32x8>(self) + first.dot(second))
    }
}

pub(super) fn has_avx2() -> bool {
    #[cfg(target_arch = "x86_64")]
    return is_x86_feature_detected!("avx2");
    #[cfg(not(target_arch = "x86_64"))]
    false
}

/// Calls one of the bodies below with the kernel's vectors.
macro_rules! dispatch {
    ($kernel:ident, $body:ident($($argument:ident),*)) => {{
        #[cfg(target_arch = "x86_64")]
        if $kernel == Kernel::Avx2 && has_avx2() {
            // SAFETY: the processor has AVX2, as was just checked.
            return unsafe { avx2::$body($($argument),*) };
        }
        let _ = $kernel;
        $body(i16x16::ZERO, $($argument),*)
    }};
}

#[inline]
pub(super) fn difference(kernel: Kernel, rows: &[Row], taken: [u16; 4], changes: &[Change]) -> Row {
    dispatch!(kernel, difference_with(rows, taken, changes))
}

#[inline]
pub(super) fn multiply<const INPUTS: usize, const OUTPUTS: usize>(
    kernel: Kernel,
    matrix: &Matrix<INPUTS, OUTPUTS>,
    inputs: &[i16; INPUTS],
) -> [i32; OUTPUTS] {
    dispatch!(kernel, multiply_with(matrix, inputs))
}

#[inline]
pub(super) fn score(kernel: Kernel, rows: &[Row], words: [u16; 4], query: &Row) -> i32 {
    dispatch!(kernel, score_with(rows, words, query))
}

// The bodies use plain loops, since a closure would not be compiled for AVX2 with them.

#[inline(always)]
fn sum_of<V: Vector>(zero: V, rows: &[Row], words: &[u16]) -> [V; VECTORS] {
    let mut sum = [zero; VECTORS];
    for &word in words {
        let row: [V; VECTORS] = cast(rows[usize::from(word)].0);
        for index in 0..VECTORS {
            sum[index] = sum[index].add(row[index]);
        }
    }
    sum
}

#[inline(always)]
fn difference_with<V: Vector>(zero: V, rows: &[Row], taken: [u16; 4], changes: &[Change]) -> Row {
    let mut total = sum_of(zero, rows, &taken);
    for vector in &mut total {
        *vector = zero.sub(vector.clip());
    }
    for change in changes {
        let others = sum_of(zero, rows, &change.others);
        let (before, after) =
            (sum_of(zero, rows, &[change.before]), sum_of(zero, rows, &[change.after]));
        for index in 0..VECTORS {
            total[index] = total[index].add(
                others[index].add(after[index]).clip().sub(others[index].add(before[index]).clip()),
            );
        }
    }
    Row(cast(total))
}

#[inline(always)]
fn multiply_with<V: Vector, const INPUTS: usize, const OUTPUTS: usize>(
    zero: V,
    matrix: &Matrix<INPUTS, OUTPUTS>,
    inputs: &[i16; INPUTS],
) -> [i32; OUTPUTS] {
    // Room for the widest layer.
    let mut sums = [zero; FEATURES / 8];
    for (&pair, weights) in inputs.as_chunks::<2>().0.iter().zip(&matrix.0) {
        let pair: V = cast([cast::<_, i32>(pair); 8]);
        for (sum, &weights) in sums.iter_mut().zip(weights.as_chunks::<8>().0) {
            *sum = sum.add_products(pair, cast(weights));
        }
    }
    let mut outputs = [0; OUTPUTS];
    outputs.copy_from_slice(&cast::<_, [i32; FEATURES]>(sums)[..OUTPUTS]);
    outputs
}

#[inline(always)]
fn score_with<V: Vector>(zero: V, rows: &[Row], words: [u16; 4], query: &Row) -> i32 {
    let mut sums = zero;
    for (features, query) in
        sum_of(zero, rows, &words).into_iter().zip(cast::<_, [V; VECTORS]>(query.0))
    {
        sums = sums.add_products(features.clip(), query);
    }
    cast::<_, [i32; 8]>(sums).into_iter().fold(0, i32::wrapping_add)
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    use super::{Change, Matrix, ONE, Row, Vector};

    /// Only the three functions below use it, and they run only where there is AVX2.
    #[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
    #[repr(transparent)]
    struct Avx2(__m256i);

    impl Vector for Avx2 {
        #[inline(always)]
        fn add(self, other: Self) -> Self {
            // SAFETY: see the type.
            Avx2(unsafe { _mm256_add_epi16(self.0, other.0) })
        }

        #[inline(always)]
        fn sub(self, other: Self) -> Self {
            // SAFETY: see the type.
            Avx2(unsafe { _mm256_sub_epi16(self.0, other.0) })
        }

        #[inline(always)]
        fn clip(self) -> Self {
            // SAFETY: see the type.
            Avx2(unsafe {
                _mm256_min_epi16(
                    _mm256_max_epi16(self.0, _mm256_setzero_si256()),
                    _mm256_set1_epi16(ONE as i16),
                )
            })
        }

        #[inline(always)]
        fn add_products(self, first: Self, second: Self) -> Self {
            // SAFETY: see the type.
            Avx2(unsafe { _mm256_add_epi32(self.0, _mm256_madd_epi16(first.0, second.0)) })
        }
    }

    #[target_feature(enable = "avx2")]
    pub fn difference_with(rows: &[Row], taken: [u16; 4], changes: &[Change]) -> Row {
        super::difference_with(Avx2(_mm256_setzero_si256()), rows, taken, changes)
    }

    #[target_feature(enable = "avx2")]
    pub fn multiply_with<const INPUTS: usize, const OUTPUTS: usize>(
        matrix: &Matrix<INPUTS, OUTPUTS>,
        inputs: &[i16; INPUTS],
    ) -> [i32; OUTPUTS] {
        super::multiply_with(Avx2(_mm256_setzero_si256()), matrix, inputs)
    }

    #[target_feature(enable = "avx2")]
    pub fn score_with(rows: &[Row], words: [u16; 4], query: &Row) -> i32 {
        super::score_with(Avx2(_mm256_setzero_si256()), rows, words, query)
    }
}
