//! Records the first nodes of a depth-first search, as many as are wanted and fit in memory.

use lianzhu_rules::{Move, StepKind, Trace, TraceDetail, TraceNode};

use crate::steps::{LIST_OVERHEAD, StepLog};

/// The default records nothing.
#[derive(Default)]
pub(super) struct Recorder {
    nodes: Vec<TraceNode>,
    pub steps: Option<StepLog>,
    cap: usize,
    /// The bytes left.
    room: usize,
}

impl Recorder {
    /// However small the limits, the root is recorded.
    pub fn new(cap: usize, most_steps: Option<usize>, room: usize) -> Recorder {
        let room = room / if most_steps.is_some() { 2 } else { 1 };
        let steps = most_steps.map(|most| StepLog::new(most, room));
        let room = room.max(size_of::<TraceNode>());
        let cap = cap.clamp(1, room / size_of::<TraceNode>());
        // Reserved whole, so that it is never held twice while it moves.
        Recorder { nodes: Vec::with_capacity(cap), steps, cap, room }
    }

    /// Gives a node its place, unless the record is full.
    pub fn open(&mut self, from: Option<(usize, Move)>) -> Option<usize> {
        let id = self.nodes.len();
        if id >= self.cap || self.room < size_of::<TraceNode>() {
            self.steps.iter_mut().for_each(StepLog::close);
            return None;
        }
        self.room -= size_of::<TraceNode>();
        self.steps.iter_mut().for_each(|steps| steps.push(id, StepKind::Enter));
        self.nodes.push(TraceNode { from, detail: TraceDetail::Minimax { value: None } });
        Some(id)
    }

    /// Fills in what the search found of a node.
    pub fn close(&mut self, id: usize, detail: TraceDetail) {
        if let TraceDetail::AlphaBeta { pruned, .. } = &detail
            && !pruned.is_empty()
        {
            self.room = self.room.saturating_sub(size_of_val(&pruned[..]) + LIST_OVERHEAD);
        }
        self.nodes[id].detail = detail;
    }

    /// The record, which only its caller can know to be complete.
    pub fn finish(self) -> Trace {
        Trace { nodes: self.nodes, complete: false, steps: self.steps.map(StepLog::finish) }
    }
}
