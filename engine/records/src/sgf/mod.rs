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
pub(crate) use syntax::find_game;
pub(crate) use write::write;

/// Our own property for the milliseconds that a move took.
pub(crate) const MOVE_TIME: &str = "MS";

pub(crate) fn read(text: &str, reading: &mut Reading) -> Result<(), ReadError> {
    let mut scanner = syntax::Scanner::new(text, reading.fallible_encoding.is_some());
    while scanner.reach_game()? {
        let game = scanner.clone();
        scanner.skip_variation()?;
        if let Some((place, encoding)) = scanner.mended.take().zip(reading.fallible_encoding)
            && reading.guessed().is_none()
        {
            reading.warn(place, Oddity::WrongEncoding(encoding));
        }
        build::add_games(game, reading)?;
    }
    Ok(())
}

/// The value of `RE` for a game that the rules ended.
pub fn result_value(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Win(Side::Black) => "B+",
        Outcome::Win(Side::White) => "W+",
        Outcome::Draw => "0",
    }
}
