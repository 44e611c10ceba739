//! The fast provers, for freestyle boards of up to 64 points.
//!
//! Where more stones never hurt, a position is no more than the lines that each side can still
//! complete. Points on none are dead and never played, positions with the same lines left are one
//! position, and two arguments end a hopeless attack at once: potential and pairing.

pub(super) mod depth_first;
mod needs;
mod pairing;
mod position;
pub(super) mod proof_numbers;

use lianzhu_rules::{Game, Point, Rules, Side, Variant};

use needs::Survey;
use position::needs_of;

/// Whether the board's points fit a word.
pub(super) fn fits(rules: Rules) -> bool {
    rules.size().area() <= 64
}

/// Whether the game is freestyle, or on a board too short for its rules to differ from that.
pub(super) fn can_prove(rules: Rules) -> bool {
    let longest = usize::from(rules.size().width.max(rules.size().height));
    let is_freestyle = match rules.variant() {
        Variant::Freestyle => true,
        Variant::Standard | Variant::Caro => longest <= rules.k(),
        Variant::CaroOverline => longest <= rules.k() + 1,
        Variant::Renju => false,
    };
    is_freestyle && fits(rules)
}

/// By point in reading order, the weight of both sides' lines through it.
pub(super) fn weights(game: &Game) -> [u32; 64] {
    Survey::new([(&needs_of(game, Side::Black), 1), (&needs_of(game, Side::White), 1)]).weights
}

/// Pairs of points, one in each line that the side to move can still complete, if some are found.
pub(super) fn pairs(game: &Game) -> Option<Vec<[Point; 2]>> {
    let size = game.rules().size();
    let mut pairs = Vec::new();
    let note = |pair: [usize; 2]| pairs.push(pair.map(|index| size.point(index)));
    pairing::find(&needs_of(game, game.to_move()), note).then_some(pairs)
}
