//! What is known of how each position of the open game stands, from analysis and from reviews.

use std::collections::HashMap;

use lianzhu_arena::analysis::{Outlook, carry_proofs};
use lianzhu_rules::{GameTree, NodeId, Side};

#[derive(Debug, Default)]
pub struct Outlooks(HashMap<NodeId, Outlook>);

impl Outlooks {
    /// A proof is never given up for an estimate.
    pub(super) fn learn(&mut self, node: NodeId, outlook: Outlook) {
        let is_proven = self.0.get(&node).is_some_and(|known| known.verdict.is_some());
        if outlook.verdict.is_some() || !is_proven {
            self.0.insert(node, outlook);
        }
    }

    /// How the side to move stands at each node of a line from the root, where that is known or
    /// follows from what is known of the others.
    pub(super) fn along(&self, line: &[NodeId], tree: &GameTree) -> Vec<Option<Outlook>> {
        let (end, game) = (line.len() - 1, tree.game_at(line[line.len() - 1]));
        let mut outlooks: Vec<_> = line.iter().map(|node| self.0.get(node).cloned()).collect();
        outlooks[end] = Outlook::of_ending(&game).or(outlooks[end].take());
        // After a move that the rules refuse, a game starts afresh.
        carry_proofs(&game, &mut outlooks[end - game.moves().len()..]);
        outlooks
    }

    /// Black's expected result along a line, from 0 to 1.
    pub fn black_rates(&self, line: &[NodeId], tree: &GameTree) -> Vec<Option<f64>> {
        let first = tree.start().to_move();
        let movers = [first, !first].into_iter().cycle();
        let rate = |(outlook, mover): (Option<Outlook>, Side)| match mover {
            Side::Black => Some(outlook?.win_rate),
            Side::White => Some(1.0 - outlook?.win_rate),
        };
        self.along(line, tree).into_iter().zip(movers).map(rate).collect()
    }
}
