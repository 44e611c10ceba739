//! Times an engine, leaving out any time for which this program was suspended.
//!
//! After Ctrl-Z or `SIGSTOP` the engines go on, and their answers wait unread in the pipes. No system
//! tells a program how long it was stopped, so whoever waits looks at the stopwatch often, and a long
//! gap between two looks is taken for a suspension.

use std::time::{Duration, Instant};

const LOOK_EVERY: Duration = Duration::from_millis(50);
const LONG_GAP: Duration = Duration::from_millis(250);

pub(crate) struct Stopwatch {
    /// Moved later by each suspension.
    start: Instant,
    last_look: Instant,
}

impl Stopwatch {
    pub fn start() -> Stopwatch {
        let now = Instant::now();
        Stopwatch { start: now, last_look: now }
    }

    /// The time that counts, up to `now`.
    pub fn look(&mut self, now: Instant) -> Duration {
        let gap = now.duration_since(self.last_look);
        if gap > LONG_GAP {
            self.start += gap;
        }
        self.trust(now)
    }

    /// The same, after a wait that did not look often: all of it counts.
    pub fn trust(&mut self, now: Instant) -> Duration {
        self.last_look = self.last_look.max(now);
        now.duration_since(self.start)
    }

    /// When to look next, in a wait that ends when the stopwatch shows `limit`.
    pub fn next_look(&self, limit: Duration) -> Instant {
        self.last_look + limit.saturating_sub(self.last_look - self.start).min(LOOK_EVERY)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_gaps_count_and_a_suspension_does_not() {
        let mut stopwatch = Stopwatch::start();
        let start = stopwatch.start;
        let mut look = |ms| stopwatch.look(start + Duration::from_millis(ms)).as_millis();
        assert_eq!([50, 100, 4100, 4130].map(&mut look), [50, 100, 100, 130]);
    }
}
