//! The two looks of a board.

use lianzhu_rules::Rules;

/// How a board is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// X and O in cells.
    Cells,
    /// Stones on intersections.
    Stones,
}

impl Style {
    pub fn of(rules: Rules) -> Style {
        let size = rules.size();
        if size.width.max(size.height) <= 8 { Style::Cells } else { Style::Stones }
    }
}
