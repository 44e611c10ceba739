//! A cache of a network's forecasts.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bytemuck::{Pod, Zeroable, cast};

use crate::forecast::Forecast;
use crate::prefetch::prefetch;

/// A search meets two fifths of its positions again while they are still among so many.
const SLOTS: usize = 1 << 15;

/// The forecasts of recent positions. A wrong hit, one in two billion, only misjudges one.
/// Clones share them.
#[derive(Clone)]
pub(super) struct Cache(Arc<[AtomicU64; SLOTS]>);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Slot {
    /// Never 0 in a slot that is used.
    check: u32,
    forecast: Forecast,
}

impl Cache {
    pub fn new() -> Cache {
        let slots: Arc<[_]> = (0..SLOTS).map(|_| AtomicU64::new(0)).collect();
        Cache(slots.try_into().expect("the length is right"))
    }

    #[inline]
    pub fn prefetch(&self, hash: u64) {
        prefetch(&self.0[place(hash).0]);
    }

    #[inline]
    pub fn get(&self, hash: u64) -> Option<Forecast> {
        let (index, check) = place(hash);
        let slot: Slot = cast(self.0[index].load(Relaxed));
        (slot.check == check).then_some(slot.forecast)
    }

    #[inline]
    pub fn put(&self, hash: u64, forecast: Forecast) {
        let (index, check) = place(hash);
        self.0[index].store(cast(Slot { check, forecast }), Relaxed);
    }
}

/// A position's slot and check. The hash's lowest bit only tells of a pass, which changes no value.
#[inline]
fn place(hash: u64) -> (usize, u32) {
    ((hash >> 32) as usize % SLOTS, hash as u32 | 1)
}
