//! The editor, and questions to the engine.

use crate::harness::Desktop;

#[test]
fn a_label_and_the_players_are_entered_turned_with_the_game_and_saved() {
    let desktop = Desktop::new();
    desktop.write("a.sgf", "(;GM[4]SZ[9]RU[gomoku];B[aa]C[a corner];W[ba])");
    let window = desktop.launch(&["a.sgf"]);
    window.sees("b9, White");
    window.keys("ctrl+e ctrl+shift+m Right space");
    window.sees("f5, label A");
    window.keys("Escape ctrl+backslash");
    window.sees("d5, label A");
    window.keys("ctrl+i");
    window.fill("Event", "Spring Cup");
    window.press("Done");
    window.sees("Spring Cup");
    window.keys("ctrl+f");
    window.fill("Find in Comments", "CORNER");
    window.keys("Return");
    window.sees("1/1");
    window.sees("h9, continuation");
    window.keys("ctrl+s");
    window.sees("Saved a.sgf");
    window.quit();
    let saved = desktop.read("a.sgf");
    assert!(saved.contains("LB[de:A]") && saved.contains("EV[Spring Cup]"), "{saved}");
}

#[test]
fn the_engine_names_the_defences_the_threat_and_a_win_by_fours() {
    let desktop = Desktop::new();
    desktop.write("a.txt", "h8 a1 i8 a3 j8");
    let window = desktop.launch(&["a.txt"]);
    window.sees("j8, Black");
    window.keys("ctrl+d");
    assert!(window.sees("Defences to Black’s win by fours: *").contains("g8"));
    window.keys("ctrl+t");
    window.sees("Given another move, Black would play * (Win in 2).");
    window.press("o15");
    window.sees("o15, White");
    window.keys("ctrl+u");
    window.sees("Black wins by fours: *");
    window.press("Add the Line of *");
    window.sees("7. *");
    window.sees("White to move");
    window.quit();
}
