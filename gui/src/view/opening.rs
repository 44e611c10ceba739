//! An opening rule, step by step, for someone who has never heard of it.

use lianzhu_rules::{Action, Area, OpeningRule, Player, Point, Side, Step, Turns};

use super::{Mark, Scene, names, words};
use crate::i18n::tr;
use crate::model::{Model, Note, Refusal, Shared};

/// A button for a person who has to choose.
#[derive(Clone, Debug, PartialEq)]
pub struct ChoiceView {
    pub label: String,
    pub choice: OpeningChoice,
    pub suggested: bool,
    pub enabled: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OpeningChoice {
    Decide(Action),
    BeginOffer,
    Offer,
    /// Gives up the offer that was begun.
    Back,
}

fn letter(place: usize) -> String {
    char::from(b'A' + place as u8).to_string()
}

/// Shades the points where the next stone may go, and letters the fifth moves.
pub fn mark(scene: &mut Scene, turns: &Turns, marked: &[Point]) {
    let offers = match turns.step() {
        Step::Stone(Area::Anywhere) => return,
        Step::Stone(area) => {
            let size = scene.board.size();
            scene.allowed = size.points().filter(|&point| area.contains(size, point)).collect();
            return;
        }
        Step::Choose => turns.offers(),
        _ => marked,
    };
    for (place, &point) in offers.iter().enumerate() {
        scene.mark(point, Mark::Offer(letter(place)));
    }
}

/// What the person whose turn it is has to do.
pub fn task(model: &Model, turns: &Turns) -> String {
    let game = turns.game();
    let task = match (turns.step(), model.play.offers_wanted(turns)) {
        (_, Some(wanted)) => {
            tr!("task-offer", count = wanted, marked = model.play.marked_offers().len())
        }
        (Step::Stone(area), _) => {
            let stone = tr!("stone-of", side = side_key(game.to_move()));
            let number = game.moves().len() + 1;
            match area {
                Area::Anywhere => tr!("task-anywhere", stone = stone, number = number),
                Area::Inside(1) => tr!("task-centre", stone = stone, number = number),
                Area::Inside(side) => {
                    tr!("task-inside", stone = stone, number = number, side = side)
                }
                Area::Outside(side) => {
                    tr!("task-outside", stone = stone, number = number, side = side)
                }
            }
        }
        (Step::SwapOrMore, _) => tr!("task-swap-or-more"),
        (Step::SwapOrOffer(count), _) => tr!("task-swap-or-offer", count = count),
        (Step::Declare(_), _) => tr!("task-declare"),
        (Step::Choose, _) => tr!("task-choose"),
        _ => tr!("task-swap"),
    };
    match model.shared.settings.game.people() {
        1 => tr!("your-task", task = task),
        _ => tr!("task-of", name = names::player(&model.shared, turns.to_act()), task = task),
    }
}

fn side_key(side: Side) -> &'static str {
    if side == Side::Black { "black" } else { "white" }
}

/// What is at stake in the step, or the answer to the person's last click.
pub fn help(model: &Model, turns: &Turns) -> String {
    match model.play.pending.note {
        Some(Note::Refused(refusal)) => return refused(refusal, model.play.marked_offers()),
        Some(Note::Advice(action)) => return advice(action, turns),
        Some(Note::HintAwaited) => return tr!("hint-awaited"),
        _ => {}
    }
    let next = words::side(turns.game().rules(), turns.game().to_move());
    match turns.step() {
        _ if model.play.offers_wanted(turns).is_some() => tr!("help-offer"),
        Step::Stone(_) if turns.swap_may_follow() => tr!("help-keep-even"),
        Step::Stone(_) if turns.game().moves().len() == 3 => tr!("help-before-offer"),
        Step::Stone(_) => words::opening_rule_summary(turns.opening_rule()),
        Step::SwapOrMore => tr!("help-swap-or-more"),
        Step::SwapOrOffer(_) => tr!("help-swap-or-offer"),
        Step::Declare(_) => tr!("help-declare"),
        Step::Choose => tr!("help-choose"),
        _ => tr!("help-swap", side = next),
    }
}

fn refused(refusal: Refusal, marked: &[Point]) -> String {
    match refusal {
        Refusal::OutsideArea(point) => tr!("refused-area", point = point.to_string()),
        Refusal::NotOffered(point) => tr!("refused-not-offered", point = point.to_string()),
        Refusal::Twin(point, place) => {
            let twin = format!("{} ({})", letter(place), marked[place]);
            tr!("refused-twin", point = point.to_string(), twin = twin)
        }
        Refusal::EnoughOffers => tr!("refused-enough"),
        Refusal::ChoiceFirst => tr!("refused-choice-first"),
    }
}

fn advice(action: Action, turns: &Turns) -> String {
    match action {
        Action::Play(next) => tr!("advice-stone", point = words::turn(next)),
        Action::Offer(_) => tr!("advice-offer"),
        decision => tr!("advice-choice", choice = label(decision, turns)),
    }
}

fn label(decision: Action, turns: &Turns) -> String {
    let held = turns.side_of(turns.to_act());
    let side = |side| words::side(turns.game().rules(), side);
    match decision {
        Action::Keep => tr!("stay-side", side = side(held)),
        Action::Swap => tr!("take-side", side = side(!held)),
        Action::Declare(count) => count.to_string(),
        _ => tr!("add-two-stones"),
    }
}

pub fn choices(model: &Model, turns: &Turns) -> Vec<ChoiceView> {
    let button = |label, choice| ChoiceView { label, choice, suggested: false, enabled: true };
    if let Some(wanted) = model.play.offers_wanted(turns) {
        let enabled = model.play.marked_offers().len() == wanted;
        let offer = button(tr!("offer-these"), OpeningChoice::Offer);
        let mut buttons = vec![ChoiceView { suggested: true, enabled, ..offer }];
        if matches!(turns.step(), Step::SwapOrOffer(_)) {
            buttons.push(button(tr!("go-back-to-choice"), OpeningChoice::Back));
        }
        return buttons;
    }
    let decisions = match turns.step() {
        Step::Swap | Step::SwapOrOffer(_) => vec![Action::Keep, Action::Swap],
        Step::SwapOrMore => vec![Action::Keep, Action::Swap, Action::More],
        Step::Declare(most) => (1..=most).map(Action::Declare).collect(),
        _ => Vec::new(),
    };
    let decide = |decision| ChoiceView {
        suggested: model.play.pending.note == Some(Note::Advice(decision)),
        ..button(label(decision, turns), OpeningChoice::Decide(decision))
    };
    let mut buttons: Vec<_> = decisions.into_iter().map(decide).collect();
    if let Step::SwapOrOffer(count) = turns.step() {
        buttons.push(button(tr!("offer-moves", count = count), OpeningChoice::BeginOffer));
    }
    buttons
}

/// What the player who acted last has decided since the other's turn.
pub fn news(shared: &Shared, turns: &Turns) -> Option<String> {
    let &(other, _) = turns.history().last()?;
    if shared.settings.game.people() == 1 && other == turns.to_act() {
        return None;
    }
    let since = turns.history().iter().rev().take_while(|(player, _)| *player == other);
    let name = names::short(shared, other);
    let side = words::side(turns.game().rules(), turns.side_of(other));
    let told = |&(_, action): &(Player, Action)| {
        let (name, side) = (name.as_str(), side.as_str());
        match action {
            Action::Play(_) => None,
            Action::Keep => Some(tr!("news-keep", name = name, side = side)),
            Action::Swap => Some(tr!("news-swap", name = name, side = side)),
            Action::More => Some(tr!("news-more", name = name)),
            Action::Declare(count) => Some(tr!("news-declare", name = name, count = count)),
            Action::Offer(offer) => {
                Some(tr!("news-offer", name = name, count = offer.points().len()))
            }
        }
    };
    let mut news: Vec<_> = since.filter_map(told).collect();
    news.reverse();
    (!news.is_empty()).then(|| news.join(" "))
}

/// Says so if our engine plays the opening for one of the players.
pub fn deputy(shared: &Shared, rule: OpeningRule) -> Option<String> {
    let mut bots = shared.settings.game.bots();
    let bot = bots.find(|bot| shared.engines.declined.contains(&bot.engine))?;
    Some(tr!("deputy", name = shared.engine_name(bot.engine), rule = words::opening_rule(rule)))
}

/// A decision as a list of moves has it.
pub fn decision(action: Action) -> String {
    match action {
        Action::Play(next) => words::turn(next),
        Action::Keep => tr!("decided-keep"),
        Action::Swap => tr!("decided-swap"),
        Action::More => tr!("decided-more"),
        Action::Declare(count) => tr!("decided-declare", count = count),
        Action::Offer(offer) => tr!("decided-offer", count = offer.points().len()),
    }
}
