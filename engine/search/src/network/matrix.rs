//! A layer that joins every input to every output.

use bytemuck::cast;

use super::simd::{LANES, Operation, Vector};

/// The most outputs that a matrix has.
const MAX_OUTPUTS: usize = 64;
/// The sums in a vector.
const SUMS: usize = LANES / 2;

/// The weights from `INPUTS` to `OUTPUTS`, two inputs at a time as vector instructions take them.
pub(super) struct Matrix<const INPUTS: usize, const OUTPUTS: usize>(Vec<[[i16; 2]; OUTPUTS]>);

impl<const INPUTS: usize, const OUTPUTS: usize> Matrix<INPUTS, OUTPUTS> {
    /// From weights by input, then output.
    pub fn new(weights: &[i16]) -> Self {
        let interleave = |pair: &[i16]| std::array::from_fn(|to| [pair[to], pair[OUTPUTS + to]]);
        Matrix(weights.chunks(2 * OUTPUTS).map(interleave).collect())
    }
}

/// A matrix times its inputs.
pub(super) struct Multiply<'a, const INPUTS: usize, const OUTPUTS: usize>(
    pub &'a Matrix<INPUTS, OUTPUTS>,
    pub &'a [i16; INPUTS],
);

impl<const INPUTS: usize, const OUTPUTS: usize> Operation for Multiply<'_, INPUTS, OUTPUTS> {
    type Output = [i32; OUTPUTS];

    #[inline(never)]
    fn scalar(self) -> [i32; OUTPUTS] {
        let Multiply(Matrix(weights), inputs) = self;
        std::array::from_fn(|to| {
            sum_of_products((0..INPUTS).map(|from| (inputs[from], weights[from / 2][to][from % 2])))
        })
    }

    #[inline(always)]
    fn vectors<V: Vector>(self) -> [i32; OUTPUTS] {
        let Multiply(Matrix(weights), inputs) = self;
        let mut sums = [V::zeroed(); MAX_OUTPUTS / SUMS];
        for (&pair, weights) in inputs.as_chunks::<2>().0.iter().zip(weights) {
            let pair: V = cast([cast::<_, i32>(pair); SUMS]);
            for (sum, &weights) in sums.iter_mut().zip(weights.as_chunks::<SUMS>().0) {
                *sum = sum.add_products(pair, cast(weights));
            }
        }
        let mut outputs = [0; OUTPUTS];
        outputs.copy_from_slice(&cast::<_, [i32; MAX_OUTPUTS]>(sums)[..OUTPUTS]);
        outputs
    }
}

#[inline]
pub(super) fn sum_of_products(pairs: impl Iterator<Item = (i16, i16)>) -> i32 {
    pairs.map(|(first, second)| i32::from(first) * i32::from(second)).fold(0, i32::wrapping_add)
}
