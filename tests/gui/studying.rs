//! Analysis and review.

use crate::harness::Desktop;

#[test]
fn analysis_shows_the_best_move_and_the_graph_can_be_clicked() {
    let desktop = Desktop::new();
    desktop.write("game.txt", "a1 b1 a2 b2");
    let window = desktop.launch(&["--game", "tictactoe", "game.txt"]);
    window.sees("a3, W1");
    window.sees("Win in 1");
    window.click("Winning chances");
    window.loses_sight_of("a2, X");
    window.sees("b1, O");
    window.quit();
}

#[test]
fn a_review_names_the_losing_move_and_offers_to_retry_it() {
    let desktop = Desktop::new();
    // White is not lost before the last mistake, so a faster machine finds no earlier one.
    desktop.write("game.txt", "d4 c4 e4 e5 f4 f5 g4 a15 h4");
    let window = desktop.launch(&["game.txt"]);
    window.press("Review the Game");
    window.sees("White lost the game with 8. a15");
    window.sees("Better was h4 *");
    window.press("Moves");
    window.sees("8. a15??");
    window.press("Mistakes");
    window.press("Retry from Here");
    window.sees("Your move");
    window.sees("Playing White");
    window.press("h4");
    window.sees("h4, White");
    window.quit();
}

#[test]
fn a_record_without_a_rule_follows_the_game_being_played_and_its_rule_can_be_changed() {
    let desktop = crate::desktop_with(r#""game": {"rules": "renju"}"#);
    desktop.write("a.sgf", "(;GM[4]SZ[15];B[hh];W[aa];B[ih];W[ao];B[jg];W[oa];B[jf];W[oo])");
    let window = desktop.launch(&["a.sgf"]);
    window.sees("j8, forbidden");
    window.click("Renju (assumed)");
    window.sees("Rule of This Game");
    window.xdotool(&["key", "Return"]);
    window.sees("j8, W3");
    window.sees("• a.sgf");
    window.quit();
}

#[test]
fn an_engine_that_talks_like_rapfi_fills_the_list_of_lines() {
    let brain = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/mock_brain.py");
    let entry = format!(
        r#"{{"program": "python3", "arguments": [{brain:?}, "rapfi"], "protocol": "gomocup"}}"#
    );
    let desktop = crate::desktop_with(&format!(r#""engines": {{"1": {entry}}}, "analyst": 1"#));
    desktop.write("game.txt", "h8 i9");
    let window = desktop.launch(&["game.txt"]);
    window.until("several scored moves", || (window.count("*, *%") > 1).then_some(()));
    window.quit();
}
