//! An opening rule and its decisions, in a tree.
//!
//! Nodes hold stones alone, so that any program can read a record. The rule is a property of the
//! root, and decisions are a property of the node at which they were taken.

use std::iter::once;

use super::{GameTree, NodeId};
use crate::{Action, Game, IllegalMove, Misfit, OpeningRule, Player, Turns, UnknownOpeningRule};

/// Under every rule, the opening is over with the stone of this number.
const LONGEST: usize = 6;

/// Why a record's opening rule or decisions do not fit its stones.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OpeningError {
    /// There is no rule of that name.
    #[error(transparent)]
    Unknown(#[from] UnknownOpeningRule),
    /// The rule is for another game.
    #[error(transparent)]
    Misfit(#[from] Misfit),
    /// The game does not start from the empty board.
    #[error("opening rule {0} starts from the empty board")]
    SetUp(OpeningRule),
    /// A stone or a decision breaks the rule.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
}

impl GameTree {
    /// The root's property that names the opening rule: `OR[swap2]`.
    pub const OPENING_RULE: &str = "OR";
    /// The property that holds decisions: `OD[declare:2][swap][offer:g9,j9]`.
    pub const DECISIONS: &str = "OD";

    /// A game with its opening rule and decisions.
    ///
    /// ```
    /// # use lianzhu_rules::{GameTree, OpeningRule, Player, Rules, Turns};
    /// let mut turns = Turns::under(Rules::RENJU, OpeningRule::Rif, Player::First).unwrap();
    /// turns.act_words("h8 h9 j10 keep i9 offer:g9,j9 g9").unwrap();
    /// let tree = GameTree::from_turns(&turns);
    /// assert_eq!(tree.turns_at(tree.main_end(), Player::First), Ok(turns));
    /// ```
    pub fn from_turns(turns: &Turns) -> GameTree {
        let mut tree = GameTree::from_game(turns.game());
        tree.set_opening_rule(turns.opening_rule());
        let mut node = tree.main_end();
        let mut decisions = Vec::new();
        for &(_, action) in turns.history().iter().rev() {
            if action.played().is_none() {
                decisions.insert(0, action);
                continue;
            }
            tree.set_decisions(node, &std::mem::take(&mut decisions));
            node = tree.parent(node).unwrap_or(NodeId::ROOT);
        }
        tree
    }

    /// The rule that the root names, if it is known and fits the game from its empty board.
    pub fn opening_rule(&self) -> OpeningRule {
        let named = self.notes(NodeId::ROOT).get(GameTree::OPENING_RULE);
        let rule: OpeningRule = named.and_then(|name| name.trim().parse().ok()).unwrap_or_default();
        let fits = rule.fits(self.rules()).is_ok() && *self.start() == Game::new(self.rules());
        if fits { rule } else { OpeningRule::None }
    }

    /// Names the opening rule in the root.
    pub fn set_opening_rule(&mut self, rule: OpeningRule) {
        let names = (rule != OpeningRule::None).then(|| rule.to_string());
        self.replace(NodeId::ROOT, GameTree::OPENING_RULE, names.into_iter().collect());
    }

    /// The decisions taken at a node: after its stone, and before the next.
    pub fn decisions(&self, node: NodeId) -> Result<Vec<Action>, IllegalMove> {
        let words = self.notes(node).values(GameTree::DECISIONS);
        let decision = |word: &str| match word.trim().parse()? {
            Action::Play(next) => Err(IllegalMove::NotDecision(next)),
            decision => Ok(decision),
        };
        words.map(decision).collect()
    }

    /// Gives a node these decisions, in place of those that it had.
    pub fn set_decisions(&mut self, node: NodeId, decisions: &[Action]) {
        self.replace(node, GameTree::DECISIONS, decisions.iter().map(Action::to_string).collect());
    }

    /// The game at a node, after that node's decisions; an error if the line breaks the rule.
    pub fn turns_at(&self, node: NodeId, opener: Player) -> Result<Turns, IllegalMove> {
        let rule = self.opening_rule();
        let mut turns = match Turns::under(self.rules(), rule, opener) {
            Ok(turns) if rule != OpeningRule::None => turns,
            _ => Turns::new(self.start().clone(), opener),
        };
        for step in self.path(node) {
            self.move_at(step).into_iter().try_for_each(|next| turns.act(next.into()))?;
            if rule != OpeningRule::None {
                self.decisions(step)?.into_iter().try_for_each(|decision| turns.act(decision))?;
            }
        }
        Ok(turns)
    }

    /// Why some line does not keep to the opening rule that the root names, if it does not.
    ///
    /// ```
    /// # use lianzhu_rules::{Game, GameTree, OpeningRule, Rules};
    /// let mut tree = GameTree::from_game(&Game::from_text(Rules::GOMOKU, "h8 i9 i7").unwrap());
    /// tree.set_opening_rule(OpeningRule::Pro);
    /// assert!(tree.check_opening().unwrap_err().to_string().contains("i7"));
    /// ```
    pub fn check_opening(&self) -> Result<(), OpeningError> {
        if let Some(name) = self.notes(NodeId::ROOT).get(GameTree::OPENING_RULE) {
            let rule: OpeningRule = name.trim().parse()?;
            rule.fits(self.rules())?;
            if rule != self.opening_rule() {
                return Err(OpeningError::SetUp(rule));
            }
        }
        let has_rule = self.opening_rule() != OpeningRule::None;
        for (node, number) in once((NodeId::ROOT, 0)).chain(self.moves().map(|it| (it.0, it.2))) {
            let decision = self.decisions(node)?.first().copied();
            if let Some(decision) = decision.filter(|_| !has_rule) {
                return Err(IllegalMove::NoOpeningRule(decision).into());
            }
            let is_leaf = self.children(node).next().is_none();
            let ends_opening = number == LONGEST || (number < LONGEST && is_leaf);
            if has_rule && (ends_opening || (number > LONGEST && decision.is_some())) {
                self.turns_at(node, Player::First)?;
            }
        }
        Ok(())
    }

    /// A node that had no notes gets none for the sake of no values.
    fn replace(&mut self, node: NodeId, name: &str, values: Vec<String>) {
        if self.notes(node).get(name).is_some() {
            self.notes_mut(node).remove(name);
        }
        if !values.is_empty() {
            self.notes_mut(node).add(name, values);
        }
    }
}
