//! The game and position that the client has set, and the answers to questions about them.

use anyhow::{Context, Result, bail};
use lianzhu_protocol::{Dialect, Position, Query, cutechess};
use lianzhu_rules::{Game, Move, Outcome, Point, Rules, Side};

/// The board, unless the client's last word on it was refused: a search of an older board would
/// answer a question that nobody asked.
pub struct Board {
    /// `None` after a refused `Game`.
    rules: Option<Rules>,
    /// `None` after a refused `Game` or `position`.
    game: Option<Game>,
}

impl Board {
    /// The empty board of a game, or no board.
    pub fn empty(rules: Option<Rules>) -> Board {
        Board { rules, game: rules.map(Game::new) }
    }

    pub fn rules(&self) -> Option<Rules> {
        self.rules
    }

    /// Takes the stones off a board that stands.
    pub fn clear(&mut self) {
        self.game = self.game.as_ref().map(|game| Game::new(game.rules()));
    }

    pub fn refuse_position(&mut self) {
        self.game = None;
    }

    pub fn set_position(&mut self, position: Position, dialect: Dialect) -> Result<()> {
        self.refuse_position();
        let rules = self.rules.context("no game is set, since the last Game was refused")?;
        let mut game = match position.fen {
            Some(fen) => {
                let plain = cutechess::plain_fen(&fen).filter(|_| dialect == Dialect::CuteChess);
                Game::from_fen(rules, &plain.unwrap_or(fen))?
            }
            None => Game::new(rules),
        };
        position.moves.into_iter().try_for_each(|next| game.play(next))?;
        self.game = Some(game);
        Ok(())
    }

    pub fn game(&self) -> Result<&Game> {
        match (&self.game, self.rules) {
            (Some(game), _) => Ok(game),
            (None, Some(_)) => bail!("no position is set, since the last position was refused"),
            (None, None) => bail!("no game is set, since the last Game was refused"),
        }
    }

    /// What follows `response`.
    pub fn answer(&self, query: Query, dialect: Dialect) -> Result<String> {
        let game = self.game()?;
        let list = |points: Vec<Point>| {
            let moves: Vec<Move> = points.into_iter().map(Move::from).collect();
            let words = dialect.moves(&moves).to_string();
            words.strip_prefix(' ').unwrap_or("none").to_owned()
        };
        Ok(match query {
            Query::P1Turn => (game.to_move() == Side::Black).to_string(),
            Query::GameOver => game.is_over().to_string(),
            Query::Result => match game.outcome() {
                Some(Outcome::Win(Side::Black)) => "p1win",
                Some(Outcome::Win(Side::White)) => "p2win",
                Some(Outcome::Draw) => "draw",
                None => "none",
            }
            .to_owned(),
            Query::Forbidden => list(game.board().forbidden_points()),
            Query::Moves => list(game.legal_points()),
            Query::WinLine => list(game.winning_line().to_vec()),
            Query::Fen => game.fen(),
        })
    }
}
