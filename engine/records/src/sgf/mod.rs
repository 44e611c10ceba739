//! Smart Game Format: `syntax` and `value` read its brackets, `header`, `node` and `build` give
//! them meaning, and `write` goes back.

mod build;
mod header;
mod node;
mod syntax;
mod value;
mod write;

use lianzhu_rules::{Outcome, Side};

use crate::reading::Reading;
use crate::{Oddity, ReadError};
use syntax::Scanner;
pub(crate) use syntax::find_game;
pub(crate) use write::write;

/// Our own property for the milliseconds that a move took.
pub(crate) const MOVE_TIME: &str = "MS";
/// Our own property for a record that is not a game that was played: `KD[study]`, `KD[position]`.
pub const KIND: &str = "KD";
/// The kind of a record whose moves only put the stones of a puzzle on the board.
pub const PUZZLE: &str = "puzzle";
/// Our own property for the label of whichever move leads to a position.
pub const MOVE_LABEL: &str = "XL";

pub(crate) fn read(text: &str, reading: &mut Reading) -> Result<(), ReadError> {
    let mut scanner = Scanner::new(text, reading.fallible_encoding.is_some());
    let Err(error) = read_games(&mut scanner, reading) else { return Ok(()) };
    if !reading.survives(&error) {
        return Err(error);
    }
    // Brackets no longer show where the games end.
    while !scanner.is_at_end() {
        let read = read_games(&mut scanner.take_game(), reading);
        reading.survive(read)?;
    }
    Ok(())
}

/// After a fault in the brackets, the scanner stands at the start of the faulty game.
fn read_games(scanner: &mut Scanner, reading: &mut Reading) -> Result<(), ReadError> {
    while scanner.reach_game()? {
        let mut after = scanner.clone();
        after.skip_variation()?;
        if let Some((place, encoding)) = after.mended.take().zip(reading.fallible_encoding)
            && reading.guessed().is_none()
        {
            reading.warn(place, Oddity::WrongEncoding(encoding));
        }
        let added = build::add_games(scanner.clone(), reading);
        // A value that is never closed may have swallowed the start of the next game.
        if added.is_err() && scanner.has_header_before(&after) {
            return added;
        }
        *scanner = after;
        reading.survive(added)?;
    }
    Ok(())
}

/// The result that a value of `RE` gives, if it gives one.
///
/// ```
/// # use lianzhu_records::result_of;
/// # use lianzhu_rules::{Outcome, Side};
/// assert_eq!(result_of("w+Resign"), Some(Outcome::Win(Side::White)));
/// assert_eq!((result_of("Draw"), result_of("Void")), (Some(Outcome::Draw), None));
/// ```
pub fn result_of(value: &str) -> Option<Outcome> {
    let value = value.trim().to_lowercase().replace(' ', "");
    let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| value.starts_with(prefix));
    match value.as_str() {
        "b" | "1-0" | "1:0" => Some(Outcome::Win(Side::Black)),
        "w" | "0-1" | "0:1" => Some(Outcome::Win(Side::White)),
        "0" | "d" | "=" | "draw" | "jigo" | "1/2-1/2" | "½-½" | "0.5-0.5" | "和棋" | "平局" => {
            Some(Outcome::Draw)
        }
        _ if starts(&["b+", "blackw", "black+", "黑胜", "黑勝"]) => {
            Some(Outcome::Win(Side::Black))
        }
        _ if starts(&["w+", "whitew", "white+", "白胜", "白勝"]) => {
            Some(Outcome::Win(Side::White))
        }
        _ => None,
    }
}

/// The value of `RE` for a game that the rules ended.
pub fn result_value(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Win(Side::Black) => "B+",
        Outcome::Win(Side::White) => "W+",
        Outcome::Draw => "0",
    }
}
