//! Yixin-Board's extensions of the Gomocup dialect.

use super::gomocup::{answers, outline};
use crate::driver::{Session, run};

/// Row, column and owner: the side to move has two twos that cross on row 7, column 9.
const TWOS: &str = "7,7,1;14,0,2;7,8,1;12,0,2;6,9,1;10,0,2;5,9,1;8,0,2";

#[test]
fn rule_2_is_renju_even_if_it_came_before_yixin_board_showed_itself() {
    let script = format!("info rule 2;start 15;yxboard;{TWOS};done;yxshowforbid");
    assert_eq!(answers(&script), ["OK", "FORBID 0709."]);
    assert_eq!(answers(&format!("start 15;yxboard;{TWOS};done;yxshowforbid")), ["OK", "FORBID ."]);
}

#[test]
fn fouls_are_blacks_whoever_is_to_move() {
    let white_to_move = "7,7,2;14,0,1;7,8,2;12,0,1;6,9,2;10,0,1;5,9,2";
    let script = format!("info rule 2;yxboard;{white_to_move};done;yxshowforbid");
    assert_eq!(answers(&script), ["FORBID 0709."]);
}

#[test]
fn on_a_rectangle_points_are_row_then_column() {
    let four = "0,19,2;0,0,1;1,18,2;2,0,1;2,17,2;4,0,1;3,16,2";
    assert_eq!(answers(&format!("start 20 6;board;{four};done")), ["OK", "4,15"]);
}

#[test]
fn points_after_an_unknown_command_are_not_commands() {
    assert_eq!(
        outline("yxblock;1,1;2,2;done;yxblockreset;start 15;board;done"),
        "UNKNOWN UNKNOWN OK move"
    );
}

#[test]
fn yxnbest_ranks_moves_and_plays_the_best() {
    let lines =
        run("yxshowinfo\ninfo max_depth 2\nyxboard\n7,7,2\n8,8,1\n7,9,2\ndone\nyxnbest 3\n");
    let [first, _, third, best] = &lines[lines.len() - 4..] else { unreachable!() };
    assert!(first.contains(" multipv 1 ") && third.contains(" multipv 3 "), "{lines:?}");
    let (row, column) = best.split_once(',').unwrap();
    let (row, column): (u8, u8) = (row.parse().unwrap(), column.parse().unwrap());
    assert!(first.contains(&format!(" pv {}{}", char::from(b'a' + column), 15 - row)), "{lines:?}");
}

#[test]
fn yxstop_gets_the_move_at_once() {
    let mut session = Session::start();
    session.send("info timeout_turn 9999999\nturn 7,7\nyxstop\nyxhashclear\nabout");
    let lines = session.until("name=");
    assert!(matches!(
        lines[lines.len() - 2].parse(),
        Ok(lianzhu_protocol::gomocup::Reply::Move(_))
    ));
}
