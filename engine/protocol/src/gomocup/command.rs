//! What a Gomocup manager says to an engine.

use std::fmt;
use std::str::FromStr;

use nom::Parser;
use nom::character::complete::u32;
use nom::combinator::{map_opt, opt, rest};
use nom::sequence::preceded;

use super::{Xy, comma, number};
use crate::words::{Parsed, SyntaxError, whole, word};

/// Whose stone a line of `BOARD` gives. It is not a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    /// The engine's.
    Own = 1,
    /// Its opponent's.
    Opponent = 2,
    /// Part of a line already won, in a continuous game.
    Blocked = 3,
}

/// One line from a manager.
#[derive(Clone, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "UPPERCASE")]
pub enum Command {
    /// `START n`; Yixin-Board gives a second side.
    Start(u32, Option<u32>),
    /// `RECTSTART w,h`.
    RectStart(u32, u32),
    /// `RESTART`.
    Restart,
    /// `TAKEBACK x,y`.
    TakeBack(Xy),
    /// `BEGIN`.
    Begin,
    /// `TURN x,y`.
    Turn(Xy),
    /// `BOARD`, which stones and `DONE` follow.
    Board,
    /// `SWAP2BOARD`, which stones and `DONE` follow.
    Swap2Board,
    /// `x,y,f`, or `x,y` alone after some commands.
    Stone(Xy, Option<Owner>),
    /// `DONE`.
    Done,
    /// `INFO key value`, with the key in lower case.
    Info(String, String),
    /// `ABOUT`.
    About,
    /// `END`.
    End,
    /// `YXBOARD`: `BOARD` without a reply.
    YxBoard,
    /// `YXSTOP`, or `STOP` as Rapfi allows.
    YxStop,
    /// `YXHASHCLEAR`.
    YxHashClear,
    /// `YXNBEST n`: a move, after a search of the best n.
    YxNBest(u32),
    /// `YXSEARCHDEFEND`: a move, after a search of every one.
    YxSearchDefend,
    /// `YXBALANCEONE bias`: the move that brings the score nearest to the bias.
    YxBalanceOne(i64),
    /// `YXBALANCETWO bias`: the move and the reply that do.
    YxBalanceTwo(i64),
    /// `YXBLOCK`, which points to bar and `DONE` follow.
    YxBlock,
    /// `YXBLOCKUNDO`, which points to free and `DONE` follow.
    YxBlockUndo,
    /// `YXBLOCKRESET`: frees every point.
    YxBlockReset,
    /// `YXSHOWINFO`.
    YxShowInfo,
    /// `YXSHOWFORBID`.
    YxShowForbid,
    /// `YXSWAP2STEP1` to `YXSWAP2STEP3`.
    YxSwap2Step(u8),
    /// `YXSOOSORVSTEP1` to `YXSOOSORVSTEP6`; the fourth and fifth give the number of fifth moves.
    /// Points and `DONE` follow all but the first.
    YxSoosorvStep(u8, Option<u32>),
}

impl Command {
    /// Whether a session that opens with this line is in the Gomocup protocol.
    pub fn opens_session(line: &str) -> bool {
        let first = line.split_whitespace().next().unwrap_or_default().to_ascii_lowercase();
        first.starts_with("yx")
            || (!matches!(line.parse::<Command>(), Err(SyntaxError::UnknownCommand(_)))
                && first.starts_with(char::is_alphabetic)
 // UCI has this one too.
 && first != "stop")
    }
}

fn side(input: &str) -> Parsed<'_, u32> {
    preceded(nom::character::complete::multispace0, u32).parse(input)
}

fn last_digit(name: &str) -> u8 {
    name.as_bytes()[name.len() - 1] - b'0'
}

fn owner(input: &str) -> Parsed<'_, Owner> {
    let owners = [Owner::Own, Owner::Opponent, Owner::Blocked];
    map_opt(number, |field| owners.into_iter().find(|&owner| owner as i64 == field)).parse(input)
}

impl FromStr for Command {
    type Err = SyntaxError;

    fn from_str(line: &str) -> Result<Command, SyntaxError> {
        let (input, first) = word(line).unwrap_or_default();
        let invalid = |expected| {
            let (key, found) = (first.to_owned(), input.trim().to_owned());
            move |_| match found.is_empty() {
                true => SyntaxError::Missing { key, expected },
                false => SyntaxError::Invalid { key, expected, found },
            }
        };
        let point = || whole(input, Xy::parse).map_err(invalid("a point as x,y"));
        let bias = || whole(input, number).map_err(invalid("a score"));
        Ok(match first.to_ascii_lowercase().as_str() {
            "start" => whole(input, (side, opt(side)).map(|(a, b)| Command::Start(a, b)))
                .map_err(invalid("the board's size"))?,
            "rectstart" => {
                let sides = (side, opt(comma), side).map(|(w, _, h)| Command::RectStart(w, h));
                whole(input, sides).map_err(invalid("the board's size as width,height"))?
            }
            "restart" => Command::Restart,
            "takeback" => Command::TakeBack(point()?),
            "begin" => Command::Begin,
            "turn" => Command::Turn(point()?),
            "board" => Command::Board,
            "swap2board" => Command::Swap2Board,
            "done" => Command::Done,
            "info" => {
                let (key, value) = whole(input, (opt(word), rest))?;
                Command::Info(key.unwrap_or_default().to_ascii_lowercase(), value.trim().to_owned())
            }
            "about" => Command::About,
            "end" => Command::End,
            "yxboard" => Command::YxBoard,
            "yxstop" | "stop" => Command::YxStop,
            "yxhashclear" => Command::YxHashClear,
            "yxnbest" => Command::YxNBest(whole(input, side).map_err(invalid("a number"))?),
            "yxsearchdefend" => Command::YxSearchDefend,
            "yxbalanceone" => Command::YxBalanceOne(bias()?),
            "yxbalancetwo" => Command::YxBalanceTwo(bias()?),
            "yxblock" => Command::YxBlock,
            "yxblockundo" => Command::YxBlockUndo,
            "yxblockreset" => Command::YxBlockReset,
            "yxshowinfo" => Command::YxShowInfo,
            "yxshowforbid" => Command::YxShowForbid,
            name @ ("yxswap2step1" | "yxswap2step2" | "yxswap2step3") => {
                Command::YxSwap2Step(last_digit(name))
            }
            name @ ("yxsoosorvstep1" | "yxsoosorvstep2" | "yxsoosorvstep3" | "yxsoosorvstep6") => {
                Command::YxSoosorvStep(last_digit(name), None)
            }
            name @ ("yxsoosorvstep4" | "yxsoosorvstep5") => {
                let count = whole(input, side).map_err(invalid("the number of fifth moves"))?;
                Command::YxSoosorvStep(last_digit(name), Some(count))
            }
            _ => whole(line, (Xy::parse, opt(preceded(comma, owner))))
                .map(|(point, owner)| Command::Stone(point, owner))
                .map_err(|_| SyntaxError::UnknownCommand(first.to_owned()))?,
        })
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let word: &str = self.into();
        match self {
            Command::Start(side, None) => write!(f, "{word} {side}"),
            Command::Start(first, Some(second)) => write!(f, "{word} {first} {second}"),
            Command::RectStart(width, height) => write!(f, "{word} {width},{height}"),
            Command::TakeBack(point) | Command::Turn(point) => write!(f, "{word} {point}"),
            Command::Stone(point, None) => write!(f, "{point}"),
            Command::Stone(point, Some(owner)) => write!(f, "{point},{}", *owner as u8),
            Command::Info(key, value) => write!(f, "{word} {key} {value}"),
            Command::YxNBest(count) => write!(f, "{word} {count}"),
            Command::YxBalanceOne(bias) | Command::YxBalanceTwo(bias) => write!(f, "{word} {bias}"),
            Command::YxSwap2Step(step) | Command::YxSoosorvStep(step, None) => {
                write!(f, "{word}{step}")
            }
            Command::YxSoosorvStep(step, Some(count)) => write!(f, "{word}{step} {count}"),
            _ => f.write_str(word),
        }
    }
}
