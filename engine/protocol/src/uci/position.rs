//! The command `position`.

use std::fmt;

use lianzhu_rules::{Action, Game, OpeningRule, Rules, Side, Turns};
use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag_no_case;
use nom::character::complete::{char, multispace0, multispace1};
use nom::combinator::{opt, success};
use nom::multi::many0;
use nom::sequence::preceded;

use super::Dialect;
use crate::words::{Parsed, SyntaxError, fatal, keyword, read_action, text_until, word};

/// A position as it is sent: not yet checked against any rules.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Position {
    /// A new value for the option `Game`.
    pub game: Option<Rules>,
    /// A new value for the option `Opening`. Without one, `game` clears it.
    pub opening: Option<OpeningRule>,
    /// Where the moves start from; `None` for the empty board.
    pub fen: Option<String>,
    /// The moves and decisions since.
    pub moves: Vec<Action>,
}

impl Position {
    /// A game's position and history, with a FEN only if it did not start as games usually do.
    pub fn of(game: &Game) -> Position {
        let moves = game.moves();
        let placed = moves.iter().filter_map(|played| played.point()).count();
        let black_began = (game.to_move() == Side::Black) == moves.len().is_multiple_of(2);
        let fen = (placed != game.stone_count() || !black_began).then(|| game.start().fen());
        let moves = moves.iter().copied().map(Action::Play).collect();
        Position { game: None, opening: None, fen, moves }
    }

    /// The same with the opening rule and its decisions, if there is one.
    pub fn of_turns(turns: &Turns) -> Position {
        match turns.opening_rule() {
            OpeningRule::None => Position::of(turns.game()),
            rule => Position {
                game: Some(turns.game().rules()),
                opening: Some(rule),
                fen: None,
                moves: turns.history().iter().map(|&(_, action)| action).collect(),
            },
        }
    }

    /// The game that a `position` line names, even if the rest of the line cannot be read.
    pub fn game_in(line: &str) -> Option<Rules> {
        preceded(word, setting("game")).parse(line).ok()?.1
    }

    /// The opening rule that it names, likewise.
    pub fn opening_in(line: &str) -> Option<OpeningRule> {
        preceded((word, setting::<Rules>("game")), setting("opening")).parse(line).ok()?.1
    }

    pub(super) fn parse(input: &str) -> Parsed<'_, Position> {
        let (input, game) = setting("game")(input)?;
        let (input, opening) = setting("opening")(input)?;
        // cutegames pastes its openings after `position fen`, and adds `moves` of its own.
        let (input, fen) = alt((
            (opt(keyword("fen")), keyword("startpos")).map(|_| None),
            preceded(keyword("fen"), text_until(&["moves"])).map(|fen| Some(fen.to_owned())),
            success(None),
        ))
        .parse(input)?;
        let (input, words) = opt(preceded(keyword("moves"), many0(word))).parse(input)?;
        let words = words.into_iter().flatten().filter(|word| !word.eq_ignore_ascii_case("moves"));
        let moves = words.map(read_action).collect::<Result<_, _>>().map_err(fatal)?;
        Ok((input, Position { game, opening, fen, moves }))
    }

    pub(super) fn write(&self, f: &mut fmt::Formatter<'_>, dialect: Dialect) -> fmt::Result {
        f.write_str("position")?;
        if let Some(game) = self.game {
            write!(f, " game={game}")?;
        }
        if let Some(opening) = self.opening {
            write!(f, " opening={opening}")?;
        }
        match &self.fen {
            Some(fen) => write!(f, " fen {fen}")?,
            None => f.write_str(" startpos")?,
        }
        if !self.moves.is_empty() {
            write!(f, " moves{}", dialect.actions(&self.moves))?;
        }
        Ok(())
    }
}

/// `KEY=VALUE` or `KEY VALUE`, if that comes next.
fn setting<T>(key: &'static str) -> impl Fn(&str) -> Parsed<'_, Option<T>>
where
    T: std::str::FromStr<Err: Into<SyntaxError>>,
{
    move |input| {
        let sign = alt((char('=').map(drop), multispace1.map(drop)));
        let value = preceded((multispace0, tag_no_case(key), sign), opt(word));
        let (input, value) = opt(value).parse(input)?;
        let value = value.map(|text| text.unwrap_or_default().parse::<T>());
        Ok((input, value.transpose().map_err(fatal)?))
    }
}
