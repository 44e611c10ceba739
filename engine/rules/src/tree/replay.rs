//! Playing through lines that may hold forced moves.
//!
//! A study may go on after a five or a foul, or pass at will, since its stones are placed in any
//! order. Such a move is *forced*: the game starts again with the stones as they then stand, so
//! that every [`Game`] is one that the rules allow.

use super::{GameTree, NodeId};
use crate::{Game, IllegalMove, Move};

impl Game {
    /// Plays a move even if the game is over or allows no pass. It then starts again from set-up
    /// stones, and returns what it was. Only a point that is taken or off the board is refused.
    ///
    /// ```
    /// # use lianzhu_rules::{Game, Move, Rules};
    /// let mut game = Game::from_text(Rules::TICTACTOE, "b2").unwrap();
    /// assert!(game.force(Move::Pass).unwrap().is_some());
    /// assert_eq!((game.fen().as_str(), game.moves()), ("3/1x1/3 x", &[][..]));
    /// ```
    pub fn force(&mut self, next: Move) -> Result<Option<Game>, IllegalMove> {
        if self.play(next).is_ok() {
            return Ok(None);
        }
        let mut board = self.board().clone();
        if let Move::Place(point) = next {
            super::sketch::put(&mut board, point, self.to_move())?;
        }
        let again = Game::set_up(board, !self.to_move());
        Ok(Some(std::mem::replace(self, again)))
    }
}

/// A game in which forced moves can be taken back too.
#[derive(Debug)]
pub(super) struct Replay {
    pub game: Game,
    /// The game as it was before each forced move.
    earlier: Vec<Game>,
    /// The number of moves made, forced or not.
    pub depth: usize,
}

impl Replay {
    /// The game at a node.
    pub fn to(tree: &GameTree, node: NodeId) -> Replay {
        let mut replay = Replay { game: tree.start().clone(), earlier: Vec::new(), depth: 0 };
        for next in tree.path(node).into_iter().filter_map(|at| tree.move_at(at)) {
            replay.force(next).expect("no line of a tree takes a point twice");
        }
        replay
    }

    /// Makes a move, and says whether it had to be forced.
    pub fn force(&mut self, next: Move) -> Result<bool, IllegalMove> {
        let before = self.game.force(next)?;
        let is_forced = before.is_some();
        self.earlier.extend(before);
        self.depth += 1;
        Ok(is_forced)
    }

    /// Takes back a move, of which there must be one.
    pub fn undo(&mut self) {
        if self.game.undo().is_none() {
            self.game = self.earlier.pop().expect("the move was forced");
        }
        self.depth -= 1;
    }
}

impl GameTree {
    /// Every node but the root, in the order of [`GameTree::nodes`], with its move and that move's
    /// number in its line.
    ///
    /// ```
    /// # use lianzhu_rules::{Game, GameTree, NodeId, Rules};
    /// let mut tree = GameTree::from_game(&Game::from_text(Rules::GOMOKU, "h8 i9").unwrap());
    /// tree.add(NodeId::ROOT, "a1".parse().unwrap()).unwrap();
    /// assert!(tree.moves().map(|(_, _, number)| number).eq([1, 2, 1]));
    /// ```
    pub fn moves(&self) -> impl Iterator<Item = (NodeId, Move, usize)> + '_ {
        let mut path = vec![NodeId::ROOT];
        self.nodes().filter_map(move |node| {
            let next = self.move_at(node)?;
            while path.pop_if(|last| Some(*last) != self.parent(node)).is_some() {}
            path.push(node);
            Some((node, next, path.len() - 1))
        })
    }

    /// The nodes whose moves are forced, in the order of [`GameTree::nodes`].
    pub fn forced_moves(&self) -> Vec<NodeId> {
        let mut forced = Vec::new();
        if !self.is_sketch {
            return forced;
        }
        let mut replay = Replay::to(self, NodeId::ROOT);
        for (node, next, number) in self.moves() {
            while replay.depth >= number {
                replay.undo();
            }
            if replay.force(next) == Ok(true) {
                forced.push(node);
            }
        }
        forced
    }
}
