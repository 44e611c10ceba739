//! Keeps the first steps of a search, as many as are wanted and fit in memory.

use lianzhu_rules::{ResultSource, SearchStep, StepKind, Steps};

/// What the system's allocator adds to a list, at most.
pub(crate) const LIST_OVERHEAD: usize = 32;

pub(crate) struct StepLog {
    steps: Steps,
    cap: usize,
    /// The bytes left.
    room: usize,
}

impl StepLog {
    pub fn new(cap: usize, room: usize) -> StepLog {
        let cap = cap.min(room / size_of::<SearchStep>());
        // Reserved whole, so that it is never held twice while it moves.
        let steps = Steps { taken: Vec::with_capacity(cap), complete: true };
        StepLog { steps, cap, room }
    }

    /// Whether it has kept every step so far.
    pub fn is_open(&self) -> bool {
        self.steps.complete
    }

    /// Takes no more steps, since they would follow a gap.
    pub fn close(&mut self) {
        self.steps.complete = false;
    }

    pub fn push(&mut self, node: usize, kind: StepKind) {
        let list = match &kind {
            StepKind::Select { among, .. } => size_of_val(&among[..]) + LIST_OVERHEAD,
            StepKind::Judge { by: ResultSource::Playout(moves), .. } => {
                size_of_val(&moves[..]) + LIST_OVERHEAD
            }
            _ => 0,
        };
        match self.room.checked_sub(size_of::<SearchStep>() + list) {
            Some(room) if self.is_open() && self.steps.taken.len() < self.cap => {
                self.room = room;
                self.steps.taken.push(SearchStep { node, kind });
            }
            _ => self.close(),
        }
    }

    pub fn finish(self) -> Steps {
        self.steps
    }
}
