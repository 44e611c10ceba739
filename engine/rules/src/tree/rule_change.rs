//! Putting a tree under another rule set.

use super::{GameTree, NodeId};
use crate::{Board, Game, IllegalMove, Rules, SetupError};

/// Why a tree cannot be played under other rules.
///
/// ```
/// # use lianzhu_rules::{GameTree, RuleChangeError, Rules};
/// let refusal = GameTree::new(Rules::GOMOKU).set_rules(Rules::TICTACTOE);
/// assert_eq!(refusal, Err(RuleChangeError::Size));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RuleChangeError {
    /// They are for another board.
    #[error("the board is of another size")]
    Size,
    /// The set-up stones would make no position.
    #[error(transparent)]
    Setup(#[from] SetupError),
    /// They refuse a move.
    #[error("move {number}: {cause}")]
    Move {
        /// The move's number in its line, from 1.
        number: usize,
        /// Why it is refused.
        cause: IllegalMove,
    },
}

impl GameTree {
    /// Changes the rule set, if the new one allows every line. Nodes keep their ids, and the note
    /// `RU` is dropped. Removed nodes are not checked: put them back only under their own rules.
    ///
    /// ```
    /// # use lianzhu_rules::{Game, GameTree, Rules};
    /// let mut tree = GameTree::from_game(&Game::from_text(Rules::GOMOKU, "h8 i9 i7").unwrap());
    /// tree.set_rules(Rules::RENJU).unwrap();
    /// tree.add(tree.main_end(), "pass".parse().unwrap()).unwrap();
    /// assert!(tree.set_rules(Rules::GOMOKU).unwrap_err().to_string().starts_with("move 4: pass"));
    /// assert_eq!(tree.rules(), Rules::RENJU);
    /// ```
    pub fn set_rules(&mut self, rules: Rules) -> Result<(), RuleChangeError> {
        if rules.size() != self.rules().size() {
            return Err(RuleChangeError::Size);
        }
        let mut board = Board::new(rules);
        self.start.board().stones().for_each(|(point, side)| board.set(point, Some(side)));
        let mut game = Game::from_board(board, self.start.to_move())?;
        let mut path = vec![NodeId::ROOT];
        for (node, next) in self.nodes().filter_map(|node| Some((node, self.move_at(node)?))) {
            while path.pop_if(|last| Some(*last) != self.parent(node)).is_some() {
                game.undo();
            }
            game.play(next).map_err(|cause| RuleChangeError::Move { number: path.len(), cause })?;
            path.push(node);
        }
        if rules != self.rules() {
            self.notes_mut(NodeId::ROOT).remove("RU");
        }
        self.start = game.start().into();
        Ok(())
    }
}
