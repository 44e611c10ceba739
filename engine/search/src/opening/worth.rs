//! What a step of an opening is worth: minimax over the words that are left.

use lianzhu_rules::{Action, Game, Point, Side, Step, Turns};

use super::analyst::{Analyst, BOOK_ONLY};
use super::candidates::idlest;
use crate::value::Value;

/// A value this near 0 gives neither colour more than 55%.
pub const EVEN: Value = 40;
/// What three stones that look even are thought to favour the opener, who has studied them. Below
/// this, neither colour is worth as much as two more stones.
const PREPARATION: Value = 15;
/// With no more points left than this, values are all or nothing, and every stone is tried.
const FEW_POINTS: usize = 12;

/// How a line of the opening ends.
#[derive(Clone, Copy, Debug, Default)]
pub struct Worth {
    /// For the person to act, whichever colour they end with.
    pub to_actor: Value,
    /// For the black stones.
    pub to_black: Value,
}

impl Worth {
    /// For a person who holds the side to move, and to whom the position has this value.
    pub fn of_mover(game: &Game, value: Value) -> Worth {
        let to_black = if game.to_move() == Side::Black { value } else { -value };
        Worth { to_actor: value, to_black }
    }

    pub fn to_side(self, side: Side) -> Value {
        if side == Side::Black { self.to_black } else { -self.to_black }
    }

    /// The same line for the other person, or with the colours exchanged.
    pub fn swapped(self) -> Worth {
        Worth { to_actor: -self.to_actor, ..self }
    }

    /// For one who may take either colour.
    pub fn with_choice(self) -> Worth {
        Worth { to_actor: self.to_actor.abs(), ..self }
    }

    /// For one who leaves the position that the other has prepared.
    pub fn with_more_stones(self) -> Worth {
        Worth { to_actor: PREPARATION, ..self }
    }

    /// For one who must leave the choice of colour to the other.
    pub fn without_choice(self) -> Worth {
        self.with_choice().swapped()
    }
}

fn best(options: impl IntoIterator<Item = Worth>) -> Option<Worth> {
    options.into_iter().max_by_key(|worth| worth.to_actor)
}

/// These give each position `nodes` of search. They have no answer only where that is
/// [`BOOK_ONLY`] and the book has none, or where the word is not allowed.
impl Analyst<'_, '_> {
    /// The worth of a word to the person who says it.
    pub fn after(&mut self, turns: &Turns, action: Action, nodes: u64) -> Option<Worth> {
        let mut next = turns.clone();
        next.act(action).ok()?;
        let worth = self.worth(&next, nodes)?;
        Some(if next.to_act() == turns.to_act() { worth } else { worth.swapped() })
    }

    fn worth(&mut self, turns: &Turns, nodes: u64) -> Option<Worth> {
        let game = turns.game();
        match turns.step() {
            Step::Over => {
                let worth = Worth::of_mover(game, self.value(game, nodes)?);
                Some(Worth { to_actor: worth.to_side(turns.side_of(turns.to_act())), ..worth })
            }
            Step::Swap | Step::SwapOrMore => {
                self.after(turns, Action::Keep, nodes).map(Worth::with_choice)
            }
            Step::SwapOrOffer(count) => {
                let chosen = self.after(turns, Action::Keep, nodes)?.with_choice();
                best([chosen, self.offer(game, count, nodes)?])
            }
            Step::Declare(most) => {
                let counts = (1..=most).rev();
                best(counts.filter_map(|count| self.after(turns, Action::Declare(count), nodes)))
            }
            Step::Offer(count) => self.offer(game, count, nodes),
            Step::Stone(_) if turns.decision_may_follow() => {
                self.book_stone(turns).or_else(|| self.unknown_stone(turns, nodes))
            }
            Step::Stone(_) | Step::Choose => Some(Worth::of_mover(game, self.value(game, nodes)?)),
        }
    }

    /// White will keep the worst of the fifth moves.
    fn offer(&mut self, game: &Game, count: u8, nodes: u64) -> Option<Worth> {
        let &(_, worst) = self.fifths(game, count.into(), nodes)?.last()?;
        Some(Worth::of_mover(game, worst))
    }

    fn book_stone(&mut self, turns: &Turns) -> Option<Worth> {
        let stones = self.book.continuations(turns.game(), &mut self.job.rng());
        best(stones.into_iter().filter_map(|stone| self.after(turns, stone.into(), BOOK_ONLY)))
    }

    /// A guess for a stone that is yet to be chosen, where trying them all would cost too much.
    fn unknown_stone(&mut self, turns: &Turns, nodes: u64) -> Option<Worth> {
        let game = turns.game();
        if !turns.swap_may_follow() {
            return Some(Worth::of_mover(game, self.value(game, nodes)?));
        }
        let allowed = turns.allowed_points();
        if game.legal_points().len() <= FEW_POINTS {
            return best(
                allowed.iter().filter_map(|&stone| self.after(turns, stone.into(), nodes)),
            );
        }
        let mut next = turns.clone();
        next.act((*allowed.first()?).into()).ok()?;
        match next.step() {
            // Two stones can even out anything that the first of an opening have done.
            Step::Stone(_) => (nodes != BOOK_ONLY).then(Worth::default),
            _ => self.most_even(game, &allowed, nodes),
        }
    }

    /// How even one more stone can leave a position. Every value between those of the mover's best
    /// and idlest stones is taken to be within reach.
    pub fn most_even(&mut self, game: &Game, allowed: &[Point], nodes: u64) -> Option<Worth> {
        let most = self.value(game, nodes)?;
        let mut nearest = most.min(0);
        if most > 0
            && let Some(idle) = idlest(game, allowed)
        {
            let mut idled = game.clone();
            idled.play(idle.into()).ok()?;
            nearest = (-self.value(&idled, nodes)?).clamp(0, most);
        }
        Some(Worth::of_mover(game, nearest).without_choice())
    }
}
