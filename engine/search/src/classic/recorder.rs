//! Records the first nodes of a depth-first search, as many as are wanted and fit in memory.

use lianzhu_rules::{Move, TraceDetail, TraceNode};

/// What the system's allocator adds to a list, at most.
const LIST_OVERHEAD: usize = 32;

/// The default records nothing.
#[derive(Default)]
pub(super) struct Recorder {
    pub nodes: Vec<TraceNode>,
    cap: usize,
    /// The bytes left.
    room: usize,
}

impl Recorder {
    /// However small the limits, the root is recorded.
    pub fn new(cap: usize, room: usize) -> Recorder {
        let room = room.max(size_of::<TraceNode>());
        let cap = cap.clamp(1, room / size_of::<TraceNode>());
        // Reserved whole, so that it is never held twice while it moves.
        Recorder { nodes: Vec::with_capacity(cap), cap, room }
    }

    /// Gives a node its place, unless the record is full.
    pub fn open(&mut self, from: Option<(usize, Move)>) -> Option<usize> {
        let id = self.nodes.len();
        self.room = self.room.checked_sub(size_of::<TraceNode>()).filter(|_| id < self.cap)?;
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
}
