//! A cache of what stones do to their lines.

use bytemuck::Zeroable;

use crate::hashing::slot;

/// Four times as many measured no faster.
const SLOTS: usize = 1 << 11;

/// Remembers some function of a stretch of line, for the stretches that were last met.
#[derive(Clone)]
pub struct Memo<T>(Box<[(u64, T); SLOTS]>);

impl<T: Zeroable> Memo<T> {
    pub fn new() -> Memo<T> {
        Memo(bytemuck::zeroed_box())
    }

    /// What `work_out` gives for a stretch, which is never 0.
    #[inline(always)]
    pub fn get(&mut self, stretch: u64, work_out: impl FnOnce() -> T) -> &T {
        let hash = stretch.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let (known, value) = &mut self.0[slot(hash, SLOTS)];
        if *known != stretch {
            *known = stretch;
            *value = work_out();
        }
        value
    }
}
