//! What an engine's algorithms and evaluators are like, found by asking it.

use lianzhu_client::{Client, FailureKind, Launch, Spec};
use lianzhu_protocol::{Go, Query, read_breakdown};
use lianzhu_rules::{Breakdown, Game, Player, StepKind, Trace, TraceDetail, Turns};

use super::AnalysisError;

/// The kind of search that a recorded tree shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// Depth first, and every move.
    Minimax,
    /// Depth first, with a window.
    AlphaBeta,
    /// Simulations, with no priors.
    Uct,
    /// Simulations, guided by priors.
    Puct,
}

impl Family {
    /// That of a tree, unless it is empty.
    pub fn of(trace: &Trace) -> Option<Family> {
        let mut steps = trace.steps.iter().flat_map(|steps| &steps.taken);
        let has_priors = steps.any(|step| matches!(step.kind, StepKind::Expand { prior: Some(_) }));
        Some(match trace.nodes.first()?.detail {
            TraceDetail::Minimax { .. } => Family::Minimax,
            TraceDetail::AlphaBeta { .. } => Family::AlphaBeta,
            TraceDetail::Mcts { .. } if has_priors => Family::Puct,
            TraceDetail::Mcts { .. } => Family::Uct,
        })
    }

    /// Whether it searches to a depth, and not by simulations.
    pub fn is_depth_first(self) -> bool {
        matches!(self, Family::Minimax | Family::AlphaBeta)
    }
}

/// One of an engine's algorithms.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Offered {
    /// The value of `algo`.
    pub name: String,
    /// `None` if it records no tree.
    pub family: Option<Family>,
}

/// Asks each algorithm for a very small tree. One that refuses this game is left out.
pub fn offered_algorithms(
    engine: &Spec,
    names: &[String],
    game: &Game,
    launch: &Launch,
) -> Result<Vec<Offered>, AnalysisError> {
    let mut client = Client::launch(engine, launch)?;
    let mut offered = Vec::new();
    for name in names {
        let go = Go {
            algo: Some(name.clone()),
            depth: Some(1),
            nodes: Some(8),
            tree: Some(8),
            steps: Some(8),
            ..Go::default()
        };
        match client.search(game, &go, launch.patience) {
            Ok(answer) => {
                let family = answer.tree.as_ref().and_then(Family::of);
                offered.push(Offered { name: name.clone(), family });
            }
            Err(failure) if matches!(failure.kind, FailureKind::Refused(_)) => {}
            Err(failure) => return Err(failure.into()),
        }
    }
    Ok(offered)
}

/// What each evaluator sees in a position. One that does not say is left out.
pub fn breakdowns(
    engine: &Spec,
    evaluators: &[String],
    game: &Game,
    launch: &Launch,
) -> Result<Vec<Breakdown>, AnalysisError> {
    let mut client = Client::launch(engine, launch)?;
    let turns = Turns::new(game.clone(), Player::First);
    let mut breakdowns = Vec::new();
    for evaluator in evaluators {
        client.set_option("Eval", evaluator)?;
        let response = client.query(&turns, Query::Terms)?;
        breakdowns.extend(response.and_then(|text| read_breakdown(&text).ok()));
    }
    Ok(breakdowns)
}
