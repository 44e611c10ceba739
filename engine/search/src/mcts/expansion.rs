//! Which moves get a node in the tree of `mcts`.

use lianzhu_rules::{Game, Move, Side};

use super::playout::{Geometry, Position};
use crate::job::sensible_moves;
use crate::tree::{PASS, Spot};

/// Boards of more points than this are large: their trees start with the points near stones.
const SMALL_AREA: usize = 49;
/// How far from a stone is near.
const REACH: usize = 2;

/// Lists the moves of the positions under one root.
pub(super) struct Expander<'a> {
    geometry: &'a Geometry,
    game: &'a Game,
    root_moves: Vec<Spot>,
    /// By side, where it could win at the root.
    root_wins: [Vec<Spot>; 2],
    pub root_empties: usize,
}

impl<'a> Expander<'a> {
    pub fn new(game: &'a Game, moves: &[Move], geometry: &'a Geometry) -> Expander<'a> {
        let root_moves: Vec<Spot> = moves.iter().map(|&next| geometry.spot(next)).collect();
        let wins = |side| {
            game.board()
                .winning_points(side)
                .into_iter()
                .map(|point| geometry.spot(point.into()))
                .collect()
        };
        let root_empties = game.rules().size().area() - game.stone_count();
        Expander { geometry, game, root_moves, root_wins: Side::BOTH.map(wins), root_empties }
    }

    /// A move that wins at once, after the moves `played` from the root.
    ///
    /// Had the side been able to win on an earlier turn in the tree, it would have. So a win is
    /// either one that it had at the root, or runs through its last stone.
    #[inline]
    pub fn winning_move(&self, position: &Position, played: &[Spot]) -> Option<Spot> {
        let side = position.to_move;
        let allowed = |spot: &Spot| !played.is_empty() || self.root_moves.contains(spot);
        let old = self.root_wins[side.index()].iter().copied().find(|spot| {
            allowed(spot) && position.is_empty(*spot) && position.wins_at(*spot, side)
        });
        old.or_else(|| match *played {
            [.., last, _] if last != PASS => position.win_through(last, side),
            _ => None,
        })
    }

    /// Whether the moves `played`, of which none won, have ended the game in a draw.
    #[inline]
    pub fn is_draw(&self, played: &[Spot]) -> bool {
        match played {
            [.., PASS, PASS] => true,
            [PASS] => self.game.moves().last().is_some_and(|last| last.point().is_none()),
            _ => {
                played.len() >= self.root_empties
                    && played.iter().filter(|&&spot| spot != PASS).count() == self.root_empties
            }
        }
    }

    /// Lists a node's first children, and says whether they are all the moves there are.
    pub fn first_moves(&self, position: &Position, played: &[Spot], moves: &mut Vec<Spot>) -> bool {
        let rules = self.geometry.rules;
        let (size, renju) = (rules.size(), rules.has_fouls(Side::Black));
        moves.clear();
        if size.area() <= SMALL_AREA {
            moves.extend((0..size.area() as Spot).filter(|&spot| position.is_empty(spot)));
        } else if played.is_empty() && self.game.stone_count() == 0 {
            moves.extend(
                size.points()
                    .filter(|point| usize::from(point.distance(size.centre())) <= REACH)
                    .map(|point| size.index(point) as Spot),
            );
        } else {
            position.near_stones(REACH, |spot| moves.push(spot));
        }
        if played.is_empty() {
            moves.retain(|spot| self.root_moves.contains(spot));
        } else if rules.has_fouls(position.to_move) {
            let game = self.game_after(played);
            moves.retain(|&spot| !game.board().is_forbidden(size.point(spot.into()), Side::Black));
        }
        if moves.is_empty() {
            *moves = self.all_moves(played);
            return true;
        }
        !renju
            && moves.len()
                == if played.is_empty() {
                    self.root_moves.len()
                } else {
                    self.root_empties - played.len()
                }
    }

    /// Every move that is not a foul.
    pub fn all_moves(&self, played: &[Spot]) -> Vec<Spot> {
        if played.is_empty() {
            return self.root_moves.clone();
        }
        sensible_moves(&self.game_after(played))
            .into_iter()
            .map(|next| self.geometry.spot(next))
            .collect()
    }

    fn game_after(&self, played: &[Spot]) -> Game {
        let mut game = self.game.clone();
        for &spot in played {
            game.play(self.geometry.move_at(spot)).expect("the tree holds legal moves");
        }
        game
    }
}
