//! The game and position that the client has set, and the answers to questions about them.

use anyhow::{Context, Result, bail, ensure};
use lianzhu_protocol::{Dialect, Position, Query, cutechess};
use lianzhu_rules::{
    Game, Move, NamedOpening, OpeningRule, Outcome, Player, Point, Rules, Side, Turns,
};
use lianzhu_search::{Defences, Engine, Evaluator, Finding, PUZZLE_NODES};

/// The board, unless the client's last word on it was refused: a search of an older board would
/// answer a question that nobody asked.
pub struct Board {
    /// `None` after a refused `Game`.
    rules: Option<Rules>,
    /// `None` after a refused `Opening`.
    opening: Option<OpeningRule>,
    stones: Stones,
}

enum Stones {
    /// None yet. The game and the opening rule may be set in either order, so whether they fit is
    /// asked only when the board is needed.
    Empty,
    Set(Box<Turns>),
    Refused,
}

impl Board {
    /// The empty board of a game, with no opening rule.
    pub fn new(rules: Rules) -> Board {
        Board { rules: Some(rules), opening: Some(OpeningRule::None), stones: Stones::Empty }
    }

    pub fn rules(&self) -> Option<Rules> {
        self.rules
    }

    pub fn has_opening_rule(&self) -> bool {
        self.opening.is_some_and(|rule| rule != OpeningRule::None)
    }

    /// Empties the board for a game, or for one that was refused.
    pub fn set_rules(&mut self, rules: Option<Rules>) {
        self.rules = rules;
        self.stones = Stones::Empty;
    }

    /// Empties the board for an opening rule, or for one that was refused.
    pub fn set_opening(&mut self, opening: Option<OpeningRule>) {
        self.opening = opening;
        self.stones = Stones::Empty;
    }

    /// Takes the stones off a board that stands.
    pub fn clear(&mut self) {
        if let Stones::Set(_) = self.stones {
            self.stones = Stones::Empty;
        }
    }

    pub fn refuse_position(&mut self) {
        self.stones = Stones::Refused;
    }

    pub fn set_position(&mut self, position: Position, dialect: Dialect) -> Result<()> {
        self.refuse_position();
        let mut turns = self.start()?;
        if let Some(fen) = position.fen {
            let rule = turns.opening_rule();
            ensure!(
                rule == OpeningRule::None,
                "a fen cannot go with the opening rule {rule}, which starts from the empty board"
            );
            let plain = cutechess::plain_fen(&fen).filter(|_| dialect == Dialect::CuteChess);
            let game = Game::from_fen(turns.game().rules(), &plain.unwrap_or(fen))?;
            turns = Turns::new(game, Player::First);
        }
        position.moves.into_iter().try_for_each(|action| turns.act(action))?;
        self.stones = Stones::Set(Box::new(turns));
        Ok(())
    }

    pub fn turns(&self) -> Result<Turns> {
        match &self.stones {
            Stones::Set(turns) => Ok(Turns::clone(turns)),
            Stones::Refused if self.rules.is_some() => {
                bail!("no position is set, since the last position was refused")
            }
            Stones::Empty | Stones::Refused => self.start(),
        }
    }

    fn start(&self) -> Result<Turns> {
        let rules = self.rules.context("no game is set, since the last Game was refused")?;
        let opening =
            self.opening.context("no opening rule is set, since the last Opening was refused")?;
        Ok(Turns::under(rules, opening, Player::First)?)
    }

    /// What follows `response`.
    pub fn answer(
        &self,
        query: Query,
        engine: Option<&mut Engine>,
        evaluator: Evaluator,
        dialect: Dialect,
    ) -> Result<String> {
        let turns = self.turns()?;
        let game = turns.game();
        let line = |moves: Vec<Move>| {
            let words = dialect.moves(&moves).to_string();
            words.strip_prefix(' ').unwrap_or("none").to_owned()
        };
        let list = |points: Vec<Point>| line(points.into_iter().map(Move::from).collect());
        let engine = || engine.expect("these queries wait for the search");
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
            Query::Moves => list(turns.allowed_points()),
            Query::WinLine => list(game.winning_line().to_vec()),
            Query::Fen => game.fen(),
            Query::Actor => turns.role_of(turns.to_act()).to_string(),
            Query::Black => turns.role_of(turns.player_of(Side::Black)).to_string(),
            Query::Step if game.is_over() => "none".to_owned(),
            Query::Step => turns.step().kinds().join(" "),
            Query::Opening => NamedOpening::of(game).map_or("none", NamedOpening::code).to_owned(),
            Query::Mate => match engine().mate(game)? {
                Some(mate) => format!("{} {}", mate.moves, line(mate.line)),
                None => "none".to_owned(),
            },
            Query::Puzzle => match engine().puzzle(game, PUZZLE_NODES)? {
                Finding::Puzzle(it) => {
                    format!("{} {} {} {}", it.theme, it.length, it.difficulty, list(it.solutions))
                }
                Finding::Nothing | Finding::Unsettled => "none".to_owned(),
            },
            Query::Defences => match engine().defences(game)? {
                Defences::NotNeeded => "any".to_owned(),
                Defences::Points(points) => list(points),
            },
            Query::Fours => line(engine().winning_fours(game)?),
            Query::Terms => dialect.breakdown(&engine().breakdown(game, evaluator)?).to_string(),
        })
    }
}
