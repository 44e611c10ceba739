//! A rating from results, and the level of opponent that suits it.
//!
//! It depends on nothing else in the program, so that its benchmark can include it.

/// The ratings of levels 1 to 10: their measured differences, counted from 400.
const LEVELS: [f64; 10] =
    [400.0, 650.0, 900.0, 1180.0, 1530.0, 1840.0, 2200.0, 2450.0, 2630.0, 2990.0];
pub const HIGHEST_LEVEL: u32 = LEVELS.len() as u32;
const LOWEST: f64 = 100.0;
/// A rating that has turned fewer times than this may still be far off.
const SETTLED: u32 = 4;

/// An Elo rating whose steps shrink each time that it turns from rising to falling, or back
/// (Kesten's rule). A newcomer of any strength is thus placed within a few results.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    pub value: f64,
    /// Elo's K before the first turn, and the least that it becomes.
    first_step: f64,
    least_step: f64,
    turns: u32,
    rose: Option<bool>,
}

impl Rating {
    pub const IN_GAMES: Rating =
        Rating { value: LEVELS[2], first_step: 600.0, least_step: 50.0, turns: 0, rose: None };
    pub const IN_PUZZLES: Rating =
        Rating { value: 600.0, first_step: 240.0, least_step: 30.0, turns: 0, rose: None };

    /// `score` is 1 for a win, 0.5 for a draw and 0 for a loss.
    pub fn after(mut self, opponent: f64, score: f64) -> Rating {
        let surprise = score - self.expectation(opponent);
        let rises = surprise > 0.0;
        if self.rose == Some(!rises) {
            self.turns += 1;
        }
        self.rose = Some(rises);
        let step = (self.first_step / f64::from(1 + self.turns)).max(self.least_step);
        self.value = (self.value + step * surprise).max(LOWEST);
        self
    }

    pub fn is_provisional(self) -> bool {
        self.turns < SETTLED
    }

    pub fn nearest_level(self) -> u32 {
        let distance = |level: &u32| (level_rating(*level) - self.value).abs();
        (1..=HIGHEST_LEVEL).min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(1)
    }

    /// The level just below the rating or the one just above, in the proportion that makes the
    /// expected score a half. `chance` is a random number from 0 to 1.
    pub fn even_level(self, chance: f64) -> u32 {
        let passed = LEVELS.iter().filter(|&&level| level <= self.value).count() as u32;
        let lower = passed.clamp(1, HIGHEST_LEVEL - 1);
        let against_lower = self.expectation(level_rating(lower));
        let against_higher = self.expectation(level_rating(lower + 1));
        let share_of_higher = (against_lower - 0.5) / (against_lower - against_higher);
        if chance < share_of_higher { lower + 1 } else { lower }
    }

    fn expectation(self, opponent: f64) -> f64 {
        1.0 / (1.0 + 10_f64.powf((opponent - self.value) / 400.0))
    }
}

pub fn level_rating(level: u32) -> f64 {
    LEVELS[level.clamp(1, HIGHEST_LEVEL) as usize - 1]
}
