//! Joint ratings of engines that have met in any pattern: the Bradley-Terry model, fitted by
//! Newton's method, with a draw as half a win.

use std::f64::consts::LN_10;

use super::elo::Z;
use super::{Elo, Pairs};

/// Elo points for each unit of the odds' natural logarithm.
const ELO: f64 = 400.0 / LN_10;

/// All the games between two engines.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Meeting {
    /// The two, by their places in a list.
    pub engines: [usize; 2],
    /// How many games they played; at least one.
    pub games: u64,
    /// The points of the first.
    pub points: f64,
    /// The first's complete pairs among those games.
    pub pairs: Pairs,
}

impl Meeting {
    /// The first engine's expected score, given each engine's strength.
    fn expected(&self, strengths: &[f64]) -> f64 {
        let [first, second] = self.engines;
        1.0 / (1.0 + (strengths[second] - strengths[first]).exp())
    }

    /// How much the points vary, as a multiple of what single games without draws would show.
    /// Draws and lopsided openings make it less than 1; few pairs, or a sweep, keep it near 1.
    fn dispersion(&self, expected: f64) -> f64 {
        /// The sum of squares of three even pairs, which both sums start from.
        const PRIOR: f64 = 1.5;
        let pairs = self.pairs.count() as f64;
        if pairs == 0.0 {
            return 1.0;
        }
        let seen = 4.0 * pairs * self.pairs.variance();
        let modelled = 2.0 * (pairs - 1.0) * expected * (1.0 - expected);
        (seen + PRIOR) / (modelled + PRIOR)
    }
}

/// Which engines the first has met, itself or through others. Only those can be compared with it.
pub fn linked_to_first(engines: usize, meetings: &[Meeting]) -> Vec<bool> {
    let mut linked = vec![false; engines];
    linked[0] = true;
    while let Some(link) = meetings.iter().find(|it| linked[it.engines[0]] != linked[it.engines[1]])
    {
        link.engines.iter().for_each(|&engine| linked[engine] = true);
    }
    linked
}

/// Each engine's Elo above the mean of all, which must be [linked](linked_to_first). Every number
/// is finite, because each engine is given one more game, a draw, shared among its opponents.
pub fn joint_ratings(engines: usize, meetings: &[Meeting]) -> Vec<Elo> {
    let mut opponents = vec![0.0; engines];
    meetings.iter().flat_map(|meeting| meeting.engines).for_each(|engine| opponents[engine] += 1.0);
    let draws =
        |meeting: &Meeting| meeting.engines.map(|it| 0.5 / opponents[it]).iter().sum::<f64>();
    let information = |meeting: &Meeting, strengths: &[f64]| {
        let expected = meeting.expected(strengths);
        (meeting.games as f64 + draws(meeting)) * expected * (1.0 - expected)
    };

    let mut strengths = vec![0.0; engines];
    let mut inverse = Vec::new();
    for _ in 0..200 {
        let mut gradient = vec![0.0; engines];
        // The constant pins the mean, which no result says anything about.
        let mut curvature = vec![vec![1.0; engines]; engines];
        for meeting in meetings {
            let [first, second] = meeting.engines;
            let games = meeting.games as f64 + draws(meeting);
            let points = meeting.points + draws(meeting) / 2.0;
            let surplus = points - games * meeting.expected(&strengths);
            gradient[first] += surplus;
            gradient[second] -= surplus;
            let weight = information(meeting, &strengths);
            for (own, other) in [(first, second), (second, first)] {
                curvature[own][own] += weight;
                curvature[own][other] -= weight;
            }
        }
        inverse = invert(curvature);
        let steps: Vec<f64> = inverse.iter().map(|row| dot(row, &gradient)).collect();
        let longest = steps.iter().fold(0.0, |longest, step| step.abs().max(longest));
        for (strength, step) in strengths.iter_mut().zip(steps) {
            *strength += step / longest.max(1.0);
        }
        if longest < 1e-7 {
            break;
        }
    }

    // A point more in a meeting moves a rating by the difference of two entries of the inverse.
    let variance = |row: &[f64]| -> f64 {
        let share = |meeting: &Meeting| {
            let effect = row[meeting.engines[0]] - row[meeting.engines[1]];
            let dispersion = meeting.dispersion(meeting.expected(&strengths));
            effect * effect * dispersion * information(meeting, &strengths)
        };
        meetings.iter().map(share).sum()
    };
    let rating = |(strength, row): (&f64, &Vec<f64>)| {
        let estimate = ELO * strength;
        let margin = Z * ELO * variance(row).sqrt();
        Elo { estimate, low: estimate - margin, high: estimate + margin }
    };
    strengths.iter().zip(&inverse).map(rating).collect()
}

fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}

/// Gauss-Jordan elimination in place. A positive definite matrix needs no exchange of rows.
fn invert(mut matrix: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for pivot in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[pivot]);
        let divisor = std::mem::replace(&mut pivot_row[pivot], 1.0);
        pivot_row.iter_mut().for_each(|entry| *entry /= divisor);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[pivot]);
            row.iter_mut().zip(&pivot_row).for_each(|(entry, above)| *entry -= factor * above);
        }
        matrix[pivot] = pivot_row;
    }
    matrix
}
