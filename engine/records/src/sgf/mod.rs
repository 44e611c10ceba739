//! Smart Game Format: `syntax` reads its brackets, `build` gives them meaning, `write` goes back.

mod build;
mod syntax;
mod write;

use lianzhu_rules::{Outcome, Side};

use crate::ReadError;
use crate::read::Reading;
pub(crate) use syntax::find_game;
pub(crate) use write::write;

/// Our own property for the milliseconds that a move took.
pub(crate) const MOVE_TIME: &str = "MS";

/// The properties that a game tree holds in other ways than as notes, or that describe the file
/// rather than the game.
const STRUCTURAL: [&str; 12] =
    ["B", "W", "AB", "AW", "AE", "PL", "C", "FF", "GM", "CA", "AP", "SZ"];

pub(crate) fn read(text: &str, reading: &mut Reading) -> Result<(), ReadError> {
    let mut scanner = syntax::Scanner::new(text);
    while let Some(variations) = scanner.next_game(reading)? {
        build::add_games(&variations, reading)?;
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

/// Who won, according to a value of `RE`.
pub fn winner_of(result: &str) -> Option<Outcome> {
    match result.trim().to_ascii_uppercase().as_str() {
        "0" | "DRAW" => Some(Outcome::Draw),
        result if result.starts_with("B+") => Some(Outcome::Win(Side::Black)),
        result if result.starts_with("W+") => Some(Outcome::Win(Side::White)),
        _ => None,
    }
}
