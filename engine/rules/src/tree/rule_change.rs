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
        // Any rule set can hold a sketch, whose moves are forced where they are not legal.
        for (_, next, number) in self.moves().take_while(|_| !self.is_sketch) {
            while game.moves().len() >= number {
                game.undo();
            }
            game.play(next).map_err(|cause| RuleChangeError::Move { number, cause })?;
        }
        if rules != self.rules() {
            self.notes_mut(NodeId::ROOT).remove("RU");
        }
        self.start = game.start().into();
        Ok(())
    }
}
