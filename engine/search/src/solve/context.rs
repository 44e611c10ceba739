//! What a prover works with, and how threads keep out of each other's way.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::budget::Budget;
use crate::hashing::slot;
use crate::table::Table;

pub struct Context<'a, 'b> {
    pub table: &'a Table,
    pub budget: &'a mut Budget<'b>,
    /// `None` where no other thread runs the same prover.
    pub busy: Option<&'a Busy>,
}

impl Context<'_, '_> {
    /// Whether another thread is at work on this position. It is then best left for last, when the
    /// table will have its answer.
    #[inline]
    pub fn is_busy(&self, key: u64) -> bool {
        self.busy.is_some_and(|busy| busy.slot(key).load(Relaxed) == key)
    }

    #[inline]
    pub fn set_busy(&self, key: u64, is_busy: bool) {
        if let Some(busy) = self.busy {
            busy.slot(key).store(if is_busy { key } else { 0 }, Relaxed);
        }
    }
}

/// The positions that threads are at work on. A lost mark only costs repeated work.
pub struct Busy(Vec<AtomicU64>);

impl Busy {
    pub fn new() -> Busy {
        Busy((0..1 << 14).map(|_| AtomicU64::new(0)).collect())
    }

    fn slot(&self, key: u64) -> &AtomicU64 {
        &self.0[slot(key, self.0.len())]
    }
}
