//! Writing a game on one line.

use lianzhu_rules::{Game, Move};

/// The game as its moves, after a FEN unless it starts as usual.
pub(crate) fn moves_line(game: &Game) -> String {
    let moves: Vec<String> = game.moves().iter().map(Move::to_string).collect();
    match game.start() {
        start if start == Game::new(game.rules()) => moves.join(" "),
        start if moves.is_empty() => start.fen(),
        start => format!("{} moves {}", start.fen(), moves.join(" ")),
    }
}

/// The game's moves as Gomocup's offsets; `None` if one is a pass.
pub(crate) fn offsets_line(game: &Game) -> Option<String> {
    let size = game.rules().size();
    let pairs = game.moves().iter().map(|played| {
        let (x, y) = size.to_top_left(played.point()?);
        let from_centre = |at: u8, side: u8| i32::from(at) - i32::from(side / 2);
        Some(format!("{},{}", from_centre(x, size.width), from_centre(y, size.height)))
    });
    Some(pairs.collect::<Option<Vec<_>>>()?.join(", "))
}
