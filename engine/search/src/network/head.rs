//! The weights that follow the totals over the board, arranged for the kernels.

use lianzhu_rules::Point;

use super::layout::{Layout, Part};
use super::matrix::{Matrix, Units, units};
use super::{FEATURES, SECOND};
use crate::pattern::halo_index;

/// More than the columns, and than the rows, in which a move may lie from a stone.
const SPAN: usize = 64;

/// What a move's score gains by where it lies from a recent stone.
pub(super) struct Halo(Box<[i16; SPAN * SPAN]>);

impl Halo {
    fn new(weights: &[i16], age: usize) -> Halo {
        let weight = |index: usize| {
            let [cols, rows] = [index % SPAN, index / SPAN].map(|at| at.abs_diff(SPAN / 2));
            halo_index(age, cols, rows).map_or(0, |at| weights[at])
        };
        Halo(Box::new(std::array::from_fn(weight)))
    }

    #[inline(always)]
    pub fn get(&self, stone: Point, point: Point) -> i16 {
        let index = |point: Point| usize::from(point.row) * SPAN + usize::from(point.col);
        let centre = SPAN / 2 * (SPAN + 1);
        self.0[(centre + index(point) - index(stone)) % (SPAN * SPAN)]
    }
}

pub(super) struct Head {
    /// For each bank, the weights into the hidden units, and the layer from them to a query.
    pub banks: Vec<(Matrix, Layer)>,
    /// The same for the pools.
    pub pools: Option<(Matrix, Layer)>,
    pub context_bias: Vec<Units>,
    pub second: Option<Layer>,
    /// The value, and perhaps the ends of its range.
    pub outputs: Vec<Output>,
    /// For the last stone and the one before it.
    pub halos: [Halo; 2],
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
            halos: [0, 1].map(|age| Halo::new(part(Part::Halo), age)),
        }
    }
}
