//! What counts as a mistake, and what was wrong with it.

use lianzhu_rules::{Ending, Foul, Game, Move, Side, Threat, Verdict};

use crate::analysis::reason::has_open_three;
use crate::analysis::{Outlook, Win, WinKind};

/// The loss of expected result that makes a mistake, and the loss that makes a blunder.
pub(super) const MISTAKE: f64 = 0.2;
const BLUNDER: f64 = 0.4;
/// A missed win this short is worth showing, even to a player who went on to win.
const SHORT_WIN: u32 = 5;
/// Between people, a loss that takes the winner this many exact moves is still a game.
const DISTANT_LOSS: u32 = 5;

/// A move that was clearly worse than another.
#[derive(Clone, Debug, PartialEq)]
pub struct Mistake {
    /// Its place among the game's moves, from 0: how many to replay in order to retry it.
    pub index: usize,
    /// Who played it.
    pub side: Side,
    /// The move.
    pub played: Move,
    /// The engine's choice.
    pub better: Move,
    /// How that side stood with the better move, and the line that starts with it.
    pub before: Outlook,
    /// How that side stood with the move played, and the line that starts with it.
    pub after: Outlook,
    /// What was wrong with it.
    pub cause: Cause,
}

/// What was wrong with a move. Threats have their five-in-a-row names, as in [`Threat`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// It is forbidden.
    Foul(Foul),
    /// It passes up this win.
    MissesWin(Win),
    /// It leaves an open three unanswered, which gives the opponent this win.
    IgnoresOpenThree(Win),
    /// It gives the opponent this win. One [`WinKind::AtOnce`] is a four left unblocked.
    AllowsWin(Win),
    /// It lets the opponent make this double threat.
    Allows(Threat),
    /// It passes up this double threat.
    Misses(Threat),
    /// Nothing tactical: the position just gets worse.
    Positional,
}

impl Mistake {
    /// The mistake in playing `played`, if it is one. `reply` is how the opponent then stands.
    pub(super) fn find(
        game: &Game,
        played: Move,
        before: &Outlook,
        reply: &Outlook,
    ) -> Option<Mistake> {
        let better = *before.line.first().filter(|&&better| better != played)?;
        let after = reply.before(played);
        let missed_win = before.is(Verdict::Win)
            && match before.distance {
                Some(1) => after.distance != Some(1) || !after.is(Verdict::Win),
                distance => {
                    distance.is_some_and(|moves| moves <= SHORT_WIN) && !after.is(Verdict::Win)
                }
            };
        if !(missed_win || loses(before, &after) || before.win_rate - after.win_rate >= MISTAKE) {
            return None;
        }
        let mut next = game.clone();
        next.play(played).ok()?;
        let (index, side, cause) =
            (game.moves().len(), game.to_move(), cause(game, &next, before, reply));
        Some(Mistake { index, side, played, better, before: before.clone(), after, cause })
    }

    /// Whether it turns a position that was not lost into one that is, or a distant loss into one
    /// on the next move.
    pub fn loses(&self) -> bool {
        loses(&self.before, &self.after)
    }

    /// Whether it loses, or costs twice what any mistake does.
    pub fn is_blunder(&self) -> bool {
        self.loses() || self.before.win_rate - self.after.win_rate >= BLUNDER
    }
}

fn loses(before: &Outlook, after: &Outlook) -> bool {
    let far_off = before.distance.is_some_and(|moves| moves >= DISTANT_LOSS);
    let at_once = after.distance.is_some_and(|moves| moves <= 1);
    after.is(Verdict::Loss) && (!before.is(Verdict::Loss) || (far_off && at_once))
}

fn cause(game: &Game, next: &Game, before: &Outlook, reply: &Outlook) -> Cause {
    if let Some(&Ending::Foul(foul)) = next.ending() {
        return Cause::Foul(foul);
    }
    let double_threat = |game: &Game, outlook: &Outlook| {
        let point = outlook.line.first().filter(|&&first| game.check(first).is_ok())?.point()?;
        game.board().threat(point, game.to_move()).filter(|&threat| threat >= Threat::DoubleThree)
    };
    let ignores_three =
        || [game, next].iter().all(|game| has_open_three(game.board(), next.to_move()));
    match (Win::of(game, before), Win::of(next, reply)) {
        (Some(missed), allowed) if allowed.is_none() || missed.kind == WinKind::AtOnce => {
            Cause::MissesWin(missed)
        }
        (_, Some(win)) if win.moves == Some(2) && ignores_three() => Cause::IgnoresOpenThree(win),
        (_, Some(win)) => Cause::AllowsWin(win),
        _ => (double_threat(next, reply).map(Cause::Allows))
            .or_else(|| double_threat(game, before).map(Cause::Misses))
            .unwrap_or(Cause::Positional),
    }
}
