//! The static evaluators, by name.

use lianzhu_rules::{Direction, Game, Point, Rules, Side, Size, Term};
use strum::{EnumString, IntoStaticStr, VariantArray};

/// A way to score a position without searching.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Evaluator {
    /// 1 for each line still open to a side, 1 more if it has a stone there.
    Lines,
    /// 5 for each open line one stone short of complete, 4 for a centre point, 2 for each corner.
    Weights,
    /// Tables over line patterns, fitted to self-play games.
    Pattern,
    /// The learned network.
    Network,
}

/// By side, a word for each row with a bit for each stone.
type Rows = [[u32; Size::MAX_SIDE as usize]; 2];

impl Evaluator {
    /// Every evaluator.
    pub const ALL: &[Evaluator] = Evaluator::VARIANTS;

    /// The name in the protocol.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The evaluator of that name, in either letter case.
    pub fn named(name: &str) -> Option<Evaluator> {
        name.parse().ok()
    }

    /// Whether it gives each side a score of its own.
    pub(crate) fn counts(self) -> bool {
        !self.features().is_empty()
    }

    /// For `lines` and `weights`: the lead of `side` over the other.
    pub(crate) fn lead(
        self,
        rules: Rules,
        stones: impl Iterator<Item = (Point, Side)>,
        side: Side,
    ) -> i32 {
        let scores = self.count(rules, stones);
        scores[side.index()] - scores[(!side).index()]
    }

    /// For those two: each side's score, Black's first.
    pub(crate) fn count(
        self,
        rules: Rules,
        stones: impl Iterator<Item = (Point, Side)>,
    ) -> [i32; 2] {
        Tally::of(rules, stones).map(|tally| {
            self.features().iter().map(|feature| feature.weight * (feature.count)(&tally)).sum()
        })
    }

    /// For those two: the parts of the mover's lead.
    pub(crate) fn terms(self, game: &Game) -> Vec<Term> {
        let tallies = Tally::of(game.rules(), game.board().stones());
        let term = |feature: &Feature| {
            let count = |side: Side| (feature.count)(&tallies[side.index()]);
            let [own, other] = [game.to_move(), !game.to_move()].map(count);
            Term {
                name: feature.name.to_owned(),
                counts: Some([own as u32, other as u32]),
                worth: (feature.weight * (own - other)).into(),
            }
        };
        self.features().iter().map(term).collect()
    }

    /// What it counts; nothing if it judges the two sides together.
    #[inline]
    fn features(self) -> &'static [Feature] {
        match self {
            Evaluator::Lines => &[
                Feature { name: "open", weight: 1, count: |tally| tally.lines.all },
                Feature { name: "begun", weight: 1, count: |tally| tally.lines.begun },
            ],
            Evaluator::Weights => &[
                Feature { name: "one-short", weight: 5, count: |tally| tally.lines.one_short },
                Feature { name: "centre", weight: 4, count: |tally| tally.centres },
                Feature { name: "corner", weight: 2, count: |tally| tally.corners },
            ],
            Evaluator::Pattern | Evaluator::Network => &[],
        }
    }
}

/// Something that a side has, and what each one adds to its score.
struct Feature {
    name: &'static str,
    weight: i32,
    count: fn(&Tally) -> i32,
}

/// All that there is to count for one side.
#[derive(Default)]
struct Tally {
    lines: OpenLines,
    /// On a side of even length both middle points are central.
    centres: i32,
    corners: i32,
}

impl Tally {
    /// Black's, then White's.
    #[inline]
    fn of(rules: Rules, stones: impl Iterator<Item = (Point, Side)>) -> [Tally; 2] {
        let Size { width, height } = rules.size();
        let middle = |at: u8, length: u8| at == length / 2 || at == (length - 1) / 2;
        let end = |at: u8, length: u8| at == 0 || at == length - 1;
        let mut rows = Rows::default();
        let mut tallies = <[Tally; 2]>::default();
        for (Point { col, row }, side) in stones {
            rows[side.index()][usize::from(row)] |= 1 << col;
            let tally = &mut tallies[side.index()];
            tally.centres += i32::from(middle(col, width) && middle(row, height));
            tally.corners += i32::from(end(col, width) && end(row, height));
        }
        for side in Side::BOTH {
            tallies[side.index()].lines = OpenLines::count(rules, &rows, side);
        }
        tallies
    }
}

/// The stretches of K points that hold no enemy stone.
#[derive(Default)]
struct OpenLines {
    all: i32,
    /// Those with a stone of the side.
    begun: i32,
    /// Those with exactly one empty point.
    one_short: i32,
}

impl OpenLines {
    /// Handles all the lines that start in one row at once, a bit for each.
    fn count(rules: Rules, rows: &Rows, side: Side) -> OpenLines {
        let (size, k) = (rules.size(), rules.k() as i32);
        let (own, enemy) = (&rows[side.index()], &rows[(!side).index()]);
        let whole_row = (1u32 << size.width) - 1;
        let mut lines = OpenLines::default();
        for (right, up) in Direction::ALL.map(Direction::step) {
            for start in (0..i32::from(size.height))
                .filter(|start| (0..i32::from(size.height)).contains(&(start + up * (k - 1))))
            {
                let mut open = whole_row;
                let mut begun = 0;
                let mut one_gap = 0;
                let mut two_gaps = 0;
                for step in 0..k {
                    let row = (start + up * step) as usize;
                    let shift = right * step;
                    let stones = own[row] >> shift;
                    open &= (whole_row & !enemy[row]) >> shift;
                    begun |= stones;
                    two_gaps |= one_gap & !stones;
                    one_gap |= !stones;
                }
                lines.all += open.count_ones() as i32;
                lines.begun += (open & begun).count_ones() as i32;
                lines.one_short += (open & one_gap & !two_gaps).count_ones() as i32;
            }
        }
        lines
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_and_weights_count_as_defined() {
        let scores = |evaluator: Evaluator, rules, moves| {
            evaluator.scores(&Game::from_text(rules, moves).unwrap())
        };
        assert_eq!(scores(Evaluator::Lines, Rules::TICTACTOE, ""), [8, 8]);
        assert_eq!(scores(Evaluator::Lines, Rules::TICTACTOE, "b2"), [12, 4]);
        assert_eq!(scores(Evaluator::Lines, Rules::TICTACTOE, "b2 a1"), [8, 6]);
        assert_eq!(scores(Evaluator::Lines, Rules::GOMOKU, "h8"), [592, 552]);
        assert_eq!(scores(Evaluator::Weights, Rules::TICTACTOE, "b2 a1 c1"), [11, 2]);
        assert_eq!(scores(Evaluator::Weights, Rules::GOMOKU, "h8 a1 i8 a2 j8 a3 k8 a4"), [14, 7]);
    }
}
