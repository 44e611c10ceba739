//! Why a move is good or bad, in a player's words.

use lianzhu_arena::analysis::{Cause, Mistake, Outlook, Reason, Review, Win, WinKind};
use lianzhu_rules::{Game, Move, Rules, Threat, Verdict};

use super::words;
use crate::i18n::tr;

/// Fours and threes have those names only where five wins.
pub fn threat(threat: Threat, rules: Rules) -> String {
    match (threat, rules.k() == 5) {
        (Threat::OpenThree, true) => tr!("open-three"),
        (Threat::Four, true) => tr!("four"),
        (Threat::DoubleThree, true) => tr!("double-three"),
        (Threat::FourThree, true) => tr!("four-three"),
        (Threat::DoubleFour, true) => tr!("double-four"),
        (Threat::OpenFour, true) => tr!("open-four"),
        (Threat::Five, _) => tr!("winning-line"),
        (Threat::OpenThree, false) => tr!("open-line"),
        (Threat::Four, false) => tr!("threat-to-win"),
        (_, false) => tr!("double-threat"),
    }
}

fn win(win: Win, rules: Rules) -> String {
    let how = match win.kind {
        WinKind::AtOnce => return tr!("win-at-once"),
        WinKind::Fours if rules.k() == 5 => tr!("win-by-fours"),
        WinKind::Fours | WinKind::Threats => tr!("win-by-threats"),
        WinKind::Other => tr!("forced-win"),
    };
    win.moves.map_or(how.clone(), |moves| tr!("win-within", win = how, moves = moves))
}

pub fn hint(game: &Game, best: Move, reason: Reason) -> String {
    let rules = game.rules();
    let reason = match reason {
        Reason::CompletesLine => tr!("completes-line"),
        Reason::BlocksFour => tr!("blocks", threat = threat(Threat::Four, rules)),
        Reason::BlocksOpenThree => tr!("blocks", threat = threat(Threat::OpenThree, rules)),
        Reason::StartsWin(forced) => tr!("starts-win", win = win(forced, rules)),
        Reason::Makes(made) => tr!("makes", threat = threat(made, rules)),
        Reason::Prevents(prevented) => tr!("prevents", threat = threat(prevented, rules)),
        Reason::HoldsDraw => tr!("holds-draw"),
        Reason::DelaysLoss => tr!("delays-loss"),
        Reason::Positional => tr!("positional"),
    };
    tr!("hint-is", point = words::turn(best), reason = reason)
}

pub fn cause(cause: Cause, rules: Rules) -> String {
    match cause {
        Cause::Foul(foul) => tr!("is-foul", foul = words::foul_name(foul)),
        Cause::MissesWin(missed) => tr!("misses", what = win(missed, rules)),
        Cause::Misses(missed) => tr!("misses", what = threat(missed, rules)),
        Cause::IgnoresOpenThree(_) => tr!("ignores", threat = threat(Threat::OpenThree, rules)),
        Cause::AllowsWin(allowed) => tr!("allows", what = win(allowed, rules)),
        Cause::Allows(allowed) => tr!("allows", what = threat(allowed, rules)),
        Cause::Positional => tr!("weakens"),
    }
}

fn outlook(outlook: &Outlook) -> String {
    match outlook.verdict {
        Some(Verdict::Win) => tr!("won"),
        Some(Verdict::Draw) => tr!("drawn"),
        Some(Verdict::Loss) => tr!("lost"),
        None => words::percent(outlook.win_rate),
    }
}

/// The better move, and how the outlook changed.
pub fn change(mistake: &Mistake) -> String {
    let (before, after) = (outlook(&mistake.before), outlook(&mistake.after));
    tr!("better-was", better = words::turn(mistake.better), before = before, after = after)
}

/// A mistake as a comment in the game's record.
pub fn comment(review: &Review, mistake: &Mistake) -> String {
    format!("{}\n{}", cause(mistake.cause, review.game.rules()), change(mistake))
}
