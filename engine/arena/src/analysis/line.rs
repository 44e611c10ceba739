//! What the positions of one line of play show about each other.

use lianzhu_rules::{Game, Move, Point, Variant, Verdict};

use super::Outlook;

/// The block that the side to move must play or lose at once, if it cannot win first.
///
/// Many engines play it without looking further, so their score there says nothing. In caro there is
/// none, since a four can also be spoiled from its far end; nor after a pass, since a second one draws.
pub fn forced_reply(game: &Game) -> Option<Move> {
    forced_blocks(game).first().map(|&block| block.into())
}

/// All such blocks. If there are several, each loses as soon as the others.
fn forced_blocks(game: &Game) -> Vec<Point> {
    let (board, side) = (game.board(), game.to_move());
    let caro = matches!(game.rules().variant(), Variant::Caro | Variant::CaroOverline);
    let can_draw = game.moves().last() == Some(&Move::Pass);
    let must_block = !caro && !can_draw && !game.is_over() && board.winning_points(side).is_empty();
    if must_block { board.winning_points(!side) } else { Vec::new() }
}

/// Carries proofs back and forth along a game, and gives a forced reply the worth of the position
/// after it. `outlooks[n]` is how the side to move stands after `n` moves, where that is known.
///
/// ```
/// # use lianzhu_arena::analysis::{Outlook, carry_proofs};
/// # use lianzhu_rules::{Game, Rules, Verdict};
/// let game = Game::from_text(Rules::TICTACTOE, "a1 a2 b2 c3 c1 b1 a3").unwrap();
/// let mut outlooks = vec![None; 8];
/// outlooks[7] = Outlook::of_ending(&game);
/// carry_proofs(&game, &mut outlooks);
/// assert!(outlooks[2].as_ref().unwrap().is(Verdict::Win));
/// assert_eq!(outlooks[1], None);
/// ```
pub fn carry_proofs(game: &Game, outlooks: &mut [Option<Outlook>]) {
    let is_open =
        |outlook: &Option<Outlook>| outlook.as_ref().is_none_or(|it| it.verdict.is_none());
    let mut position = game.clone();
    while let Some(played) = position.undo() {
        if let Some([this, next, ..]) = outlooks.get_mut(position.moves().len()..)
            && is_open(this)
        {
            let actual = next.as_ref().map(|next| next.before(played));
            let wins = actual.as_ref().is_some_and(|actual| actual.is(Verdict::Win));
            let is_forced =
                || played.point().is_some_and(|at| forced_blocks(&position).contains(&at));
            if wins || (actual.is_some() && is_forced()) {
                *this = actual;
            }
        }
    }
    for (ply, &played) in game.moves().iter().enumerate() {
        if let Some([Some(this), next, ..]) = outlooks.get_mut(ply..)
            && is_open(next)
            && let Some(proven) = this.proof_after(played)
        {
            *next = Some(proven);
        }
    }
}
