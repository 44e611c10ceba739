//! Nodes against depth.

use std::time::Duration;

use lianzhu_client::{Launch, Spec};
use lianzhu_protocol::Go;
use lianzhu_rules::Game;

use super::{ExperimentError, Measurement};
use crate::analysis::Analyst;

/// A search that takes longer is given up, and with it all deeper ones of its kind.
const LONGEST: Duration = Duration::from_secs(3);
const DEEPEST: usize = 12;

/// Runs each named search to one ply, then to two, and so on, until the game or the time runs out.
pub fn nodes_by_depth(
    game: &Game,
    searches: &[Spec],
    launch: &Launch,
    report: &mut dyn FnMut(Measurement),
) -> Result<(), ExperimentError> {
    let deepest = game.legal_points().len().min(DEEPEST) as u32;
    for spec in searches {
        let mut analyst = Analyst::start(spec, launch)?;
        for depth in 1..=deepest {
            analyst.new_game(game.rules())?;
            let go = Go { depth: Some(depth), ..spec.go.clone() };
            let (answer, stopped) = analyst.search(game, &go, LONGEST)?;
            let nodes = answer.lines.first().and_then(|line| line.nodes);
            let Some(nodes) = nodes.filter(|_| !stopped) else { break };
            let search = spec.name.clone().unwrap_or_default();
            report(Measurement::Nodes { search, depth, nodes, time: answer.elapsed });
        }
    }
    Ok(())
}
