//! `lianzhu review`, at a node limit so that the result is the same on any machine.

use std::fs;

use lianzhu_rules::{Game, Rules};
use serde_json::{Value, json};

use super::{Printed, column, run_in};

const IGNORED_FOUR: &str = "d4 k10 e4 k11 f4 c4 g4 a15 h4";

fn review(record: &str, more: &str) -> Printed {
    let scratch = tempfile::tempdir().unwrap();
    fs::write(scratch.path().join("game"), record).unwrap();
    run_in(scratch, &format!("review game -e nodes=10000 {more}"))
}

fn losing_move(record: &str, game: &str) -> Value {
    let losing = &review(record, &format!("--game {game} --json")).json()["losing_move"];
    json!([losing["number"], losing["played"], losing["reason"]])
}

#[test]
fn an_ignored_four_is_the_losing_move_and_the_block_is_the_defence() {
    let printed = review(IGNORED_FOUR, "");
    assert!(printed.text().contains("8. White a15 leaves a four unblocked"), "{}", printed.stdout);
    assert!(
        printed
            .text()
            .ends_with("The losing move was White's a15, move 8; h4 was the best defence.\n")
    );
    let rates = review(IGNORED_FOUR, "--json").json()["black_win_rates"].clone();
    assert_eq!(rates.as_array().unwrap()[8..], [1.0, 1.0]);
}

#[test]
fn an_ignored_four_is_the_losing_move_even_if_a_long_win_followed_the_block() {
    let fen = Game::from_text(Rules::GOMOKU, "d4 k10 e4 k11 f4 c4 g4").unwrap().fen();
    let scratch = tempfile::tempdir().unwrap();
    fs::write(scratch.path().join("game"), format!("{fen} moves a15 h4")).unwrap();
    let losing = &run_in(&scratch, "review game --json -e nodes=5000000").json()["losing_move"];
    assert_eq!((&losing["better"], &losing["before"]["proven"]), (&json!("h4"), &json!("loss")));
}

#[test]
fn the_losing_move_is_the_last_that_had_a_defence_rather_than_the_last_played() {
    let expected = json!([6, "a15", "ignores an open three and allows a win by fours in 2"]);
    assert_eq!(losing_move("h8 h9 i8 g10 j8 a15 k8 l8 g8", "gomoku"), expected);
    assert_eq!(losing_move("h8 h9 i8 g10 j8 a15", "gomoku"), expected);
    assert_eq!(
        losing_move("a1 a2 b2 c3 c1 b1 a3", "tictactoe"),
        json!([2, "a2", "allows a win by threats in 3"])
    );
}

#[test]
fn a_foul_is_named() {
    let losing = losing_move("h8 a1 i8 a15 j9 o1 j10 o15 j8", "renju");
    assert_eq!(losing, json!([9, "j8", "is forbidden: double three"]));
}

#[test]
fn a_win_passed_up_is_a_mistake_and_a_draw_has_no_losing_move() {
    let review = review("a1 b1 a2 b2 b3 a3 c1 c2 c3", "--game tictactoe --json").json();
    let missed = review["mistakes"]
        .as_array()
        .unwrap()
        .iter()
        .find(|mistake| mistake["number"] == 5)
        .unwrap();
    assert_eq!(
        (&missed["better"], &missed["reason"]),
        (&json!("a3"), &json!("misses a win at once"))
    );
    assert_eq!(review["losing_move"], json!(null));
}

#[test]
fn perfect_play_and_an_empty_record_have_no_mistakes() {
    for record in ["b2 a1 c3 a3 a2 c2 b1 b3 c1", "(;)"] {
        assert_eq!(
            column(&review(record, "--game tictactoe --json").json()["mistakes"], "played"),
            json!([])
        );
    }
}

#[test]
fn the_annotated_file_keeps_the_game_and_adds_the_defence_once() {
    let scratch = tempfile::tempdir().unwrap();
    fs::write(scratch.path().join("game"), format!("{IGNORED_FOUR}\nh8 i9\n")).unwrap();
    run_in(&scratch, "review game -e nodes=10000 --out game").text();
    let once = fs::read_to_string(scratch.path().join("game")).unwrap();
    assert!(once.contains("(;W[aa]BM[2]C[a15 leaves a four") && once.contains("(;W[hl]"), "{once}");
    assert_eq!(
        run_in(&scratch, "convert game --to moves").text(),
        format!("{IGNORED_FOUR}\nh8 i9\n")
    );
    run_in(&scratch, "review game -e nodes=10000 --out game").text();
    assert_eq!(fs::read_to_string(scratch.path().join("game")).unwrap(), once);
}

/// The mock scores every position 308 for the side to move, and the empty board not at all.
#[test]
fn another_engine_can_judge_and_its_score_for_a_forced_reply_is_not_believed() {
    let scratch = tempfile::tempdir().unwrap();
    for moves in ["d4 c4 e4 k11 f4 a1 g4", "d4 c4 e4 k11 f4 a1 g4 h4"] {
        fs::write(scratch.path().join("game"), moves).unwrap();
        let command = format!("review game --json -e '{} depth=3'", crate::client::brain("rapfi"));
        let rates = &run_in(&scratch, &command).json()["black_win_rates"];
        assert_eq!(rates[7], 0.8, "{rates}");
    }
}

#[test]
fn a_four_need_not_be_blocked_when_a_second_pass_draws() {
    let mistakes =
        &review("h8 a1 i8 a3 j8 a5 k8 a7 pass g8 l8", "--game renju --json").json()["mistakes"];
    let [.., pass, block] = &mistakes.as_array().unwrap()[..] else { panic!("{mistakes}") };
    assert_eq!((&pass["played"], &pass["after"]["proven"]), (&json!("pass"), &json!("draw")));
    assert_eq!((&block["played"], &block["better"]), (&json!("g8"), &json!("pass")));
}

/// The mock ignores `searchmoves`, and so would play a15 too, where c4 or g4 defends.
#[test]
fn a_position_is_not_proven_lost_by_one_move_that_loses() {
    let scratch = tempfile::tempdir().unwrap();
    fs::write(scratch.path().join("game"), "d4 k10 e4 k11 f4 a15 g4 c4 h4").unwrap();
    let command = format!("review game --json -e '{} depth=3'", crate::client::brain("rapfi"));
    let mistakes = &run_in(&scratch, &command).json()["mistakes"];
    let k11 = mistakes.as_array().unwrap().iter().find(|mistake| mistake["played"] == "k11");
    assert_eq!(k11.unwrap()["after"]["proven"], Value::Null, "{mistakes}");
    let printed = run_in(&scratch, &command.replace("--json", ""));
    assert!(printed.text().ends_with("White lost, but the engine found no defence to show.\n"));
}

#[test]
#[ignore = "reads ../shared"]
fn a_tournament_game_has_a_losing_move_by_its_loser() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../shared/data/psq");
    let review =
        run_in(folder, "review gomocup2024_Renju_0_13_0_1.psq -e nodes=10000 --json").json();
    assert_eq!(review["black_win_rates"].as_array().unwrap().len(), 44);
    assert_eq!(review["losing_move"]["side"], "white");
    // No move can escape from a position that is proven lost for White.
    let rates = review["black_win_rates"].as_array().unwrap();
    assert!((1..43).step_by(2).all(|ply| rates[ply] != 1.0 || rates[ply + 1] == 1.0), "{rates:?}");
}
