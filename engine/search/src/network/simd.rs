//! Vectors of whole numbers, for every processor and for those with AVX2 or AVX-512.
#![allow(unsafe_code)]

use bytemuck::{Pod, cast};
use wide::{i16x16, i32x8};

/// The 16-bit numbers in a vector that an [`Operation`] is given. It holds half as many 32-bit sums.
pub(super) const LANES: usize = 32;

/// A piece of the network's arithmetic, written twice.
///
/// All sums wrap, so that the two give the same result for any weights at all.
pub(super) trait Operation {
    type Output;

    /// The definition, one number at a time.
    fn scalar(self) -> Self::Output;

    /// The same with vectors. It must be `#[inline(always)]` and use plain loops, since a function
    /// or closure that it called would not be compiled for the wider instructions.
    fn vectors<V: Vector>(self) -> Self::Output;
}

/// Arithmetic on many 16-bit numbers at once.
pub(super) trait Vector: Pod {
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    /// The low 16 bits of each product.
    fn mul(self, other: Self) -> Self;
    /// Each product divided by 2^15, to the nearest.
    fn mul_fraction(self, other: Self) -> Self;
    /// Adds the products of each two neighbouring numbers to one 32-bit sum.
    fn add_products(self, first: Self, second: Self) -> Self;
}

#[inline(always)]
pub(super) fn splat<V: Vector>(number: i16) -> V {
    cast([number; LANES])
}

/// The total of a vector's 32-bit sums.
#[inline(always)]
pub(super) fn total<V: Vector>(sums: V) -> i32 {
    cast::<_, [i32; LANES / 2]>(sums).into_iter().fold(0, i32::wrapping_add)
}

macro_rules! on_both_halves {
    ($($name:ident)*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            [self[0].$name(other[0]), self[1].$name(other[1])]
        }
    )*};
}

/// Two narrow vectors serve as a wide one.
impl<Half: Vector> Vector for [Half; 2] {
    on_both_halves!(add sub max min mul mul_fraction);

    #[inline(always)]
    fn add_products(self, first: Self, second: Self) -> Self {
        [self[0].add_products(first[0], second[0]), self[1].add_products(first[1], second[1])]
    }
}

/// SSE2, or NEON.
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
    fn max(self, other: Self) -> Self {
        i16x16::max(self, other)
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        i16x16::min(self, other)
    }

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        self * other
    }

    #[inline(always)]
    fn mul_fraction(self, other: Self) -> Self {
        self.mul_scale_round(other)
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

pub(super) fn has_avx512() -> bool {
    #[cfg(target_arch = "x86_64")]
    return is_x86_feature_detected!("avx512bw");
    #[cfg(not(target_arch = "x86_64"))]
    false
}

/// Runs an operation with AVX-512 if the processor has it, and else as [`with_avx2`] does.
#[inline(always)]
pub(super) fn with_avx512<O: Operation>(operation: O) -> O::Output {
    #[cfg(target_arch = "x86_64")]
    if has_avx512() {
        // SAFETY: the processor has AVX-512BW, as was just checked.
        return unsafe { x86::with_avx512(operation) };
    }
    with_avx2(operation)
}

/// Runs an operation with AVX2 if the processor has it, and else with portable vectors.
#[inline(always)]
pub(super) fn with_avx2<O: Operation>(operation: O) -> O::Output {
    #[cfg(target_arch = "x86_64")]
    if has_avx2() {
        // SAFETY: the processor has AVX2, as was just checked.
        return unsafe { x86::with_avx2(operation) };
    }
    with_portable(operation)
}

#[inline(never)]
pub(super) fn with_portable<O: Operation>(operation: O) -> O::Output {
    operation.vectors::<[i16x16; 2]>()
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use super::{Operation, Vector};

    /// Only [`with_avx2`] uses it, and that is called only where there is AVX2.
    #[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
    #[repr(transparent)]
    struct Avx2(__m256i);

    /// Only [`with_avx512`] uses it, and that is called only where there is AVX-512BW.
    #[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
    #[repr(transparent)]
    struct Avx512(__m512i);

    macro_rules! instruction {
        ($name:ident, $intrinsic:ident) => {
            #[inline(always)]
            fn $name(self, other: Self) -> Self {
                // SAFETY: see the type.
                Self(unsafe { $intrinsic(self.0, other.0) })
            }
        };
    }

    impl Vector for Avx2 {
        instruction!(add, _mm256_add_epi16);
        instruction!(sub, _mm256_sub_epi16);
        instruction!(max, _mm256_max_epi16);
        instruction!(min, _mm256_min_epi16);
        instruction!(mul, _mm256_mullo_epi16);
        instruction!(mul_fraction, _mm256_mulhrs_epi16);

        #[inline(always)]
        fn add_products(self, first: Self, second: Self) -> Self {
            // SAFETY: see the type.
            Self(unsafe { _mm256_add_epi32(self.0, _mm256_madd_epi16(first.0, second.0)) })
        }
    }

    impl Vector for Avx512 {
        instruction!(add, _mm512_add_epi16);
        instruction!(sub, _mm512_sub_epi16);
        instruction!(max, _mm512_max_epi16);
        instruction!(min, _mm512_min_epi16);
        instruction!(mul, _mm512_mullo_epi16);
        instruction!(mul_fraction, _mm512_mulhrs_epi16);

        #[inline(always)]
        fn add_products(self, first: Self, second: Self) -> Self {
            // SAFETY: see the type.
            Self(unsafe { _mm512_add_epi32(self.0, _mm512_madd_epi16(first.0, second.0)) })
        }
    }

    #[target_feature(enable = "avx2")]
    pub fn with_avx2<O: Operation>(operation: O) -> O::Output {
        operation.vectors::<[Avx2; 2]>()
    }

    #[target_feature(enable = "avx512bw")]
    pub fn with_avx512<O: Operation>(operation: O) -> O::Output {
        operation.vectors::<Avx512>()
    }
}
