//! Arithmetic on short arrays, written so that the compiler uses vectors and every processor rounds alike.

/// Adds `factor` times each term to its sum.
#[inline(always)]
pub(super) fn add<const N: usize>(sums: &mut [f32; N], terms: &[f32; N], factor: f32) {
    // Working on a copy tells the compiler that the two do not overlap.
    let mut copy = *sums;
    for index in 0..N {
        copy[index] += factor * terms[index];
    }
    *sums = copy;
}

/// To the range of a feature. `clamp` compiles to branches.
#[inline(always)]
#[expect(clippy::manual_clamp)]
pub(super) fn clipped(sum: f32) -> f32 {
    sum.max(0.0).min(1.0)
}

/// A layer's units, from their sums.
#[inline(always)]
pub(super) fn rectified<const N: usize>(mut sums: [f32; N]) -> [f32; N] {
    for sum in &mut sums {
        *sum = sum.max(0.0);
    }
    sums
}

/// The gradients of a layer's sums, from those of its units.
#[inline(always)]
pub(super) fn gated<const N: usize>(mut gradients: [f32; N], units: &[f32; N]) -> [f32; N] {
    for (gradient, &unit) in gradients.iter_mut().zip(units) {
        *gradient = if unit > 0.0 { *gradient } else { 0.0 };
    }
    gradients
}

/// Sums in eight columns, an order that vector instructions can keep.
#[inline(always)]
pub(super) fn dot<const N: usize>(first: &[f32; N], second: &[f32; N]) -> f32 {
    let mut columns = [0.0; 8];
    for (first, second) in first.as_chunks::<8>().0.iter().zip(second.as_chunks::<8>().0) {
        for index in 0..8 {
            columns[index] += first[index] * second[index];
        }
    }
    // Seeing the sums below, the compiler would split the loop's vectors to suit them.
    let [a, b, c, d, e, f, g, h] = std::hint::black_box(columns);
    ((a + e) + (c + g)) + ((b + f) + (d + h))
}

/// Adds a layer's products to its outputs. The weights are by input, then output.
#[inline(always)]
pub(super) fn forward<const IN: usize, const OUT: usize>(
    weights: &[f32],
    inputs: &[f32; IN],
    outputs: &mut [f32; OUT],
) {
    let mut sums = *outputs;
    for (row, &input) in weights.as_chunks().0.iter().zip(inputs) {
        add(&mut sums, row, input);
    }
    *outputs = sums;
}

/// Adds to the gradients of a layer's weights, and returns those of its inputs.
#[inline(always)]
pub(super) fn backward<const IN: usize, const OUT: usize>(
    weights: &[f32],
    gradients: &mut [f32],
    inputs: &[f32; IN],
    of_outputs: &[f32; OUT],
) -> [f32; IN] {
    let mut of_inputs = [0.0; IN];
    let rows = weights.as_chunks().0.iter().zip(gradients.as_chunks_mut().0);
    for (index, (row, gradients)) in rows.enumerate() {
        of_inputs[index] = dot(row, of_outputs);
        add(gradients, of_outputs, inputs[index]);
    }
    of_inputs
}

/// Times `factor`, and with the two halves exchanged if `exchange`.
#[inline(always)]
pub(super) fn turned<const N: usize>(views: &[f32; N], exchange: bool, factor: f32) -> [f32; N] {
    let mut turned = [0.0; N];
    add(&mut turned, views, factor);
    if exchange {
        let (first, second) = turned.split_at_mut(N / 2);
        first.swap_with_slice(second);
    }
    turned
}
