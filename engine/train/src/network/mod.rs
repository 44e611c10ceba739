//! Fits the network: its value to how the games went, and its policy to the moves that the search chose.

mod bank;
mod decay;
mod model;
mod outputs;
mod pass;
mod policy;
mod pools;
mod start;
#[cfg(test)]
mod tests;
mod vector;

use lianzhu_search::network::Network;

pub use start::{random_network, reshaped};

use crate::data::{Data, DataError};
use crate::descent::{Fit, Problem};
use crate::losses::Epoch;
use model::Model;

/// Fits a network to the data, starting from the weights of `start` and keeping its shape.
pub fn fit_network(
    data: &Data,
    start: &Network,
    fit: &Fit,
    progress: impl FnMut(Epoch),
) -> Result<Network, DataError> {
    let rules = data.rules()?;
    let model = Model::new(&reshaped(start, rules, start.shape(), fit.seed)?);
    let parameters = fit.run(&model, data, progress)?;
    Ok(Network::from_real(rules, start.shape(), &model.weights(&parameters)))
}
