//! The search's constants, tuned together in self-play matches.
//!
//! Depths and reductions are in [`PLY`]ths of a ply, margins in the units of an estimate, and gaps
//! between move scores in eighths of a factor of e in probability.

/// One ply of depth.
pub const PLY: i32 = 32;

pub struct Tuning {
    /// Half the first aspiration window.
    pub window: i32,
    /// What a four and its forced reply cost together.
    pub four_cost: i32,
    /// What an answer to a threat costs.
    pub defence_cost: i32,
    /// How far past the horizon an open three is still answered.
    pub overtime: i32,
    /// The depth from which a node looks for a threat to win by fours.
    pub threat_depth: i32,
    /// How far below alpha a leaf still looks for a win by fours.
    pub vcf_margin: i32,
    /// Below alpha by this, and this much more for each ply, only fours are tried.
    pub razor: [i32; 2],
    /// Above beta by this, and this much more for each ply, nothing is tried.
    pub futility: [i32; 2],
    /// Added to the futility margin when the other side has a threat.
    pub futility_threatened: i32,
    /// Taken from a node that the table knows nothing of.
    pub unknown_reduction: i32,
    /// The depth from which a network's policy orders the moves.
    pub policy_depth: i32,
    /// How near the best move score a move must be for that.
    pub policy_gap: i32,
    /// The moves tried, in eighths: this many, and this many more for each ply.
    pub move_count: [i32; 2],
    /// The widest gap to the best move score that is tried: this, and this more for each ply.
    pub widest_gap: [i32; 2],
    /// Times log2(depth) * log2(move number), in quarters.
    pub late_reduction: i32,
    /// Times the gap, in eighths.
    pub gap_reduction: i32,
    /// Where a cut-off is expected.
    pub cut_reduction: i32,
    /// Given back on the principal variation.
    pub principal_relief: i32,
    /// Given back to an answer to a threat.
    pub defence_relief: i32,
    /// Given back to a move that makes a four or an open three.
    pub attack_relief: i32,
    /// The depth from which the table's move is tested for being the only good one.
    pub singular_depth: i32,
    /// How much worse the others must be, for each ply.
    pub singular_margin: i32,
    /// What such a move gains.
    pub singular_extension: i32,
}

pub const TUNING: Tuning = Tuning {
    window: 40,
    four_cost: 24,
    defence_cost: 20,
    overtime: 16,
    threat_depth: 48,
    vcf_margin: 1500,
    razor: [120, 110],
    futility: [20, 65],
    futility_threatened: 80,
    unknown_reduction: 16,
    policy_depth: 64,
    policy_gap: 32,
    move_count: [28, 18],
    widest_gap: [18, 5],
    late_reduction: 20,
    gap_reduction: 12,
    cut_reduction: 24,
    principal_relief: 20,
    defence_relief: 10,
    attack_relief: 8,
    singular_depth: 192,
    singular_margin: 10,
    singular_extension: 28,
};
