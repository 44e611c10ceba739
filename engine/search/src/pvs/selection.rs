//! How many of a node's moves are searched, and how deeply: by their order and their scores.

use super::node::{Kind, Node};
use super::tuning::{self, PLY};
use crate::board::Threats;
use crate::value::Value;

/// No greater shortfall of the best move lets more moves be tried.
const LARGEST_DEFICIT: Value = 200;

/// How deeply to search one move.
#[derive(Clone, Copy)]
pub struct Choice {
    pub is_first: bool,
    /// The child's depth.
    pub depth: i32,
    /// Taken from that, unless the move then looks good.
    pub reduction: i32,
}

/// Judges the moves of one node as they come, best score first.
pub struct Selection {
    node: Node,
    top_score: i32,
    defending: bool,
    tried: i32,
}

impl Selection {
    #[inline]
    pub fn new(node: Node, top_score: u8, defending: bool) -> Selection {
        Selection { node, top_score: top_score.into(), defending, tried: 0 }
    }

    #[inline]
    pub fn tried(&self) -> i32 {
        self.tried
    }

    /// Whether a move with this score, and so every later one, is not worth searching. The best so
    /// far is `deficit` below alpha, and the worse it is, the more likely it was a mistake.
    #[inline]
    pub fn is_over(&self, score: u8, deficit: Value) -> bool {
        let of_deficit = tuning::deficit_gap() * deficit.clamp(0, LARGEST_DEFICIT) / 100;
        8 * self.tried >= self.move_count() || self.gap(score) > self.widest_gap() + of_deficit
    }

    /// The root's moves come in the order of earlier results, and it can afford more of them.
    pub fn is_over_at_root(&self, score: u8) -> bool {
        4 * self.tried >= self.move_count() && 2 * self.gap(score) > self.widest_gap()
    }

    #[inline]
    fn move_count(&self) -> i32 {
        tuning::move_count()
            + self.node.per_ply(tuning::move_count_per_ply())
            + when(self.node.kind == Kind::Cut, tuning::cut_move_count())
    }

    #[inline]
    fn widest_gap(&self) -> i32 {
        tuning::widest_gap()
            + self.node.per_ply(tuning::widest_gap_per_ply())
            + when(self.defending, tuning::defence_gap())
    }

    /// Counts a move, which makes `threats`, as tried. `is_failing` if many like it were refuted.
    #[inline]
    pub fn choose(&mut self, score: u8, threats: Threats, is_failing: bool) -> Choice {
        self.tried += 1;
        let depth = self.node.depth - self.cost(threats);
        if self.tried == 1 {
            let relief = when(self.node.kind == Kind::Cut, tuning::refutation_relief());
            let depth = (depth + relief).min(self.node.depth - 1);
            return Choice { is_first: true, depth, reduction: 0 };
        }
        let lateness =
            log2((self.node.depth / (PLY / 4)).max(4)).saturating_sub(2 * 16) * log2(self.tried);
        let reduction = tuning::late_reduction() * lateness / (4 * 16 * 16)
            + tuning::gap_reduction() * self.gap(score) / 8
            + when(self.node.kind == Kind::Cut, tuning::cut_reduction())
            + when(is_failing, tuning::failing_reduction())
            - when(self.node.kind == Kind::Principal, tuning::principal_relief())
            - when(threats.has(Threats::FOUR | Threats::OPEN_THREE), tuning::attack_relief());
        Choice { is_first: false, depth, reduction: reduction.min(depth).max(0) }
    }

    /// The depth that a move takes. A four gets some back with its forced reply.
    #[inline]
    fn cost(&self, threats: Threats) -> i32 {
        if threats.has(Threats::FOUR) {
            PLY
        } else if self.defending {
            tuning::defence_cost()
        } else if threats.has(Threats::OPEN_THREE) {
            tuning::three_cost()
        } else {
            PLY
        }
    }

    #[inline]
    fn gap(&self, score: u8) -> i32 {
        self.top_score - i32::from(score)
    }
}

#[inline]
fn when(condition: bool, amount: i32) -> i32 {
    if condition { amount } else { 0 }
}

/// The base 2 logarithm in sixteenths, straight between powers of two.
#[inline]
fn log2(number: i32) -> i32 {
    let whole = number.ilog2();
    16 * whole as i32 + ((number << 4) >> whole) - 16
}
