//! Fits the `pattern` evaluator: its values to how the games went, and its move scores to the
//! moves that the search chose.

mod model;
mod sample;

use lianzhu_search::pattern::Weights;

use crate::data::{Data, DataError};
use crate::descent::Fit;
use crate::losses::Epoch;
use model::Model;

/// Fits weights to the data, starting from those of `start` or else from nothing.
pub fn fit_patterns(
    data: &Data,
    start: Option<&Weights>,
    fit: &Fit,
    progress: impl FnMut(Epoch),
) -> Result<Weights, DataError> {
    let model = Model::new(data.rules()?, data.boards(), start);
    let parameters = fit.run(&model, data, progress)?;
    Ok(model.rounded(&parameters)?)
}
