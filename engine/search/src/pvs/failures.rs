//! A small cache for the search for wins by fours.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::hashing::slot;
use crate::prefetch::prefetch;

/// Positions recently found to have no win. A wrong hit can only miss one. Clones share them.
#[derive(Clone)]
pub struct Failures {
    /// A position's key, with the number of fours allowed in its lowest byte.
    slots: Arc<[AtomicU64]>,
}

impl Failures {
    pub fn new() -> Failures {
        Failures { slots: (0..1 << 14).map(|_| AtomicU64::new(0)).collect() }
    }

    /// Only the key's high bits matter.
    #[inline]
    pub fn prefetch(&self, key: u64) {
        prefetch(self.slot(key));
    }

    #[inline]
    pub fn contains(&self, key: u64, fours: u32) -> bool {
        let stored = self.slot(key).load(Relaxed);
        (stored ^ key) >> 8 == 0 && stored & 255 >= u64::from(fours)
    }

    #[inline]
    pub fn insert(&self, key: u64, fours: u32) {
        self.slot(key).store(key & !255 | u64::from(fours), Relaxed);
    }

    #[inline]
    fn slot(&self, key: u64) -> &AtomicU64 {
        &self.slots[slot(key, self.slots.len())]
    }
}
