//! The weights that follow the totals over the board, arranged for the kernels.

use super::layout::{Layout, Part};
use super::matrix::{Matrix, Units, units};
use super::{FEATURES, SECOND};
use crate::pattern::{HALO_REACH, halo_index};

/// The distances that a halo tells apart. The last stands for all that are out of its reach.
pub(super) const DISTANCES: usize = HALO_REACH + 2;

pub(super) struct Head {
    /// For each bank, the weights into the hidden units, and the layer from them to a query.
    pub banks: Vec<(Matrix, Layer)>,
    /// The same for the pools.
    pub pools: Option<(Matrix, Layer)>,
    pub context_bias: Vec<Units>,
    pub second: Option<Layer>,
    /// The value, and perhaps the ends of its range.
    pub outputs: Vec<Output>,
    /// For the last stone and the one before it, by a move's distance in rows and in columns.
    pub halos: [[[i16; DISTANCES]; DISTANCES]; 2],
}

pub(super) struct Layer {
    pub matrix: Matrix,
    pub bias: Units,
}

pub(super) struct Output {
    pub of_hidden: Units,
    pub of_second: [i16; SECOND],
    pub bias: i16,
}

impl Head {
    pub fn new(layout: &Layout, values: &[i16], head: usize) -> Head {
        let shape = layout.shape();
        let part = |part| &values[layout.range(part, head)];
        let into_hidden = |matrix| Matrix::new(part(matrix), shape.hidden());
        let layer = |matrix, bias, outputs| Layer {
            matrix: Matrix::new(part(matrix), outputs),
            bias: units(part(bias)),
        };
        let bank = |bank| {
            (
                into_hidden(Part::Hidden(bank)),
                layer(Part::Query(bank), Part::QueryBias(bank), FEATURES),
            )
        };
        let pools = |_| {
            (into_hidden(Part::PoolHidden), layer(Part::PoolQuery, Part::PoolQueryBias, FEATURES))
        };
        let output = |(weights, &bias): (&[i16], _)| {
            let (of_hidden, of_second) = weights.split_at(shape.hidden());
            let of_second = of_second.try_into().unwrap_or_default();
            Output { of_hidden: units(of_hidden), of_second, bias }
        };
        let halo =
            |age, rows, cols| halo_index(age, cols, rows).map_or(0, |at| part(Part::Halo)[at]);
        let halos =
            |age| std::array::from_fn(|rows| std::array::from_fn(|cols| halo(age, rows, cols)));
        Head {
            banks: (0..shape.banks()).map(bank).collect(),
            pools: shape.pooling().map(pools),
            context_bias: part(Part::ContextBias).chunks(shape.hidden()).map(units).collect(),
            second: shape.is_deep().then(|| layer(Part::Second, Part::SecondBias, SECOND)),
            outputs: part(Part::Output)
                .chunks(shape.units())
                .zip(part(Part::OutputBias))
                .map(output)
                .collect(),
            halos: [halos(0), halos(1)],
        }
    }
}
