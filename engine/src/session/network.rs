//! The option `EvalFile`.

use std::path::Path;
use std::sync::Arc;

use anyhow::Context;
use lianzhu_rules::Rules;
use lianzhu_search::Engine;
use lianzhu_search::network::Network;

use crate::weights;

pub const OPTION: &str = "EvalFile";

/// Loads a network, or goes back to the built-in ones. After an error the weights in use stay.
///
/// `game` is the one that the client has chosen, if it has yet: options often come first, and then
/// it is the search that refuses a network for another game.
pub fn load(path: &str, game: Option<Rules>, engine: &mut Engine) -> anyhow::Result<()> {
    if ["", "<empty>", "default"].iter().any(|word| word.eq_ignore_ascii_case(path)) {
        engine.set_network(None);
        return Ok(());
    }
    let network = weights::read(Path::new(path), Network::from_bytes).context(OPTION)?;
    let suits = game.map_or(Ok(()), |rules| network.check_game(rules));
    suits.with_context(|| format!("{OPTION}: {path}"))?;
    engine.set_network(Some(Arc::new(network)));
    Ok(())
}
