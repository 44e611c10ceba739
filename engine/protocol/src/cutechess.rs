//! Cute Chess's names for games and its FENs.

use lianzhu_rules::Rules;

/// The option that selects a game, and with it Cute Chess's notation.
pub const OPTION: &str = "UCI_Variant";

/// The games that Cute Chess referees. Its `gomoku` is exactly five.
pub const VARIANTS: [(&str, Rules); 3] = [
    ("tictactoe", Rules::TICTACTOE),
    ("gomoku", Rules::STANDARD),
    ("gomokufreestyle", Rules::GOMOKU),
];

/// Our FEN for one of Cute Chess's; `None` if it is not of that kind.
///
/// ```
/// # use lianzhu_protocol::cutechess::plain_fen;
/// assert_eq!(plain_fen("3/1P1/3[PPPPpppp] b - - 0 1").as_deref(), Some("3/1x1/3 o"));
/// ```
pub fn plain_fen(fen: &str) -> Option<String> {
    let mut words = fen.split_whitespace();
    let rows = words.next()?.split('[').next()?.replace('P', "x").replace('p', "o");
    let side = match words.next()? {
        "w" | "W" => 'x',
        "b" | "B" => 'o',
        _ => return None,
    };
    Some(format!("{rows} {side}"))
}
