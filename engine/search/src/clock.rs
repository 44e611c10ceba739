//! Spends a match clock, or a fixed time for one move.

use std::time::Duration;

use crate::Clock;

/// Kept back for pipes and scheduling.
const MARGIN: Duration = Duration::from_millis(30);
/// Most games are decided within this many moves of each side, wherever they stand.
const HORIZON: u32 = 16;

/// The part of a fixed time to search for. The rest is for noticing that it is up, and for the
/// answer to be made and to arrive: 5 ms of 100, and 16 of 1,000, since a larger search leaves
/// more to tidy up.
pub(crate) fn usable(move_time: Duration) -> Duration {
    let margin = Duration::from_micros((250 * move_time.as_micros()).isqrt() as u64);
    move_time.saturating_sub(margin)
}

/// The time for one move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Allowance {
    /// What an ordinary move should take.
    pub usual: Duration,
    /// What no move may exceed.
    pub most: Duration,
}

impl Allowance {
    pub fn new(clock: Clock, empties: usize) -> Allowance {
        let usable = clock.remaining.saturating_sub(MARGIN).max(clock.remaining / 8);
        let moves = HORIZON
            .min(empties.div_ceil(2) as u32)
            .min(clock.moves_to_go.unwrap_or(u32::MAX))
            .max(1);
        let ceiling = if moves == 1 { usable / 4 * 3 } else { usable / 2 };
        let usual = (usable / moves).saturating_add(clock.increment / 4 * 3).min(ceiling);
        Allowance { usual, most: usual.saturating_mul(3).min(ceiling) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_lasts_the_longest_game_even_if_every_move_takes_the_most() {
        for (start, increment) in [(100, 20), (1000, 0), (60_000, 1000), (50, 500)] {
            let increment = Duration::from_millis(increment);
            let mut remaining = Duration::from_millis(start);
            for empties in (1..=225).rev().step_by(2) {
                let allowance =
                    Allowance::new(Clock { remaining, increment, moves_to_go: None }, empties);
                assert!(allowance.usual <= allowance.most && allowance.most < remaining);
                remaining = remaining - allowance.most + increment;
            }
        }
    }

    #[test]
    fn a_fixed_time_keeps_a_margin_and_is_otherwise_used() {
        let usable = |ms| usable(Duration::from_millis(ms)).as_micros();
        assert_eq!([0, 1, 100, 10_000].map(usable), [0, 500, 95_000, 9_950_000]);
    }

    #[test]
    fn fewer_moves_to_go_get_more_time_each() {
        let usual = |moves_to_go| {
            Allowance::new(
                Clock {
                    remaining: Duration::from_secs(60),
                    increment: Duration::ZERO,
                    moves_to_go,
                },
                200,
            )
            .usual
        };
        assert!(usual(Some(1)) > usual(Some(4)) && usual(Some(4)) > usual(None));
    }
}
