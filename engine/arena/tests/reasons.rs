//! The reasons given for a move, from the board and an engine's line.

use lianzhu_arena::analysis::{Reason, Win, WinKind, explain};
use lianzhu_protocol::Reply;
use lianzhu_rules::{Game, Threat};

/// The reason for the first move of an `info` line.
fn reason(game: &str, moves: &str, info: &str) -> Reason {
    let game = Game::from_text(game.parse().unwrap(), moves).unwrap();
    let Ok(Reply::Info(info)) = format!("info {info}").parse() else { panic!("{info}") };
    explain(&game, info.pv[0], Some(&info))
}

fn win(moves: u32, kind: WinKind) -> Reason {
    Reason::StartsWin(Win { moves: Some(moves), kind })
}

#[test]
fn what_the_board_shows_needs_no_proof() {
    for (game, moves, next, expected) in [
        ("tictactoe", "a1 b1 a2 b2", "a3", Reason::CompletesLine),
        ("tictactoe", "a1 b1 a2", "a3", Reason::BlocksFour),
        ("gomoku", "h8 g8 i8 a1 j8 a3 k8", "l8", Reason::BlocksFour),
        ("caro", "h8 g8 i8 a1 j8 a3 k8", "m8", Reason::BlocksFour),
        ("gomoku", "h8 a1 i8 a3 k8", "j8", Reason::BlocksOpenThree),
        ("gomoku", "h8 a1 i8 a3 j8", "f8", Reason::Positional),
        ("gomoku", "h8 a1 i8 a3", "j8", Reason::Makes(Threat::OpenThree)),
        ("gomoku", "h8 a1 i8 a3 j9 a5 j10", "j8", Reason::Prevents(Threat::DoubleThree)),
        ("renju", "h8 a1 i8 a3 j9 a5 j10", "j8", Reason::Positional),
    ] {
        assert_eq!(
            reason(game, moves, &format!("score cp 0 pv {next}")),
            expected,
            "{game} {moves}"
        );
    }
}

#[test]
fn a_win_is_named_by_how_its_line_is_forced() {
    let four_three = "h8 g8 i8 a1 j8 a3 k9 a5 k10 a7";
    let by_fours = "score mate 3 pv k8 l8 k7 k6 k11";
    assert_eq!(reason("gomoku", four_three, by_fours), win(3, WinKind::Fours));
    let by_threats = "score mate 3 pv j8 k8 j7 j6 j11";
    assert_eq!(reason("gomoku", "h8 a1 i8 a3 j9 a5 j10 a7", by_threats), win(3, WinKind::Threats));
}

#[test]
fn a_line_that_is_cut_short_or_illegal_is_not_called_a_win_by_fours() {
    for line in ["k8 l8", "k8 k8 k7 k6 k11"] {
        let reason =
            reason("gomoku", "h8 g8 i8 a1 j8 a3 k9 a5 k10 a7", &format!("score mate 3 pv {line}"));
        assert_eq!(reason, win(3, WinKind::Other));
    }
}

#[test]
fn a_quiet_move_is_explained_by_what_is_proven() {
    assert_eq!(reason("tictactoe", "", "score cp 0 proven draw pv b2"), Reason::HoldsDraw);
    assert_eq!(reason("gomoku", "h8", "score mate -18 pv i9"), Reason::DelaysLoss);
}
