//! The choice of instructions for the network's arithmetic.

use super::simd::{self, Operation};

/// How the network's arithmetic is done. The results are the same to the bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kernel {
    /// One number at a time.
    Scalar,
    /// With the vectors that every processor of this kind has: SSE2, or NEON.
    Portable,
    /// With AVX2. A processor without it runs [`Kernel::Portable`].
    Avx2,
    /// With AVX-512. A processor without it runs [`Kernel::Avx2`].
    Avx512,
}

impl Kernel {
    /// Every kernel, slowest first.
    pub const ALL: [Kernel; 4] = [Kernel::Scalar, Kernel::Portable, Kernel::Avx2, Kernel::Avx512];

    /// The fastest that this processor has.
    pub fn fastest() -> Kernel {
        if simd::has_avx512() {
            Kernel::Avx512
        } else if simd::has_avx2() {
            Kernel::Avx2
        } else {
            Kernel::Portable
        }
    }

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Kernel::Scalar => "scalar",
            Kernel::Portable => "portable",
            Kernel::Avx2 => "avx2",
            Kernel::Avx512 => "avx512",
        }
    }

    #[inline(always)]
    pub(super) fn run<O: Operation>(self, operation: O) -> O::Output {
        match self {
            Kernel::Scalar => operation.scalar(),
            Kernel::Portable => simd::with_portable(operation),
            Kernel::Avx2 => simd::with_avx2(operation),
            Kernel::Avx512 => simd::with_avx512(operation),
        }
    }
}
