//! A game between two players: who holds which colour, and who acts next.

use crate::{Game, IllegalMove, Move, Player, Side};

/// What a player does when it is their turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Makes the next move on the board.
    Play(Move),
}

/// A game, and what each player has done in it. Callers ask who acts: they never count turns.
///
/// ```
/// # use lianzhu_rules::{Action, Game, Player, Rules, Side, Turns};
/// let mut turns = Turns::new(Game::new(Rules::GOMOKU), Player::Second);
/// assert_eq!(turns.side_of(Player::First), Side::White);
/// turns.act(Action::Play("h8".parse().unwrap())).unwrap();
/// assert_eq!(turns.to_act(), Player::First);
/// assert_eq!(turns.history()[0].0, turns.player_of(Side::Black));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turns {
    game: Game,
    black: Player,
    history: Vec<(Player, Action)>,
}

impl Turns {
    /// Goes on from `game`, whose moves so far are nobody's.
    pub fn new(game: Game, black: Player) -> Turns {
        Turns { game, black, history: Vec::new() }
    }

    /// The stones and their moves.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// What the players have done, in order.
    pub fn history(&self) -> &[(Player, Action)] {
        &self.history
    }

    /// The colour that a player holds.
    pub fn side_of(&self, player: Player) -> Side {
        if player == self.black { Side::Black } else { Side::White }
    }

    /// The player who holds a colour.
    pub fn player_of(&self, side: Side) -> Player {
        if side == Side::Black { self.black } else { !self.black }
    }

    /// Whose turn it is.
    pub fn to_act(&self) -> Player {
        self.player_of(self.game.to_move())
    }

    /// Takes a turn, or changes nothing and says why not.
    pub fn act(&mut self, action: Action) -> Result<(), IllegalMove> {
        let player = self.to_act();
        let Action::Play(next) = action;
        self.game.play(next)?;
        self.history.push((player, action));
        Ok(())
    }

    /// Takes back the last action, and returns it.
    pub fn undo(&mut self) -> Option<(Player, Action)> {
        let last = self.history.pop()?;
        self.game.undo();
        Some(last)
    }
}
