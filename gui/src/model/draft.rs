//! A position that is being set up stone by stone.

use lianzhu_rules::{Board, Point, Rules, Side};
use serde::{Deserialize, Serialize};

/// The stone that a click places; `None` rubs out.
pub type Brush = Option<Side>;

#[derive(Clone, Debug, PartialEq)]
pub struct Position {
    pub board: Board,
    pub to_move: Side,
}

#[derive(Debug)]
pub struct Draft {
    pub position: Position,
    pub brush: Brush,
    /// What Undo and Redo lead to, the nearest last.
    pub earlier: Vec<Position>,
    pub later: Vec<Position>,
}

/// Unlike a FEN it holds any stones, even two winning lines.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredDraft {
    black: Vec<String>,
    white: Vec<String>,
    white_to_move: bool,
}

impl Draft {
    pub fn new(position: Position) -> Draft {
        Draft { brush: Some(position.to_move), position, earlier: Vec::new(), later: Vec::new() }
    }

    /// The position, for a change that can be undone.
    pub fn edit(&mut self) -> &mut Position {
        self.earlier.push(self.position.clone());
        self.later.clear();
        &mut self.position
    }

    pub fn undo(&mut self) {
        let Some(earlier) = self.earlier.pop() else { return };
        self.later.push(std::mem::replace(&mut self.position, earlier));
    }

    pub fn redo(&mut self) {
        let Some(later) = self.later.pop() else { return };
        self.earlier.push(std::mem::replace(&mut self.position, later));
    }

    pub fn stored(&self) -> StoredDraft {
        let Position { board, to_move } = &self.position;
        let [black, white] = Side::BOTH.map(|side| {
            let own = board.stones().filter(|&(_, owner)| owner == side);
            own.map(|(point, _)| point.to_string()).collect()
        });
        StoredDraft { black, white, white_to_move: *to_move == Side::White }
    }
}

impl StoredDraft {
    pub fn restored(&self, rules: Rules) -> Draft {
        let mut board = Board::new(rules);
        for (side, names) in [(Side::Black, &self.black), (Side::White, &self.white)] {
            let points = names.iter().filter_map(|name| name.parse::<Point>().ok());
            points.filter(|&it| rules.size().contains(it)).for_each(|it| board.set(it, Some(side)));
        }
        let to_move = if self.white_to_move { Side::White } else { Side::Black };
        Draft::new(Position { board, to_move })
    }
}
