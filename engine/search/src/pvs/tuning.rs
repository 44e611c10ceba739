//! The search's constants, tuned together by SPSA in gomoku matches at 5,000 nodes a move.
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
    /// A node loses a ply for each so much that its static value is below alpha, up to this depth.
    pub deficit: [i32; 2],
    /// Added to the score of a move that has always been best.
    pub history_bonus: i32,
    /// How far a result moves a point's history, in 256ths for each ply.
    pub history_pace: i32,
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
    window: 34,
    four_cost: 18,
    defence_cost: 12,
    overtime: 42,
    threat_depth: 62,
    vcf_margin: 900,
    razor: [96, 110],
    futility: [4, 76],
    futility_threatened: 160,
    deficit: [300, 18],
    history_bonus: 20,
    history_pace: 12,
    unknown_reduction: 24,
    policy_depth: 58,
    policy_gap: 42,
    move_count: [33, 10],
    widest_gap: [15, 7],
    late_reduction: 28,
    gap_reduction: 22,
    cut_reduction: 19,
    principal_relief: 16,
    attack_relief: 14,
    singular_depth: 245,
    singular_margin: 13,
    singular_extension: 29,
};
