//! A layer that joins every input to every output.

use bytemuck::{Pod, Zeroable, cast};

use super::WEIGHT_SHIFT;
use super::simd::{LANES, Operation, Vector};

/// The most units that a layer has.
pub(super) const MAX_UNITS: usize = 64;
/// The sums in a vector.
const SUMS: usize = LANES / 2;

/// A number for each unit of a layer, and 0 beyond the last.
pub(super) type Units = [i16; MAX_UNITS];
/// The same before the weights' scale is taken out.
pub(super) type Wide = [i32; MAX_UNITS];

/// The weights from two inputs to some outputs, as a vector instruction takes them.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Pairs([[i16; 2]; SUMS]);

pub(super) struct Matrix {
    /// By pair of inputs, then by output.
    pairs: Vec<Pairs>,
    /// [`MAX_UNITS`] or half as many.
    outputs: usize,
}

impl Matrix {
    /// From weights by input, then output.
    pub fn new(weights: &[i16], outputs: usize) -> Matrix {
        let mut pairs = Vec::new();
        for two_rows in weights.chunks(2 * outputs) {
            for first in (0..outputs).step_by(SUMS) {
                let pair = |nth| [two_rows[first + nth], two_rows[outputs + first + nth]];
                pairs.push(Pairs(std::array::from_fn(pair)));
            }
        }
        Matrix { pairs, outputs }
    }
}

/// Adds a matrix times its inputs to the sums. Inputs beyond its last are ignored.
pub(super) struct Multiply<'a> {
    pub matrix: &'a Matrix,
    pub inputs: &'a [i16],
    pub sums: &'a mut Wide,
}

impl Operation for Multiply<'_> {
    type Output = ();

    #[inline(never)]
    fn scalar(self) {
        let rows = self.matrix.pairs.chunks(self.matrix.outputs / SUMS);
        for (inputs, row) in self.inputs.chunks(2).zip(rows) {
            for (sum, weights) in self.sums.iter_mut().zip(row.iter().flat_map(|pairs| pairs.0)) {
                *sum = sum.wrapping_add(sum_of_products(inputs.iter().copied().zip(weights)));
            }
        }
    }

    #[inline(always)]
    fn vectors<V: Vector>(self) {
        if self.matrix.outputs == MAX_UNITS {
            self.in_vectors::<V, { MAX_UNITS / SUMS }>();
        } else {
            self.in_vectors::<V, { MAX_UNITS / SUMS / 2 }>();
        }
    }
}

impl Multiply<'_> {
    /// With `N` known, the sums stay in registers.
    #[inline(always)]
    fn in_vectors<V: Vector, const N: usize>(self) {
        let mut sums: [V; MAX_UNITS / SUMS] = cast(*self.sums);
        let rows = self.matrix.pairs.as_chunks::<N>().0;
        for (&inputs, row) in self.inputs.as_chunks::<2>().0.iter().zip(rows) {
            let inputs: V = cast([cast::<_, i32>(inputs); SUMS]);
            for index in 0..N {
                sums[index] = sums[index].add_products(inputs, cast(row[index]));
            }
        }
        *self.sums = cast(sums);
    }
}

/// Weights for the first units, and 0 for the rest.
pub(super) fn units(weights: &[i16]) -> Units {
    std::array::from_fn(|unit| weights.get(unit).copied().unwrap_or(0))
}

/// Sums of products, back in the scale of their inputs and with a bias.
#[inline(always)]
pub(super) fn biased(sums: &Wide, bias: &Units) -> Units {
    let mut outputs = *bias;
    for (output, sum) in outputs.iter_mut().zip(sums) {
        *output = output.wrapping_add((sum >> WEIGHT_SHIFT) as i16);
    }
    outputs
}

#[inline]
pub(super) fn sum_of_products(pairs: impl Iterator<Item = (i16, i16)>) -> i32 {
    pairs.map(|(first, second)| i32::from(first) * i32::from(second)).fold(0, i32::wrapping_add)
}
