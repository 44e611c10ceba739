//! A small cache for the search for wins by fours.

use crate::hashing::slot;
use crate::prefetch::prefetch;

/// Positions recently found to have no win. A wrong hit can only miss one.
pub struct Failures {
    /// A position's key, with the number of fours allowed in its lowest byte.
    slots: Vec<u64>,
}

impl Failures {
    pub fn new() -> Failures {
        Failures { slots: vec![0; 1 << 14] }
    }

    /// Only the key's high bits matter.
    #[inline]
    pub fn prefetch(&self, key: u64) {
        prefetch(&self.slots[slot(key, self.slots.len())]);
    }

    #[inline]
    pub fn contains(&self, key: u64, fours: u32) -> bool {
        let stored = self.slots[slot(key, self.slots.len())];
        (stored ^ key) >> 8 == 0 && stored & 255 >= u64::from(fours)
    }

    #[inline]
    pub fn insert(&mut self, key: u64, fours: u32) {
        let slot = slot(key, self.slots.len());
        self.slots[slot] = key & !255 | u64::from(fours);
    }
}
