//! The time that each side has spent.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::TimeControl;

/// Time is kept move by move, so that taking a move back gives its time back. A side is named by a
/// ply: the side that moves there, and at every second ply before it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Ledger {
    /// Milliseconds for each ply; `None` for a move that nobody spent time on, as in an opening.
    plies: Vec<Option<u32>>,
    /// What the side to move had spent when its clock last stopped.
    #[serde(skip)]
    banked: Duration,
    #[serde(skip)]
    running_since: Option<Instant>,
}

impl Ledger {
    pub fn run(&mut self, running: bool, now: Instant) {
        if running != self.running_since.is_some() {
            self.banked = self.this_turn(now);
            self.running_since = running.then_some(now);
        }
    }

    pub fn is_running(&self) -> bool {
        self.running_since.is_some()
    }

    pub fn this_turn(&self, now: Instant) -> Duration {
        self.banked + self.running_since.map_or(Duration::ZERO, |since| now - since)
    }

    pub fn restart_turn(&mut self) {
        (self.banked, self.running_since) = (Duration::ZERO, None);
    }

    pub fn record(&mut self, ply: usize, spent: Duration) {
        self.plies.resize(ply, None);
        self.plies.push(Some(u32::try_from(spent.as_millis()).unwrap_or(u32::MAX)));
    }

    /// The times of a side's moves before `ply`, the latest first.
    pub fn times(&self, ply: usize) -> impl Iterator<Item = Duration> {
        let own = (0..ply).rev().skip(1).step_by(2).filter_map(|ply| *self.plies.get(ply)?);
        own.map(|ms| Duration::from_millis(ms.into()))
    }

    /// What a side had left as its turn at `ply` began.
    pub fn remaining(&self, ply: usize, control: TimeControl) -> Duration {
        let moves = self.times(ply).count() as u64;
        let granted = u64::from(control.seconds) + moves * u64::from(control.increment_seconds);
        Duration::from_secs(granted).saturating_sub(self.times(ply).sum())
    }
}
