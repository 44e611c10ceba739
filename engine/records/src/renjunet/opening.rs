//! A game's `swap` and `alt` as the decisions of its opening rule. `swap` has a mark for each
//! chance, `R` if it was taken and `-` if not; `alt` has the fifth moves that were declined.

use lianzhu_rules::{Action, GameTree, Move, Offer, OpeningRule, Player, Point, Step, Turns};

/// Gives the tree its rule and decisions if they can be read and fit its stones, and says whether
/// it did.
pub(super) fn add_decisions(tree: &mut GameTree, rule: OpeningRule, swap: &str, alt: &str) -> bool {
    let Some(turns) = play_opening(tree, rule, swap, alt) else { return false };
    let opening = GameTree::from_turns(&turns);
    let path = tree.path(tree.main_end());
    for (node, ours) in opening.path(opening.main_end()).into_iter().zip(path) {
        tree.annotate(ours, opening.notes(node));
    }
    true
}

fn play_opening(tree: &GameTree, rule: OpeningRule, swap: &str, alt: &str) -> Option<Turns> {
    if rule == OpeningRule::None {
        return None;
    }
    let mut turns = Turns::under(tree.rules(), rule, Player::First).ok()?;
    let mut stones = tree.main_line().peekable();
    let mut marks = swap.chars().peekable();
    let words = alt.split([',', ' ', ';']).filter(|word| !["", "-"].contains(word));
    let mut declined: Vec<Point> = words.map(|word| word.parse().ok()).collect::<Option<_>>()?;
    while turns.in_opening() {
        let action = match turns.step() {
            Step::Stone(_) | Step::Choose | Step::Over => stones.next()?.into(),
            // No declined move may as well mean that none was recorded.
            Step::Declare(_) if declined.is_empty() => return None,
            Step::Declare(_) => Action::Declare(u8::try_from(declined.len() + 1).ok()?),
            Step::Offer(_) => offer(*stones.peek()?, &mut declined)?,
            Step::SwapOrOffer(_) if !declined.is_empty() => offer(*stones.peek()?, &mut declined)?,
            // How Swap2's third choice is marked is not known.
            Step::SwapOrMore if swap.len() > 1 => return None,
            Step::Swap | Step::SwapOrOffer(_) | Step::SwapOrMore => match marks.next()? {
                'R' | 'r' => Action::Swap,
                '-' => Action::Keep,
                _ => return None,
            },
        };
        turns.act(action).ok()?;
    }
    (declined.is_empty() && marks.all(|mark| mark == '-')).then_some(turns)
}

fn offer(kept: Move, declined: &mut Vec<Point>) -> Option<Action> {
    declined.insert(0, kept.point()?);
    Offer::new(&std::mem::take(declined)).map(Action::Offer)
}
