//! Turns limits into a decision to stop, and spends a match clock.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// What a running search shares with the thread that started it. Use a new one for each search.
#[derive(Debug, Default)]
pub struct Signals {
    stop: AtomicBool,
    nodes: AtomicU64,
}

impl Signals {
    /// Ends the search as soon as it has a move to give, even if it has not yet begun.
    pub fn stop(&self) {
        self.stop.store(true, Relaxed);
    }

    /// Whether [`Signals::stop`] was called.
    pub fn is_stopped(&self) -> bool {
        self.stop.load(Relaxed)
    }

    /// Roughly how many positions the search has visited so far.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }
}
