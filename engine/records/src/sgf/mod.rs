//! Smart Game Format: `syntax` reads its brackets, `node` and `build` give them meaning, and
//! `write` goes back.

mod build;
mod node;
mod syntax;
mod write;

use lianzhu_rules::{Outcome, Side};

use crate::ReadError;
use crate::reading::Reading;
pub(crate) use syntax::find_game;
pub(crate) use write::write;

/// Our own property for the milliseconds that a move took.
pub(crate) const MOVE_TIME: &str = "MS";

pub(crate) fn read(text: &str, reading: &mut Reading) -> Result<(), ReadError> {
    let mut scanner = syntax::Scanner::new(text);
    while scanner.reach_game()? {
        let game = scanner.clone();
        reading.count_items(game.place(), scanner.skip_variation()?)?;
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
