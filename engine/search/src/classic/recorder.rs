//! Counts and writes down the nodes of a depth-first search as it enters and leaves them.

use lianzhu_rules::{Bound, Move, Score, Trace, TraceDetail, TraceNode};

use super::walk::Walk;
use crate::value::{self, INFINITY, Value};

/// A recorded node's index; `None` for a node that was not recorded.
#[derive(Clone, Copy)]
pub(super) struct NodeMark(Option<usize>);

pub(super) struct Recorder {
    cap: usize,
    trace: Trace,
    /// The recorded nodes from the root to the current one.
    path: Vec<usize>,
}

impl Recorder {
    pub fn new(cap: usize) -> Recorder {
        Recorder {
            cap: cap.max(1),
            trace: Trace { nodes: Vec::new(), complete: true },
            path: Vec::new(),
        }
    }

    /// `played` is the move that led here, if this is not the root.
    fn enter(&mut self, played: Option<Move>, detail: TraceDetail) -> NodeMark {
        let index = self.trace.nodes.len();
        if index == self.cap {
            self.trace.complete = false;
            return NodeMark(None);
        }
        self.trace.nodes.push(TraceNode { from: self.path.last().copied().zip(played), detail });
        self.path.push(index);
        NodeMark(Some(index))
    }

    /// The node's details, for the search to complete.
    fn leave(&mut self, node: NodeMark) -> Option<&mut TraceDetail> {
        let index = node.0?;
        self.path.pop();
        Some(&mut self.trace.nodes[index].detail)
    }

    /// `only_pass` says that the search visited no nodes before these.
    pub fn finish(self, only_pass: bool) -> Trace {
        Trace { complete: self.trace.complete && only_pass, ..self.trace }
    }
}

/// Counting and recording nodes. The record turns each value to the root's point of view.
impl Walk<'_> {
    pub fn enter_minimax(&mut self) -> Option<NodeMark> {
        self.enter(|_| TraceDetail::Minimax { value: None })
    }

    pub fn leave_minimax(&mut self, node: NodeMark, found: Value) {
        let score = self.for_root(found);
        if let Some(TraceDetail::Minimax { value }) = self.leave(node) {
            *value = Some(score);
        }
    }

    pub fn enter_alphabeta(&mut self, alpha: Value, beta: Value) -> Option<NodeMark> {
        self.enter(|walk| {
            let ends = if walk.ply.is_multiple_of(2) { [alpha, beta] } else { [beta, alpha] };
            let [alpha, beta] = ends.map(|end| (end.abs() < INFINITY).then(|| walk.for_root(end)));
            TraceDetail::AlphaBeta {
                value: None,
                alpha,
                beta,
                pruned: Vec::new(),
                from_table: false,
            }
        })
    }

    pub fn leave_alphabeta(&mut self, node: NodeMark, found: Value, bound: Bound, cut: &[Move]) {
        self.cutoffs += u64::from(!cut.is_empty());
        self.close_alphabeta(node, found, bound, Some(cut));
    }

    pub fn leave_by_table(&mut self, node: NodeMark, found: Value, bound: Bound) {
        self.close_alphabeta(node, found, bound, None);
    }

    fn close_alphabeta(
        &mut self,
        node: NodeMark,
        found: Value,
        bound: Bound,
        cut: Option<&[Move]>,
    ) {
        let bound = match bound {
            Bound::Lower if self.ply % 2 == 1 => Bound::Upper,
            Bound::Upper if self.ply % 2 == 1 => Bound::Lower,
            bound => bound,
        };
        let score = self.for_root(found);
        if let Some(TraceDetail::AlphaBeta { value, pruned, from_table, .. }) = self.leave(node) {
            (*value, *pruned, *from_table) =
                (Some((score, bound)), cut.unwrap_or_default().to_vec(), cut.is_none());
        }
    }

    fn enter(&mut self, detail: impl FnOnce(&Self) -> TraceDetail) -> Option<NodeMark> {
        if !self.budget.visit() {
            return None;
        }
        let (detail, played) =
            (self.recorder.is_some().then(|| detail(self)), self.game.moves().last().copied());
        Some(
            self.recorder
                .as_mut()
                .zip(detail)
                .map_or(NodeMark(None), |(recorder, detail)| recorder.enter(played, detail)),
        )
    }

    fn leave(&mut self, node: NodeMark) -> Option<&mut TraceDetail> {
        self.recorder.as_mut()?.leave(node)
    }

    fn for_root(&self, value: Value) -> Score {
        value::to_score(if self.ply.is_multiple_of(2) { value } else { -value })
    }
}
