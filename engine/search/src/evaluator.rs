//! The static evaluators, by name.

use lianzhu_rules::{Board, Direction, Point, Side};

/// A way to score a position without searching.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evaluator {
    /// 1 for each line still open to a side, 1 more if it has a stone there.
    Lines,
    /// 5 for each open line one stone short of complete, 4 for a centre point, 2 for each corner.
    Weights,
}

impl Evaluator {
    /// Every evaluator.
    pub const ALL: &[Evaluator] = &[Evaluator::Lines, Evaluator::Weights];

    /// The name in the protocol.
    pub fn name(self) -> &'static str {
        match self {
            Evaluator::Lines => "lines",
            Evaluator::Weights => "weights",
        }
    }

    /// The evaluator of that name, in either letter case.
    pub fn named(name: &str) -> Option<Evaluator> {
        Evaluator::ALL.iter().copied().find(|evaluator| evaluator.name().eq_ignore_ascii_case(name))
    }

    /// Each side's score, Black's first.
    pub fn scores(self, game: &lianzhu_rules::Game) -> [i32; 2] {
        Side::BOTH.map(|side| self.score(game.board(), side))
    }

    fn score(self, board: &Board, side: Side) -> i32 {
        let (size, k) = (board.size(), board.rules().k());
        let open = size
            .points()
            .flat_map(|point| Direction::ALL.map(|direction| (point, direction)))
            .filter_map(|(point, direction)| {
                let line: Vec<Point> = (0..k as i32)
                    .map(|steps| size.offset(point, direction, steps))
                    .collect::<Option<_>>()?;
                let count =
                    |side| line.iter().filter(|&&point| board.get(point) == Some(side)).count();
                (count(!side) == 0).then(|| count(side))
            });
        let middle = |at: u8, length: u8| at == length / 2 || at == (length - 1) / 2;
        let end = |at: u8, length: u8| at == 0 || at == length - 1;
        let place = |point: Point| {
            4 * i32::from(middle(point.col, size.width) && middle(point.row, size.height))
                + 2 * i32::from(end(point.col, size.width) && end(point.row, size.height))
        };
        match self {
            Evaluator::Lines => open.map(|stones| 1 + i32::from(stones > 0)).sum(),
            Evaluator::Weights => {
                let places: i32 = board
                    .stones()
                    .filter(|&(_, owner)| owner == side)
                    .map(|(point, _)| place(point))
                    .sum();
                5 * open.filter(|&stones| stones == k - 1).count() as i32 + places
            }
        }
    }
}
