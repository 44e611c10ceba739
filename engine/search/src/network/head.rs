//! The weights that follow the sums over the board, arranged for the kernels.

use super::layout::{Layout, Part};
use super::matrix::Matrix;
use super::{FEATURES, HIDDEN, POOLED};

pub(super) struct Head {
    /// For each bank, the layers into the hidden units and out of them.
    pub banks: Vec<(Matrix<FEATURES, HIDDEN>, QueryLayer)>,
    /// The same for the pools.
    pub pools: Option<(Matrix<POOLED, HIDDEN>, QueryLayer)>,
    pub context_bias: Vec<[i16; HIDDEN]>,
    pub value: [i16; HIDDEN],
    pub value_bias: i16,
    pub halo: Vec<i16>,
}

/// From the hidden units to a query.
pub(super) struct QueryLayer {
    pub matrix: Matrix<HIDDEN, FEATURES>,
    pub bias: [i16; FEATURES],
}

impl Head {
    pub fn new(layout: &Layout, values: &[i16], head: usize) -> Head {
        let part = |part| &values[layout.range(part, head)];
        let query = |matrix, bias| QueryLayer {
            matrix: Matrix::new(part(matrix)),
            bias: part(bias).as_chunks().0[0],
        };
        let bank = |bank| {
            (Matrix::new(part(Part::Hidden(bank))), query(Part::Query(bank), Part::QueryBias(bank)))
        };
        let pools =
            |_| (Matrix::new(part(Part::PoolHidden)), query(Part::PoolQuery, Part::PoolQueryBias));
        Head {
            banks: (0..layout.shape().banks()).map(bank).collect(),
            pools: layout.shape().pooling().map(pools),
            context_bias: part(Part::ContextBias).as_chunks().0.to_vec(),
            value: part(Part::Value).as_chunks().0[0],
            value_bias: part(Part::ValueBias)[0],
            halo: part(Part::Halo).to_vec(),
        }
    }
}
