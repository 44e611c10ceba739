//! Nodes that their static value settles or makes shallower: leaves, and those outside the window.
//!
//! How far is far depends on the position. A deep network says how much a search may yet change its
//! value, and the margins grow and shrink with that.

use super::node::Node;
use super::tuning::{self, PLY};
use super::vcf::Breadth;
use super::worker::{Known, Worker};
use crate::board::Threats;
use crate::forecast::USUAL_SWING;
use crate::value::{ALL_BUT_WON, Value, win_at};

/// Added to a likely rise or fall, so that no position counts as perfectly calm.
const LEAST_SWING: Value = 20;

impl Worker<'_> {
    /// The static value, unless the side to move can win by fours.
    #[inline]
    pub fn leaf(&mut self, node: Node, estimate: Value) -> Value {
        let hopeless = node.alpha < ALL_BUT_WON && estimate + tuning::vcf_margin() < node.alpha;
        if estimate >= node.beta
            || hopeless
            || !self.board.threats(self.board.to_move()).has(Threats::FOUR)
        {
            return estimate;
        }
        self.win_by_fours(self.handicap.fours, Breadth::Likely)
            .map_or(estimate, |win| win_at(self.board.ply() + win.plies))
    }

    /// The node's value, if its static value is far enough below the window or above it.
    #[inline]
    pub fn settle_statically(&mut self, node: Node, known: Option<Known>) -> Option<Value> {
        let ply = self.board.ply();
        let forecast = self.evaluation.forecast(&self.board);
        let estimate = self.adjusted(forecast.value());
        self.path.set_estimate(ply, estimate);
        let estimate = known.map_or(estimate, |known| known.bounded(estimate));

        let slope = tuning::razor_per_ply() + node.per_ply(tuning::razor_growth());
        let razor = tuning::razor() + node.per_ply(slope);
        if estimate + scaled(razor, forecast.rise(), tuning::least_rise()) <= node.alpha {
            return Some(self.leaf(node, estimate));
        }

        let threats = self.board.threats(!self.board.to_move());
        let threatened = threats.has(Threats::UNSTOPPABLE | Threats::FOUR_THREE);
        let futility = node.per_ply(tuning::futility_per_ply())
            + if threatened { tuning::futility_threatened() } else { 0 }
            - self.path.trend(ply) * tuning::futility_improving();
        let surplus = estimate - node.beta;
        (surplus >= scaled(futility.max(0), forecast.fall(), tuning::least_fall()))
            .then_some(node.beta + surplus * tuning::futility_trust() / 64)
    }

    /// The depth that an unsettled node gives up because its static value is outside the window:
    /// in proportion to the distance, up to twice as far as the value is likely to move.
    #[inline]
    pub fn static_reduction(&mut self, node: Node, known: Option<Known>) -> i32 {
        let Some(estimate) = self.path.estimate(self.board.ply()).filter(|_| node.depth > PLY)
        else {
            return 0;
        };
        let estimate = known.map_or(estimate, |known| known.bounded(estimate));
        let forecast = self.evaluation.forecast(&self.board);
        let (distance, swing, reduction) = if estimate >= node.beta {
            (estimate - node.beta, forecast.fall(), tuning::lead_reduction())
        } else {
            (node.alpha - estimate, forecast.rise(), tuning::lag_reduction())
        };
        let swing = swing + LEAST_SWING;
        (reduction * distance.min(2 * swing) / swing).min(node.depth - 1)
    }
}

/// A margin for a value that may swing so far, from that for the usual swing. `least` is added to both.
#[inline]
fn scaled(margin: Value, swing: Value, least: Value) -> Value {
    let wide = i64::from(margin) * i64::from(swing + least) / i64::from(USUAL_SWING + least);
    wide as Value
}
