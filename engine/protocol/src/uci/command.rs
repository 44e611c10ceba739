//! What a client says to an engine.

use std::fmt;
use std::str::FromStr;

use nom::Parser;
use nom::combinator::{opt, rest};
use nom::sequence::preceded;
use strum::{Display, EnumString, VariantArray};

use super::{Dialect, Go, Position};
use crate::words::{Parsed, SyntaxError, fatal, keyword, read_value, text_until, whole, word};

/// The first word of a command. It says what a line was meant to be even if the rest is wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Verb {
    /// The handshake.
    Uci,
    /// UGI's handshake.
    Ugi,
    /// Asks for `readyok`.
    IsReady,
    /// Sets an option.
    SetOption,
    /// Starts a game.
    UciNewGame,
    /// Starts a game, in UGI's word.
    UgiNewGame,
    /// Sets the position.
    Position,
    /// Starts a search.
    Go,
    /// Ends the searches.
    Stop,
    /// Says that the expected move was played.
    PonderHit,
    /// Asks about the position.
    Query,
    /// Shows the board.
    #[strum(serialize = "d")]
    Show,
    /// Shows the static scores.
    Eval,
    /// Lists the commands.
    Help,
    /// Ends the engine.
    Quit,
}

impl Verb {
    /// The verb that a line starts with.
    pub fn of(line: &str) -> Option<Verb> {
        line.split_whitespace().next()?.parse().ok()
    }
}

/// A question about the position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Query {
    /// Whether the first player is to move.
    P1Turn,
    /// Whether the game has ended.
    GameOver,
    /// Who won.
    Result,
    /// Black's fouls.
    Forbidden,
    /// The legal moves.
    Moves,
    /// The winning line.
    WinLine,
    /// The position as a FEN.
    Fen,
    /// Who says the next word.
    Actor,
    /// Who holds Black.
    Black,
    /// The kinds of word allowed now.
    Step,
    /// The named opening.
    Opening,
    /// The mover's quickest proven win, or longest defence to a proven loss.
    Mate,
    /// The puzzle in the position.
    Puzzle,
    /// The points that leave the other side no win by fours.
    Defences,
    /// The mover's shortest win by fours.
    Fours,
    /// What the evaluator sees, term by term.
    Terms,
}

/// One line from a client.
///
/// ```
/// # use lianzhu_protocol::Command;
/// let command: Command = "GO depth=3".parse().unwrap();
/// assert_eq!(command.to_string(), "go depth 3");
/// ```
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// `uci` or `ugi`.
    Hello(Dialect),
    /// `isready`.
    IsReady,
    /// `setoption`.
    SetOption {
        /// The option's name.
        name: String,
        /// Its value; empty for a button.
        value: String,
    },
    /// `ucinewgame` or `uginewgame`.
    NewGame,
    /// `position`.
    Position(Position),
    /// `go`.
    Go(Box<Go>),
    /// `stop`.
    Stop,
    /// `ponderhit`.
    PonderHit,
    /// `query`.
    Query(Query),
    /// `d`.
    Show,
    /// `eval`.
    Eval,
    /// `help`.
    Help,
    /// `quit`.
    Quit,
}

impl Command {
    /// The line, in a dialect's words.
    pub fn worded(&self, dialect: Dialect) -> impl fmt::Display {
        fmt::from_fn(move |f| match self {
            Command::Hello(dialect) => f.write_str(dialect.name()),
            Command::IsReady => f.write_str("isready"),
            Command::SetOption { name, value } if value.is_empty() => {
                write!(f, "setoption name {name}")
            }
            Command::SetOption { name, value } => write!(f, "setoption name {name} value {value}"),
            Command::NewGame => write!(f, "{}newgame", dialect.name()),
            Command::Position(position) => position.write(f, dialect),
            Command::Go(go) => go.write(f, dialect),
            Command::Stop => f.write_str("stop"),
            Command::PonderHit => f.write_str("ponderhit"),
            Command::Query(query) => write!(f, "query {query}"),
            Command::Show => f.write_str("d"),
            Command::Eval => f.write_str("eval"),
            Command::Help => f.write_str("help"),
            Command::Quit => f.write_str("quit"),
        })
    }

    fn parse(input: &str) -> Parsed<'_, Command> {
        let (input, first) = word(input)?;
        let unknown = |_| fatal(SyntaxError::UnknownCommand(first.to_owned()));
        let bare = |command| Ok((input, command));
        match first.parse().map_err(unknown)? {
            Verb::Uci => bare(Command::Hello(Dialect::Uci)),
            Verb::Ugi => bare(Command::Hello(Dialect::Ugi)),
            Verb::IsReady => bare(Command::IsReady),
            Verb::SetOption => set_option(input),
            Verb::UciNewGame | Verb::UgiNewGame => bare(Command::NewGame),
            Verb::Position => Position::parse.map(Command::Position).parse(input),
            Verb::Go => Ok(("", Command::Go(Box::new(Go::read_keys(input).map_err(fatal)?)))),
            Verb::Stop => bare(Command::Stop),
            Verb::PonderHit => bare(Command::PonderHit),
            Verb::Query => query(input),
            Verb::Show => bare(Command::Show),
            Verb::Eval => bare(Command::Eval),
            Verb::Help => bare(Command::Help),
            Verb::Quit => bare(Command::Quit),
        }
    }
}

fn set_option(input: &str) -> Parsed<'_, Command> {
    let (input, name) = opt(preceded(keyword("name"), text_until(&["value"]))).parse(input)?;
    let Some(name) = name.filter(|name| !name.is_empty()) else {
        let (key, expected) = ("setoption".to_owned(), "'name NAME value VALUE'");
        return Err(fatal(SyntaxError::Missing { key, expected }));
    };
    let (input, value) = opt(preceded(keyword("value"), rest)).parse(input)?;
    let value = value.unwrap_or_default().trim().to_owned();
    Ok((input, Command::SetOption { name: name.to_owned(), value }))
}

fn query(input: &str) -> Parsed<'_, Command> {
    let (input, name) = opt(word).parse(input)?;
    let expected = "p1turn, gameover, result, forbidden, moves, winline, fen, actor, black, step, opening, mate, puzzle, defences, fours or terms";
    let query = read_value("query", expected, name.unwrap_or_default()).map_err(fatal)?;
    Ok((input, Command::Query(query)))
}

impl FromStr for Command {
    type Err = SyntaxError;

    fn from_str(line: &str) -> Result<Command, SyntaxError> {
        whole(line, Command::parse)
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.worded(Dialect::Uci).fmt(f)
    }
}
