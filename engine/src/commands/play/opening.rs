//! What the terminal game says during an opening.

use lianzhu_rules::{Action, Area, NamedOpening, OpeningFault, OpeningRule, Player, Step, Turns};

use super::diagram::mark;
use super::opponent::HUMAN;
use super::words::{joined, tr};

/// What the player must do now, in one sentence.
pub fn instruction(turns: &Turns) -> String {
    let own = mark(turns.side_of(HUMAN));
    let other = mark(!turns.side_of(HUMAN));
    let game = turns.game();
    match turns.step() {
        Step::Stone(area) => tr!(
            "step-stone",
            number = (game.stone_count() + 1).to_string(),
            stone = mark(game.to_move()),
            area = place(turns, area),
            even = (turns.swap_may_follow() && area != Area::Inside(1)).to_string()
        ),
        Step::Swap => tr!("step-swap", own = own, other = other),
        Step::SwapOrMore => tr!("step-swap-or-more", own = own, other = other),
        Step::SwapOrOffer(count) => tr!("step-swap-or-offer", count = count),
        Step::Declare(most) => tr!("step-declare", most = most),
        Step::Offer(count) => tr!("step-offer", count = count),
        Step::Choose => tr!("step-choose", points = joined(turns.offers())),
        Step::Over => String::new(),
    }
}

/// An area in words, with the corners of its square.
fn place(turns: &Turns, area: Area) -> String {
    let size = turns.game().rules().size();
    let corners = |side| {
        let square = size.points().filter(|&point| Area::Inside(side).contains(size, point));
        let square: Vec<_> = square.collect();
        let ends = [square.iter().min(), square.iter().max()];
        ends.into_iter().flatten().map(ToString::to_string).collect::<Vec<_>>().join("-")
    };
    match area {
        Area::Anywhere => tr!("area-anywhere"),
        Area::Inside(1) => tr!("area-centre", point = size.centre().to_string()),
        Area::Inside(side) => tr!("area-inside", square = corners(side)),
        Area::Outside(side) => tr!("area-outside", square = corners(side)),
    }
}

/// What a player has just decided; `None` for a move.
pub fn decision(turns: &Turns, player: Player, action: Action) -> Option<String> {
    let who = if player == HUMAN { "you" } else { "engine" };
    let own = mark(turns.side_of(HUMAN));
    Some(match action {
        Action::Play(_) => return None,
        Action::Swap => tr!("decided-swap", who = who, own = own),
        Action::Keep => tr!("decided-keep", who = who, own = own),
        Action::More => tr!("decided-more", who = who),
        Action::Declare(count) => tr!("decided-declare", who = who, count = count),
        Action::Offer(offer) => tr!("decided-offer", who = who, points = joined(offer.points())),
    })
}

/// A decision as the player would type it.
pub fn typed(action: Action) -> String {
    match action {
        Action::Play(next) => next.to_string(),
        Action::Swap => tr!("word-swap"),
        Action::Keep => tr!("word-keep"),
        Action::More => tr!("word-more"),
        Action::Declare(count) => count.to_string(),
        Action::Offer(offer) => joined(offer.points()),
    }
}

/// The rule's name, and how it goes.
pub fn outline(rule: OpeningRule) -> String {
    tr!("rule-outline", rule = rule.to_string())
}

/// The opening's name, once its third stone is down.
pub fn name(turns: &Turns) -> Option<String> {
    let opening = NamedOpening::of(turns.game()).filter(|_| turns.game().moves().len() == 3)?;
    let code = opening.code();
    Some(tr!("named-opening", code = code, romaji = opening.romaji(), chinese = opening.chinese()))
}

/// Who holds which colour from now on.
pub fn colours(turns: &Turns) -> String {
    let own = turns.side_of(HUMAN);
    tr!("opening-over", own = mark(own), other = mark(!own))
}

/// Why the rule refuses what the player typed.
pub fn objection(turns: &Turns, fault: &OpeningFault) -> String {
    match *fault {
        OpeningFault::OutOfTurn(..) => format!("{} {}", tr!("not-now"), instruction(turns)),
        OpeningFault::Declared { most, .. } => tr!("declare-range", most = most),
        OpeningFault::Pass => tr!("no-pass-in-opening"),
        OpeningFault::Misplaced(point, area) => {
            tr!("misplaced", point = point.to_string(), area = place(turns, area))
        }
        OpeningFault::Offered { offered, due } => tr!("offer-count", offered = offered, due = due),
        OpeningFault::Repeated(point) => tr!("offer-repeated", point = point.to_string()),
        OpeningFault::Twins(one, other) => {
            tr!("offer-twins", one = one.to_string(), other = other.to_string())
        }
        OpeningFault::NotOffered(point) => {
            tr!("not-offered", point = point.to_string(), points = joined(turns.offers()))
        }
    }
}
