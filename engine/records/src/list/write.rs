//! Writing a game on one line.

use lianzhu_rules::{Game, GameTree};

/// The main line as its moves, after a FEN unless it starts as usual.
pub(crate) fn moves_line(tree: &GameTree) -> String {
    let moves: Vec<String> = tree.main_line().map(|next| next.to_string()).collect();
    match tree.start() {
        start if *start == Game::new(tree.rules()) => moves.join(" "),
        start if moves.is_empty() => start.fen(),
        start => format!("{} moves {}", start.fen(), moves.join(" ")),
    }
}

/// The main line as Gomocup's offsets; `None` if one is a pass.
pub(crate) fn offsets_line(tree: &GameTree) -> Option<String> {
    let size = tree.rules().size();
    let pairs = tree.main_line().map(|played| {
        let (x, y) = size.to_top_left(played.point()?);
        let from_centre = |at: u8, side: u8| i32::from(at) - i32::from(side / 2);
        Some(format!("{},{}", from_centre(x, size.width), from_centre(y, size.height)))
    });
    Some(pairs.collect::<Option<Vec<_>>>()?.join(", "))
}
