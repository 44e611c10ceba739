//! A game between two players: who holds which colour, who acts next, and what they may do.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, RngExt};

use crate::opening::Stage;
use crate::{
    Action, Area, Game, IllegalMove, Misfit, Move, Offer, OpeningFault, OpeningRule, Player, Point,
    Role, Rules, Side, Step, distinct_offers, twins,
};

/// All that an action can change, apart from the stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct State {
    black: Player,
    /// What is left of the opening.
    stages: &'static [Stage],
    /// Who placed the last stone.
    placer: Player,
    declared: Option<u8>,
    offer: Option<Offer>,
}

/// A game, and what each player has done in it. Callers ask who acts: they never count turns.
///
/// ```
/// # use lianzhu_rules::{OpeningRule, Player, Rules, Side, Step, Turns};
/// let mut turns = Turns::under(Rules::STANDARD, OpeningRule::Swap2, Player::First).unwrap();
/// turns.act_words("h8 h9 j10").unwrap();
/// assert_eq!((turns.to_act(), turns.step()), (Player::Second, Step::SwapOrMore));
/// turns.act_words("swap").unwrap();
/// assert_eq!(turns.side_of(Player::First), Side::White);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turns {
    game: Game,
    rule: OpeningRule,
    opener: Player,
    state: State,
    history: Vec<(Player, Action)>,
    /// The state before each action of the history.
    earlier: Vec<State>,
}

impl Turns {
    /// Goes on from `game`, whose moves so far are nobody's, with no opening rule.
    pub fn new(game: Game, black: Player) -> Turns {
        let state = State { black, stages: &[], placer: black, declared: None, offer: None };
        let rule = OpeningRule::None;
        Turns { game, rule, opener: black, state, history: Vec::new(), earlier: Vec::new() }
    }

    /// An empty board under an opening rule. The opener holds Black until a swap.
    pub fn under(rules: Rules, rule: OpeningRule, opener: Player) -> Result<Turns, Misfit> {
        rule.fits(rules)?;
        let mut turns = Turns::new(Game::new(rules), opener);
        turns.rule = rule;
        turns.state.stages = rule.stages();
        Ok(turns)
    }

    /// The stones and their moves.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The rule that the game opens under.
    pub fn opening_rule(&self) -> OpeningRule {
        self.rule
    }

    /// What the players have done, in order.
    pub fn history(&self) -> &[(Player, Action)] {
        &self.history
    }

    /// The colour that a player holds.
    pub fn side_of(&self, player: Player) -> Side {
        if player == self.state.black { Side::Black } else { Side::White }
    }

    /// The player who holds a colour.
    pub fn player_of(&self, side: Side) -> Player {
        if side == Side::Black { self.state.black } else { !self.state.black }
    }

    /// Whether a player acted first.
    pub fn role_of(&self, player: Player) -> Role {
        if player == self.opener { Role::Opener } else { Role::Responder }
    }

    /// The player in a role.
    pub fn player_in(&self, role: Role) -> Player {
        if role == Role::Opener { self.opener } else { !self.opener }
    }

    /// Whether the opening rule still has a say in the next action.
    pub fn in_opening(&self) -> bool {
        !self.state.stages.is_empty() && !self.game.is_over()
    }

    /// Whether a chance to swap may yet come, or is here.
    pub fn swap_may_follow(&self) -> bool {
        let is_swap = |stage: &Stage| {
            matches!(stage, Stage::Swap | Stage::SwapOrMore(_) | Stage::SwapOrOffer(_))
        };
        self.in_opening() && self.state.stages.iter().any(is_swap)
    }

    /// Whether more than stones is left of the opening.
    pub fn decision_may_follow(&self) -> bool {
        let is_stone = |stage: &Stage| matches!(stage, Stage::Stone(_) | Stage::StoneBy(..));
        self.in_opening() && !self.state.stages.iter().all(is_stone)
    }

    /// The number of fifth moves, once it is declared.
    pub fn declared(&self) -> Option<u8> {
        self.state.declared
    }

    /// The fifth moves, once they are offered. They stay after one is chosen.
    pub fn offers(&self) -> &[Point] {
        self.state.offer.as_ref().map_or(&[], Offer::points)
    }

    /// Whose turn it is, or would be if the game were not over.
    pub fn to_act(&self) -> Player {
        match self.stage() {
            Stage::Stone(_) | Stage::Offer(_) => self.player_of(self.game.to_move()),
            Stage::StoneBy(role, _) => self.player_in(role),
            Stage::Swap | Stage::SwapOrMore(_) | Stage::SwapOrOffer(_) => !self.state.placer,
            Stage::Declare(_) => self.state.placer,
            Stage::Choose => self.player_of(Side::White),
        }
    }

    /// What that player may do.
    pub fn step(&self) -> Step {
        match self.stage() {
            _ if self.game.is_over() => Step::Over,
            Stage::Stone(area) | Stage::StoneBy(_, area) => Step::Stone(area),
            Stage::Swap => Step::Swap,
            Stage::SwapOrMore(_) => Step::SwapOrMore,
            Stage::SwapOrOffer(count) => Step::SwapOrOffer(count),
            Stage::Declare(most) => Step::Declare(most),
            Stage::Offer(count) => {
                Step::Offer(count.or(self.state.declared).expect("a declaration comes first"))
            }
            Stage::Choose => Step::Choose,
        }
    }

    /// The points that can be played now, fouls included, in reading order.
    pub fn allowed_points(&self) -> Vec<Point> {
        let mut points = self.game.legal_points();
        points.retain(|&point| self.check(point.into()).is_ok());
        points
    }

    /// Why an action is not allowed now, if it is not.
    pub fn check(&self, action: Action) -> Result<(), IllegalMove> {
        let broken = |fault| IllegalMove::Opening(self.rule, fault);
        match (self.step(), action) {
            (_, Action::Play(Move::Pass)) if self.in_opening() => Err(broken(OpeningFault::Pass)),
            (Step::Stone(area), Action::Play(next)) => {
                self.game.check(next)?;
                let size = self.game.rules().size();
                match next.point().filter(|&point| !area.contains(size, point)) {
                    Some(point) => Err(broken(OpeningFault::Misplaced(point, area))),
                    None => Ok(()),
                }
            }
            (Step::Over, Action::Play(next)) => self.game.check(next),
            (Step::Choose, Action::Play(Move::Place(point))) if self.offers().contains(&point) => {
                Ok(())
            }
            (Step::Choose, Action::Play(Move::Place(point))) => {
                Err(broken(OpeningFault::NotOffered(point)))
            }
            (Step::Swap | Step::SwapOrMore | Step::SwapOrOffer(_), Action::Swap | Action::Keep)
            | (Step::SwapOrMore, Action::More) => Ok(()),
            (Step::Declare(most), Action::Declare(declared)) if (1..=most).contains(&declared) => {
                Ok(())
            }
            (Step::Declare(most), Action::Declare(declared)) => {
                Err(broken(OpeningFault::Declared { declared, most }))
            }
            (Step::Offer(due) | Step::SwapOrOffer(due), Action::Offer(offer)) => {
                let points = offer.points();
                let offered = points.len() as u8;
                if offered != due {
                    return Err(broken(OpeningFault::Offered { offered, due }));
                }
                (0..points.len()).try_for_each(|at| self.check_offer(&points[..at], points[at]))
            }
            _ if self.rule == OpeningRule::None => Err(IllegalMove::NoOpeningRule(action)),
            (step, _) => Err(broken(OpeningFault::OutOfTurn(action, step))),
        }
    }

    /// Why a fifth move cannot be offered beside those picked so far, if it cannot.
    pub fn check_offer(&self, picked: &[Point], point: Point) -> Result<(), IllegalMove> {
        self.game.check(point.into())?;
        let fault = match picked.iter().find(|&&other| twins(&self.game, other, point)) {
            Some(&other) if other == point => OpeningFault::Repeated(point),
            Some(&other) => OpeningFault::Twins(other, point),
            None => return Ok(()),
        };
        Err(IllegalMove::Opening(self.rule, fault))
    }

    /// Takes a turn, or changes nothing and says why not.
    pub fn act(&mut self, action: Action) -> Result<(), IllegalMove> {
        self.check(action)?;
        let player = self.to_act();
        let mut state = self.state;
        state.stages = match (self.stage(), action) {
            (Stage::SwapOrMore(stages), Action::More) => stages,
            (Stage::SwapOrOffer(_), Action::Offer(_)) => &[Stage::Choose],
            _ => state.stages.get(1..).unwrap_or_default(),
        };
        match action {
            Action::Play(next) => {
                self.game.play(next)?;
                state.placer = player;
            }
            Action::Swap => state.black = !state.black,
            Action::Keep | Action::More => {}
            Action::Declare(count) => state.declared = Some(count),
            Action::Offer(offer) => state.offer = Some(offer),
        }
        self.earlier.push(std::mem::replace(&mut self.state, state));
        self.history.push((player, action));
        Ok(())
    }

    /// Takes a turn for each word, as in `h8 h9 j10 swap`, and stops at the first that is refused.
    pub fn act_words(&mut self, words: &str) -> Result<(), IllegalMove> {
        words.split_whitespace().try_for_each(|word| self.act(word.parse()?))
    }

    /// Takes back the last action, and returns it.
    pub fn undo(&mut self) -> Option<(Player, Action)> {
        self.state = self.earlier.pop()?;
        let (player, action) = self.history.pop()?;
        if let Action::Play(_) = action {
            self.game.undo();
        }
        Some((player, action))
    }

    /// Any allowed action but a pass, each kind as likely as another; `None` once the game is over.
    pub fn random_action(&self, rng: &mut impl Rng) -> Option<Action> {
        let mut offer = |count: u8| {
            let mut points = self.game.legal_points();
            points.shuffle(rng);
            Offer::new(distinct_offers(&self.game, points).get(..count.into())?).map(Action::Offer)
        };
        let choices = match self.step() {
            Step::Stone(_) | Step::Choose | Step::Over => {
                self.allowed_points().into_iter().map(Action::from).collect()
            }
            Step::Swap => vec![Action::Swap, Action::Keep],
            Step::SwapOrMore => vec![Action::Swap, Action::Keep, Action::More],
            Step::SwapOrOffer(count) => vec![Action::Swap, Action::Keep, offer(count)?],
            Step::Offer(count) => vec![offer(count)?],
            Step::Declare(most) => vec![Action::Declare(rng.random_range(1..=most))],
        };
        choices.choose(rng).copied()
    }

    fn stage(&self) -> Stage {
        self.state.stages.first().copied().unwrap_or(Stage::Stone(Area::Anywhere))
    }
}
