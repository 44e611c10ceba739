//! The tree of variations, laid out on a grid.
//!
//! A small tree is shown whole. Of a large one, the line being studied is shown, and a few moves of
//! every branch that leaves it on the way to the cursor; so the work does not grow with the tree.

use std::collections::HashSet;

use lianzhu_rules::{GameTree, Move, NodeId, Side};

/// The most nodes of a tree that is shown whole.
const WHOLE: usize = 600;
/// The moves shown of a folded branch.
const STUB: usize = 4;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct VariationsView {
    pub knots: Vec<Knot>,
    /// The place of the cursor's knot among them.
    pub cursor: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Knot {
    pub node: NodeId,
    pub column: usize,
    pub row: usize,
    pub parent_row: usize,
    /// `None` at the root.
    pub played: Option<(Side, Move)>,
    pub is_on_line: bool,
    pub has_comment: bool,
    /// Whether it has continuations that are not shown.
    pub is_folded: bool,
}

pub fn variations(tree: &GameTree, line: &[NodeId], cursor: NodeId) -> VariationsView {
    let on_line: HashSet<_> = line.iter().collect();
    let is_whole = tree.nodes().nth(WHOLE).is_none();
    let path: HashSet<_> = tree.path(cursor).into_iter().collect();
    let unfolds = |node| is_whole || path.contains(&node);
    let first = tree.start().to_move();
    let mut knots = Vec::new();
    // By column, the first row below all that has been placed.
    let mut free: Vec<usize> = Vec::new();
    // Each with its column and its parent's row. The deepest is placed first, so no edges cross.
    let mut branches = vec![(NodeId::ROOT, 0_usize, 0)];
    while let Some((start, start_column, parent_row)) = branches.pop() {
        let sure =
            tree.line_from(start).take_while(|node| is_whole || on_line.contains(node)).count();
        let chain: Vec<_> = tree.line_from(start).take(sure + STUB).collect();
        let columns = start_column.saturating_sub(1)..start_column + chain.len();
        free.resize(free.len().max(columns.end), 0);
        let row = free[columns.clone()].iter().copied().max().unwrap_or(0);
        free[columns].fill(row + 1);
        for (&node, column) in chain.iter().zip(start_column..) {
            let shown_children = usize::from(chain.last() != Some(&node));
            let side = if column % 2 == 1 { first } else { !first };
            knots.push(Knot {
                node,
                column,
                row,
                parent_row: if node == start { parent_row } else { row },
                played: tree.move_at(node).map(|played| (side, played)),
                is_on_line: on_line.contains(&node),
                has_comment: !tree.notes(node).comment.is_empty(),
                is_folded: !unfolds(node) && tree.children(node).nth(shown_children).is_some(),
            });
            if unfolds(node) {
                let others: Vec<_> = tree.children(node).skip(1).collect();
                branches.extend(others.into_iter().rev().map(|other| (other, column + 1, row)));
            }
        }
    }
    let cursor = knots.iter().position(|knot| knot.node == cursor).unwrap_or(0);
    VariationsView { knots, cursor }
}
