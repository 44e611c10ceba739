//! The search's parameters, tuned together by SPSA in gomoku matches at about 50,000 nodes a move.
//!
//! They are constants, unless the feature `tune` lets them be set while the program runs.
//!
//! Depths and reductions are in [`PLY`]ths of a ply, margins in the units of an estimate, and gaps
//! between move scores in eighths of a factor of e in probability.

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

/// One ply of depth.
pub const PLY: i32 = 32;

/// A parameter of `pvs`, in a build for tuning. Its value is shared by the whole process.
#[derive(Debug)]
pub struct Parameter {
    /// Its name as an option.
    pub name: &'static str,
    /// Its value in any other build.
    pub default: i32,
    /// The values that are worth trying. The search is safe with each.
    pub range: RangeInclusive<i32>,
    value: AtomicI32,
}

impl Parameter {
    /// Every parameter that can be set: none without the feature `tune`.
    pub fn all() -> &'static [Parameter] {
        if cfg!(feature = "tune") { &PARAMETERS } else { &[] }
    }

    /// Sets the value, and says whether it was in range. One that is not changes nothing.
    pub fn set(&self, value: i32) -> bool {
        let in_range = self.range.contains(&value);
        if in_range {
            self.value.store(value, Relaxed);
        }
        in_range
    }
}

/// Makes a [`Parameter`] of each row, and a function of its name that gives its value.
macro_rules! parameters {
    ($($(#[$doc:meta])* $name:ident = $default:literal in $range:expr;)*) => {
        #[expect(non_camel_case_types)]
        enum Index { $($name),* }

        static PARAMETERS: [Parameter; [$($default),*].len()] = [$(Parameter {
            name: stringify!($name),
            default: $default,
            range: $range,
            value: AtomicI32::new($default),
        }),*];

        $($(#[$doc])*
        #[inline]
        pub fn $name() -> i32 {
            let value = &PARAMETERS[Index::$name as usize].value;
            if cfg!(feature = "tune") { value.load(Relaxed) } else { $default }
        })*
    };
}

parameters! {
    /// Half the first aspiration window.
    window = 19 in 8..=100;
    /// Taken from the root's depth each time that its value is above the window.
    fail_high_reduction = 31 in 0..=96;
    /// What a four and its forced reply cost together.
    four_cost = 21 in 0..=64;
    /// What an answer to a threat costs.
    defence_cost = 5 in 1..=32;
    /// What an open three costs.
    three_cost = 24 in 1..=48;
    /// What a move costs more when it is searched for its exact value.
    principal_cost = 10 in 0..=32;
    /// What the first move costs less where a cut-off is expected.
    refutation_relief = 8 in 0..=32;
    /// How far past the horizon an open three is still answered.
    overtime = 36 in 0..=128;
    /// The depth from which a node looks for a threat to win by fours.
    threat_depth = 110 in 0..=192;
    /// How far below alpha a leaf still looks for a win by fours.
    vcf_margin = 1017 in 100..=2000;
    /// Below alpha by this, only fours are tried.
    razor = 25 in 0..=300;
    /// Added to that for each ply.
    razor_per_ply = 163 in 20..=300;
    /// And to that for each ply again.
    razor_growth = 16 in 0..=40;
    /// The larger this is, the less that margin follows the value's likely rise.
    least_rise = 545 in 0..=2000;
    /// Above beta by this for each ply, nothing is tried.
    futility_per_ply = 73 in 20..=200;
    /// Added to that margin when the other side has a threat.
    futility_threatened = 177 in 0..=400;
    /// Taken from it when the static value is improving, and added when it is worsening.
    futility_improving = 31 in 0..=100;
    /// The larger this is, the less that margin follows the value's likely fall.
    least_fall = 19 in 0..=200;
    /// How much of its lead over beta such a node returns, in 64ths.
    futility_trust = 43 in 0..=64;
    /// Taken from a node whose static value could make its likely fall and still reach beta.
    lead_reduction = 19 in 0..=64;
    /// And from one whose value could make its likely rise and still not pass alpha.
    lag_reduction = 19 in 0..=64;
    /// How much of its lead over beta a searched node of no depth gives up, in 64ths.
    tempering = 28 in 0..=64;
    /// The most that the errors after the same move add to a static value.
    move_correction = 69 in 0..=300;
    /// And those after the same two moves.
    pair_correction = 135 in 0..=300;
    /// Added to the score of a move that has always been best after the last move, or the one before.
    continuation_bonus = 8 in 0..=30;
    /// Added to the score of a move that has always been best.
    history_bonus = 24 in 0..=60;
    /// How far a result moves a point's history, in 256ths for each ply.
    history_pace = 16 in 1..=40;
    /// The depth above which a node that the table knows nothing of is reduced.
    unknown_depth = 96 in 96..=256;
    /// Taken from such a node if every move is expected to fail.
    unknown_reduction = 25 in 0..=64;
    /// And from any other.
    unknown_cut_reduction = 45 in 0..=96;
    /// How near the best move score a move must be for a network's policy to score it again.
    policy_gap = 45 in 8..=96;
    /// The moves tried, in eighths.
    move_count = 15 in 1..=96;
    /// Added to that for each ply.
    move_count_per_ply = 15 in 2..=32;
    /// Added to it where a cut-off is expected.
    cut_move_count = 6 in 0..=32;
    /// The widest gap to the best move score that is tried.
    widest_gap = 12 in 0..=48;
    /// Added to that for each ply.
    widest_gap_per_ply = 11 in 1..=20;
    /// Added to it against a threat.
    defence_gap = 13 in 0..=48;
    /// Added to it for each 100 by which the best move so far falls short of alpha.
    deficit_gap = 13 in 0..=48;
    /// A reduction for each unit of log2(depth) * log2(move number), in quarters.
    late_reduction = 36 in 0..=80;
    /// A reduction for each unit of the gap, in eighths.
    gap_reduction = 25 in 0..=64;
    /// A reduction where a cut-off is expected.
    cut_reduction = 27 in 0..=64;
    /// A reduction where many moves have lately been refuted.
    failing_reduction = 31 in 0..=80;
    /// More than so many are many.
    many_cutoffs = 2 in 0..=8;
    /// Given back on the principal variation.
    principal_relief = 23 in 0..=64;
    /// Given back to a move that makes a four or an open three.
    attack_relief = 9 in 0..=64;
    /// The depth from which the table's move is tested for being the only good one.
    singular_depth = 311 in 128..=448;
    /// How much worse the others must be, for each ply.
    singular_margin = 21 in 2..=40;
    /// What such a move gains.
    singular_extension = 22 in 0..=48;
    /// If the others are worse by this too, it is extended doubly.
    double_margin = 60 in 0..=300;
    /// What it then gains besides.
    double_extension = 16 in 0..=32;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_default_is_in_its_range_and_nothing_outside_it_is_taken() {
        for parameter in &PARAMETERS {
            assert!(parameter.range.contains(&parameter.default), "{parameter:?}");
            assert!(!parameter.set(parameter.range.end() + 1), "{parameter:?}");
            assert_eq!(parameter.value.load(Relaxed), parameter.default);
        }
    }
}
