//! Vectors of whole numbers, for every processor and for those with AVX2.
#![allow(unsafe_code)]

use bytemuck::{Pod, cast};
use wide::{i16x16, i32x8};

/// A piece of the network's arithmetic, written twice.
///
/// All sums wrap, so that the two give the same result for any weights at all.
pub(super) trait Operation {
    type Output;

    /// The definition, one number at a time.
    fn scalar(self) -> Self::Output;

    /// The same with vectors. It must be `#[inline(always)]` and use plain loops, since a function
    /// or closure that it called would not be compiled for AVX2.
    fn vectors<V: Vector>(self) -> Self::Output;
}

/// Sixteen 16-bit numbers, or eight 32-bit sums.
pub(super) trait Vector: Pod {
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    /// The low 16 bits of each product.
    fn mul(self, other: Self) -> Self;
    /// Each product divided by 2^15, to the nearest.
    fn mul_fraction(self, other: Self) -> Self;
    /// Adds the products of each two neighbouring numbers to one sum.
    fn add_products(self, first: Self, second: Self) -> Self;

    #[inline(always)]
    fn splat(number: i16) -> Self {
        cast([number; 16])
    }

    /// The total of the eight sums.
    #[inline(always)]
    fn total(self) -> i32 {
        cast::<_, [i32; 8]>(self).into_iter().fold(0, i32::wrapping_add)
    }
}

/// SSE2, or NEON.
pub(super) type Portable = i16x16;

impl Vector for Portable {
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

/// Runs an operation with AVX2 if the processor has it, and else with portable vectors.
#[inline(always)]
pub(super) fn with_avx2<O: Operation>(operation: O) -> O::Output {
    #[cfg(target_arch = "x86_64")]
    if has_avx2() {
        // SAFETY: the processor has AVX2, as was just checked.
        return unsafe { avx2::run(operation) };
    }
    with_portable(operation)
}

#[inline(never)]
pub(super) fn with_portable<O: Operation>(operation: O) -> O::Output {
    operation.vectors::<Portable>()
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    use super::{Operation, Vector};

    /// Only [`run`] uses it, and that is called only where there is AVX2.
    #[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
    #[repr(transparent)]
    struct Avx2(__m256i);

    macro_rules! instruction {
        ($name:ident, $intrinsic:ident) => {
            #[inline(always)]
            fn $name(self, other: Self) -> Self {
                // SAFETY: see the type.
                Avx2(unsafe { $intrinsic(self.0, other.0) })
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
            Avx2(unsafe { _mm256_add_epi32(self.0, _mm256_madd_epi16(first.0, second.0)) })
        }
    }

    #[target_feature(enable = "avx2")]
    pub fn run<O: Operation>(operation: O) -> O::Output {
        operation.vectors::<Avx2>()
    }
}
