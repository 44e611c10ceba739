//! Keller Jordan's Muon step for a dense layer: the gradient with all its singular values made about 1.
//!
//! A layer's inputs here are sums over the board, which rise and fall together. The few directions
//! that they share swamp a plain gradient, and Adam learns the others slowly.

use std::ops::Range;

/// The rounds of the Newton-Schulz iteration.
const ROUNDS: usize = 5;
/// The odd polynomial that each round applies to the singular values.
const POLYNOMIAL: [f32; 3] = [3.4445, -4.775, 2.0315];
/// The columns that are summed at once. A layer has a multiple of this.
const BLOCK: usize = 32;

/// The parameters that are a dense layer's weights, row by row.
pub(crate) struct Layer {
    pub range: Range<usize>,
    pub columns: usize,
}

/// Roughly the nearest matrix whose rows or columns are orthonormal.
pub(crate) fn orthogonalised(mut matrix: Vec<f32>, columns: usize) -> Vec<f32> {
    let rows = matrix.len() / columns;
    let norm = matrix.iter().map(|entry| entry * entry).sum::<f32>().sqrt() + 1e-12;
    matrix.iter_mut().for_each(|entry| *entry /= norm);
    let [linear, cubic, quintic] = POLYNOMIAL;
    for _ in 0..ROUNDS {
        let transposed = (0..matrix.len()).map(|at| matrix[at % rows * columns + at / rows]);
        let gram = product(&transposed.collect::<Vec<_>>(), &matrix, columns);
        let mut factor = product(&gram, &gram, columns);
        for (entry, gram) in factor.iter_mut().zip(gram) {
            *entry = cubic * gram + quintic * *entry;
        }
        let higher_terms = product(&matrix, &factor, columns);
        for (entry, higher) in matrix.iter_mut().zip(higher_terms) {
            *entry = linear * *entry + higher;
        }
    }
    matrix
}

/// The product of two matrices, of which the second has so many columns.
#[multiversion::multiversion(targets("x86_64+avx2"))]
fn product(first: &[f32], second: &[f32], columns: usize) -> Vec<f32> {
    let mut product = Vec::new();
    for row in first.chunks(second.len() / columns) {
        for block in 0..columns / BLOCK {
            let mut sums = [0.0; BLOCK];
            for (factor, terms) in row.iter().zip(second.chunks_exact(columns)) {
                let terms = &terms.as_chunks::<BLOCK>().0[block];
                for index in 0..BLOCK {
                    sums[index] += factor * terms[index];
                }
            }
            product.extend(sums);
        }
    }
    product
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weak_directions_become_as_strong_as_the_rest_and_keep_their_signs() {
        let (rows, columns) = (64, 32);
        let mut matrix = vec![0.0; rows * columns];
        let entries = [(5 * columns + 1, 40.0), (60 * columns + 7, -1.0), (31, 3.0)];
        entries.iter().for_each(|&(at, entry)| matrix[at] = entry);
        let mut result = orthogonalised(matrix, columns);
        for (at, entry) in entries {
            let found = std::mem::take(&mut result[at]);
            assert!((0.6..1.3).contains(&(found * f32::signum(entry))), "{entry} became {found}");
        }
        assert!(result.iter().all(|&entry| entry == 0.0));
    }
}
