//! A position as the list of stones that follows `BOARD`.
//!
//! Some engines read each stone's owner, and others only the order: they take the first for Black's
//! and alternate from there. A list that alternates and ends with the opponent means the same to both.

use lianzhu_protocol::gomocup::{Owner, Xy};
use lianzhu_rules::{BySide, Game, Move, Side};

/// The stones in turn, with a pass for each that one side is short of.
pub(super) fn in_turn(game: &Game) -> Vec<(Xy, Owner)> {
    let stones = stones_of_each(game);
    let mover = game.to_move();
    // Without fouls the colours are alike, so either can stand for Black.
    let first = match game.rules().has_fouls(Side::Black) {
        true => Side::Black,
        false if stones[!mover].len() > stones[mover].len() => !mover,
        false => mover,
    };
    let odd_turn = usize::from(first != mover);
    let rounds = stones[!first].len().max(stones[first].len().saturating_sub(odd_turn));
    let turn = |index: usize| {
        let side = [first, !first][index % 2];
        let played = stones[side].get(index / 2).copied().unwrap_or(Move::Pass);
        let owner = if side == mover { Owner::Own } else { Owner::Opponent };
        (Xy::of(played, game.rules().size()), owner)
    };
    (0..2 * rounds + odd_turn).map(turn).collect()
}

/// Each side's set-up stones, then those that it played.
fn stones_of_each(game: &Game) -> BySide<Vec<Move>> {
    let start = game.start();
    let set_up = start.board().stones().map(|(point, side)| (point.into(), side));
    let movers = [start.to_move(), !start.to_move()].into_iter().cycle();
    let mut stones: BySide<Vec<Move>> = BySide::default();
    for (played, side) in set_up.chain(game.moves().iter().copied().zip(movers)) {
        if played != Move::Pass {
            stones[side].push(played);
        }
    }
    stones
}
