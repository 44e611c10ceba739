//! Yixin-Board's extensions of the Gomocup dialect.

use std::collections::BTreeMap;

use lianzhu_rules::Score;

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
        outline("yxblockpath;1,1;2,2;done;yxblockpathreset;start 15;board;done"),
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

/// The lines for commands joined by `;`, after a position.
fn after(stones: &str, commands: &str) -> Vec<String> {
    run(format!("info max_depth 2;info seed 1;yxboard;{stones};done;{commands}").replace(';', "\n"))
}

/// What the window writes on its board, by the first point of each line: `(EVAL, WINRATE)`.
fn tags(lines: &[String]) -> BTreeMap<&str, (&str, f64)> {
    let (mut tags, mut fields) = (BTreeMap::new(), BTreeMap::new());
    for field in lines.iter().filter_map(|line| line.strip_prefix("INFO ")) {
        match field.split_once(' ').unwrap() {
            ("PV", "DONE") => {
                assert!(fields.contains_key("DEPTH") && fields.contains_key("NUMPV"));
                let first = str::split(fields["BESTLINE"], ' ').next().unwrap();
                tags.insert(first, (fields["EVAL"], fields["WINRATE"].parse().unwrap()));
                fields.clear();
            }
            (key, value) => drop(fields.insert(key, value)),
        }
    }
    tags
}

/// The side to move has an open three on row 3.
const THREE: &str = "3,6,1;14,0,2;3,7,1;12,0,2;3,8,1;10,14,2";
/// The other side has a four on row 3, which only 3,10 stops.
const FOUR: &str = "3,6,2;3,5,1;3,7,2;12,0,1;3,8,2;10,14,1;3,9,2";
const QUIET: &str = "7,7,2;6,8,1;6,6,2";

#[test]
fn show_detail_puts_wins_and_win_rates_on_the_board() {
    let lines = after(THREE, "info show_detail 3;yxnbest 2");
    assert_eq!([tags(&lines)["3,5"], tags(&lines)["3,9"]], [("+M3", 1.0); 2]);
    let lines = after(QUIET, "info show_detail 3;yxnbest 1");
    let (eval, rate) = tags(&lines)[lines.last().unwrap().as_str()];
    assert!((rate - Score::Estimate(eval.parse().unwrap()).win_rate()).abs() < 0.001);
}

#[test]
fn the_original_window_gets_no_info_line_which_it_would_take_for_a_move() {
    let lines = after(QUIET, "info show_detail 1;yxshowinfo;yxnbest 2");
    assert!(lines[..lines.len() - 1].iter().all(|line| line.starts_with("MESSAGE ")), "{lines:?}");
}

#[test]
fn yxsearchdefend_judges_every_move() {
    let lines = after(FOUR, "info show_detail 2;yxsearchdefend");
    let losses = tags(&lines).into_values().filter(|&tag| tag == ("-M2", 0.0)).count();
    assert_eq!((lines.last().unwrap().as_str(), losses), ("3,10", 225 - 7 - 1));
}

#[test]
fn blocked_points_are_not_played_until_they_are_freed() {
    let best = |commands: &str| {
        let again = format!("start 15 15;board;{THREE};done");
        after(THREE, &format!("yxblock;3,5;3,9;done;{commands};{again}")).pop().unwrap()
    };
    assert!(!["3,5", "3,9"].contains(&best("").as_str()) && best("").contains(','));
    assert_eq!([best("yxblockundo;3,9;done"), best("yxblockundo;3,5;done")], ["3,9", "3,5"]);
    assert!(["3,5", "3,9"].contains(&best("yxblockreset").as_str()));
    assert_eq!(outline("yxblock;15,0;done;yxblock;1,1,1;done;begin"), "ERROR ERROR move");
}

#[test]
fn yxbalanceone_plays_the_move_nearest_to_the_bias() {
    for bias in [-400, -150] {
        let lines = after(QUIET, &format!("info show_detail 2;yxbalanceone {bias}"));
        let all = after(QUIET, "info show_detail 2;yxsearchdefend");
        let distance =
            |eval: &str| eval.parse::<i32>().map_or(u32::MAX, |eval| eval.abs_diff(bias));
        let nearest = tags(&all).values().map(|tag| distance(tag.0)).min().unwrap();
        assert_eq!(distance(tags(&lines)[lines.last().unwrap().as_str()].0), nearest);
    }
}

#[test]
fn yxbalancetwo_plays_a_move_for_each_side_even_if_stopped() {
    let lines = after(FOUR, "yxbalancetwo 0;takeback 3,10");
    assert!(
        lines[lines.len() - 2].starts_with("3,10 ") && lines.last().unwrap() == "OK",
        "{lines:?}"
    );
    let lines = after(QUIET, "info max_depth 0;info timeout_turn 9999999;yxbalancetwo -20;yxstop");
    let (first, second) = lines.last().unwrap().split_once(' ').unwrap();
    assert!(first != second && second.contains(','));
}
