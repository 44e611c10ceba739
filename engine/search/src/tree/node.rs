//! A node of the tree: its move, its counts, and what is proven of it.

use std::ops::Range;

use lianzhu_rules::{Move, Score, Size, Verdict};

/// A point's index in reading order, or [`PASS`].
pub(crate) type Spot = u16;
pub(crate) const PASS: Spot = Spot::MAX;

#[inline]
pub(crate) fn spot_of(size: Size, played: Move) -> Spot {
    played.point().map_or(PASS, |point| size.index(point) as Spot)
}

#[inline]
pub(crate) fn move_at(size: Size, spot: Spot) -> Move {
    if spot == PASS { Move::Pass } else { size.point(spot.into()).into() }
}

/// A result that is certain, for the side that moved into a node.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Proof {
    pub verdict: Verdict,
    /// From the move into the node to the end of the game, that move included.
    pub plies: u16,
}

impl Proof {
    /// The proof of a move that ends the game.
    pub fn at_once(verdict: Verdict) -> Proof {
        Proof { verdict, plies: 1 }
    }

    /// 1 for a win, a half for a draw and 0 for a loss.
    pub fn points(self) -> f32 {
        f32::from(self.verdict as u8) / 2.0
    }

    pub(super) fn score(self) -> Score {
        match self.verdict {
            Verdict::Win => Score::Win(self.plies.into()),
            Verdict::Loss => Score::Loss(self.plies.into()),
            Verdict::Draw => Score::Draw,
        }
    }

    /// Higher is better for the side that moved: quick wins, slow losses.
    pub(super) fn merit(self) -> (Verdict, i32) {
        let plies = i32::from(self.plies);
        (self.verdict, if self.verdict == Verdict::Win { -plies } else { plies })
    }
}

/// It is kept small: writing new nodes takes a third of the time of `mcts` on a large board.
#[derive(Clone, Default)]
pub(crate) struct Node {
    /// The move into this node.
    pub spot: Spot,
    pub proof: Option<Proof>,
    /// The children lie side by side from here.
    pub(super) first_child: u32,
    pub(super) children: u16,
    /// The children before this one have been visited.
    pub(super) tried: u16,
    /// Whether the children are every move that matters, and not just the likely ones.
    pub(super) complete: bool,
    pub visits: u32,
    /// The sum of the results for the side that moved into the node.
    pub(super) points: f64,
    /// Their mean, kept ready because selection reads it most.
    pub mean: f32,
    /// What its exploration term is divided by, likewise: `sqrt(visits)` in `mcts`, and
    /// `(1 + visits) / prior` in `puct`.
    pub divisor: f32,
    /// When it was first visited.
    pub(super) order: u32,
}

impl Node {
    pub fn new(spot: Spot, prior: f32) -> Node {
        Node { spot, divisor: prior.recip(), ..Node::default() }
    }

    /// Counts a simulation that gave the side which moved here from 0 to 1 points.
    #[inline]
    pub fn count(&mut self, points: f32) {
        self.visits += 1;
        self.points += f64::from(points);
        self.mean = self.points as f32 / self.visits as f32;
    }

    /// The mean, for a record.
    pub(super) fn exact_mean(&self) -> f64 {
        self.points / f64::from(self.visits.max(1))
    }

    /// Whether its moves have yet to be listed.
    pub fn is_leaf(&self) -> bool {
        self.children == 0
    }

    /// How many of its listed moves have had no visit.
    pub fn untried(&self) -> u16 {
        self.children - self.tried
    }

    pub fn is_fully_expanded(&self) -> bool {
        !self.is_leaf() && self.untried() == 0
    }

    #[inline]
    pub fn visited_children(&self) -> Range<usize> {
        self.first_child as usize..self.first_child as usize + usize::from(self.tried)
    }
}
