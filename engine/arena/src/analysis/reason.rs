//! Why a move is good, found by replaying the engine's line through the rules.

use lianzhu_protocol::Info;
use lianzhu_rules::{Board, Ending, Game, Move, Outcome, Side, Threat, Verdict};

use super::Outlook;

/// The chief merit of a move. Threats have their five-in-a-row names, as in [`Threat`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// It completes a winning line.
    CompletesLine,
    /// It takes the point on which the opponent would win at once.
    BlocksFour,
    /// It starts a forced win.
    StartsWin(Win),
    /// It leaves the opponent no open four, where there was one to make.
    BlocksOpenThree,
    /// It makes this threat.
    Makes(Threat),
    /// It takes the point on which the opponent would make this double threat.
    Prevents(Threat),
    /// It keeps a proven draw.
    HoldsDraw,
    /// The game is lost, and this resists longest.
    DelaysLoss,
    /// Nothing tactical: the engine just likes it best.
    Positional,
}

/// A forced win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Win {
    /// The winner's moves, the last included; `None` if the engine does not say.
    pub moves: Option<u32>,
    /// How it is done.
    pub kind: WinKind,
}

/// How a win is forced along the engine's line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WinKind {
    /// The next move completes a line.
    AtOnce,
    /// Every move threatens to win at once.
    Fours,
    /// Every move makes a four or an open three, or answers a four.
    Threats,
    /// Some move is quiet, or the line is not given to its end.
    Other,
}

impl Win {
    /// The win that the side to move has, if its outlook proves one.
    pub fn of(game: &Game, outlook: &Outlook) -> Option<Win> {
        let kind = || classify(game, &outlook.line).unwrap_or(WinKind::Other);
        outlook.is(Verdict::Win).then(|| Win { moves: outlook.distance, kind: kind() })
    }
}

fn classify(start: &Game, line: &[Move]) -> Option<WinKind> {
    let (mut game, attacker) = (start.clone(), start.to_move());
    let mut kind = WinKind::AtOnce;
    for &next in line {
        let before = (game.to_move() == attacker).then(|| game.board().clone());
        game.play(next).ok()?;
        if let Some(outcome) = game.outcome() {
            return (outcome == Outcome::Win(attacker)).then_some(kind);
        }
        let Some(before) = before else { continue };
        let point = next.point()?;
        if game.board().winning_points(attacker).is_empty() {
            let forcing =
                before.threat(point, attacker).is_some() || before.wins_at(point, !attacker);
            kind = forcing.then_some(WinKind::Threats)?;
        } else if kind == WinKind::AtOnce {
            kind = WinKind::Fours;
        }
    }
    None
}

/// Why the side to move should play `next`. `info` is the engine's line for that move, without
/// which only what the board shows can be said.
///
/// ```
/// # use lianzhu_arena::analysis::{Reason, explain};
/// # use lianzhu_rules::{Game, Rules};
/// let game = Game::from_text(Rules::GOMOKU, "h8 a1 i8 a3 j8").unwrap();
/// assert_eq!(explain(&game, "g8".parse().unwrap(), None), Reason::BlocksOpenThree);
/// ```
pub fn explain(game: &Game, next: Move, info: Option<&Info>) -> Reason {
    let outlook = info.and_then(Outlook::of_info);
    let quiet = match outlook.as_ref().and_then(|outlook| outlook.verdict) {
        Some(Verdict::Draw) => Reason::HoldsDraw,
        Some(Verdict::Loss) => Reason::DelaysLoss,
        _ => Reason::Positional,
    };
    let mut after = game.clone();
    let (Ok(()), Some(point)) = (after.play(next), next.point()) else { return quiet };
    let (board, side) = (game.board(), game.to_move());
    match after.ending() {
        Some(Ending::Line { .. }) => return Reason::CompletesLine,
        Some(Ending::Foul(_)) => return quiet,
        _ => {}
    }
    // In caro a four can also be spoiled from its far end.
    if after.board().winning_points(!side).len() < board.winning_points(!side).len() {
        return Reason::BlocksFour;
    }
    if let Some(win) = outlook.and_then(|outlook| Win::of(game, &outlook)) {
        return Reason::StartsWin(win);
    }
    if has_open_three(board, !side) && !has_open_three(after.board(), !side) {
        return Reason::BlocksOpenThree;
    }
    let prevented = board.threat(point, !side).filter(|&threat| threat >= Threat::DoubleThree);
    match (board.threat(point, side), prevented) {
        (Some(made), _) if Some(made) >= prevented => Reason::Makes(made),
        (_, Some(prevented)) => Reason::Prevents(prevented),
        _ => quiet,
    }
}

pub(super) fn has_open_three(board: &Board, side: Side) -> bool {
    board.empty_points().any(|point| board.threat(point, side) == Some(Threat::OpenFour))
}
