//! Puts what a search found into the protocol's terms.

use std::time::Duration;

use lianzhu_protocol::{self as protocol, Dialect, Info, NodeDetail, Reply, TreeNode, Value};
use lianzhu_search::{Bound, Report, Score, Trace, TraceDetail, Verdict};

/// A line that only shows progress.
pub fn effort(nodes: u64, elapsed: Duration) -> Info {
    let nps = u128::from(nodes) * 1_000_000 / elapsed.as_micros().max(1);
    let time = elapsed.as_millis() as u64;
    Info { nodes: Some(nodes), nps: Some(nps as u64), time: Some(time), ..Info::default() }
}

/// One full line for each move of a report. `ranked` numbers them.
pub fn infos(report: &Report, ranked: bool, dialect: Dialect) -> impl Iterator<Item = Info> {
    (1..).zip(&report.lines).map(move |(rank, line)| Info {
        depth: Some(report.depth),
        multipv: ranked.then_some(rank),
        score: Some(score(line.score, dialect)),
        iters: report.iterations,
        visits: line.visits,
        cutoffs: report.cutoffs,
        winrate: Some((line.score.win_rate() * 1000.0).round() as u32),
        proven: line.score.verdict().map(verdict),
        pv: line.moves.clone(),
        ..effort(report.nodes, report.elapsed)
    })
}

fn score(score: Score, dialect: Dialect) -> protocol::Score {
    let mate = |plies| match dialect {
        Dialect::Ugi => protocol::Score::Mate(plies),
        Dialect::Uci | Dialect::CuteChess => protocol::Score::mate_in_plies(plies),
    };
    match score {
        Score::Estimate(cp) => protocol::Score::Cp(cp),
        Score::Win(plies) => mate(plies as i32),
        Score::Loss(plies) => mate(-(plies as i32)),
        Score::Draw => protocol::Score::Cp(0),
    }
}

fn verdict(verdict: Verdict) -> protocol::Verdict {
    match verdict {
        Verdict::Loss => protocol::Verdict::Loss,
        Verdict::Draw => protocol::Verdict::Draw,
        Verdict::Win => protocol::Verdict::Win,
    }
}

/// The `tree` lines.
pub fn tree(trace: Trace) -> impl Iterator<Item = Reply> {
    let size = Reply::TreeSize { nodes: trace.nodes.len(), complete: trace.complete };
    let nodes = trace.nodes.into_iter().enumerate().map(|(id, node)| {
        Reply::TreeNode(TreeNode { id, from: node.from, detail: detail(node.detail) })
    });
    std::iter::once(size).chain(nodes)
}

fn detail(detail: TraceDetail) -> NodeDetail {
    match detail {
        TraceDetail::Minimax { value: score } => NodeDetail::Minimax { value: score.map(value) },
        TraceDetail::AlphaBeta { value: bounded, alpha, beta, pruned, from_table } => {
            NodeDetail::AlphaBeta {
                value: bounded.map(|(score, kind)| (value(score), bound(kind))),
                alpha: alpha.map(value),
                beta: beta.map(value),
                pruned,
                from_table,
            }
        }
        TraceDetail::Mcts { visits, win_rate, exploration, proven } => {
            NodeDetail::Mcts { visits, win_rate, exploration, proven: proven.map(verdict) }
        }
    }
}

fn value(score: Score) -> Value {
    match score {
        Score::Estimate(cp) => Value::Cp(cp),
        Score::Win(plies) => Value::Win(plies),
        Score::Loss(plies) => Value::Loss(plies),
        Score::Draw => Value::Draw,
    }
}

fn bound(bound: Bound) -> protocol::Bound {
    match bound {
        Bound::Exact => protocol::Bound::Exact,
        Bound::Lower => protocol::Bound::Lower,
        Bound::Upper => protocol::Bound::Upper,
    }
}
