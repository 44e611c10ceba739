//! Puts what a search found into the protocol's terms.

use std::time::Duration;

use lianzhu_protocol::{Info, Reply};
use lianzhu_rules::{Steps, Trace};
use lianzhu_search::Report;

/// A line that only shows progress.
pub fn effort(nodes: u64, elapsed: Duration) -> Info {
    let nps = u128::from(nodes) * 1_000_000 / elapsed.as_micros().max(1);
    let time = elapsed.as_millis() as u64;
    Info { nodes: Some(nodes), nps: Some(nps as u64), time: Some(time), ..Info::default() }
}

/// One full line for each move of a report. `ranked` numbers them.
pub fn infos(report: &Report, ranked: bool) -> impl Iterator<Item = Info> {
    (1..).zip(&report.lines).map(move |(rank, line)| Info {
        depth: Some(report.depth),
        multipv: ranked.then_some(rank),
        score: Some(line.score),
        iters: report.iterations,
        visits: line.visits,
        cutoffs: report.cutoffs,
        winrate: Some((line.score.win_rate() * 1000.0).round() as u32),
        proven: line.score.verdict(),
        pv: line.moves.clone(),
        ..effort(report.nodes, report.elapsed)
    })
}

/// The `tree` lines.
pub fn tree(trace: Trace) -> impl Iterator<Item = Reply> {
    let size = Reply::TreeSize { nodes: trace.nodes.len(), complete: trace.complete };
    let nodes = trace.nodes.into_iter().enumerate().map(|(id, node)| Reply::TreeNode(id, node));
    let steps = trace.steps.into_iter().flat_map(|Steps { taken, complete }| {
        let count = Reply::TreeSteps { steps: taken.len(), complete };
        std::iter::once(count).chain(taken.into_iter().map(Reply::TreeStep))
    });
    std::iter::once(size).chain(nodes).chain(steps)
}
