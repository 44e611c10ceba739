//! The library in the window.

use crate::desktop_with;
use crate::harness::Desktop;

#[test]
fn a_game_that_made_way_for_another_is_found_after_a_crash() {
    let desktop = desktop_with(r#""game": {"players": [null, null]}"#);
    let window = desktop.launch(&[]);
    window.press("a1");
    window.press("c2");
    window.keys("ctrl+r ctrl+g");
    window.sees("*2 moves · Tic-Tac-Toe");
    window.kill();

    let window = desktop.launch(&[]);
    window.keys("ctrl+g");
    window.press("Player 1 – Player 2");
    window.sees("c2, O");
    window.quit();
}

#[test]
fn games_are_imported_studied_noted_reviewed_and_exported() {
    let desktop = Desktop::new();
    let game = "(;GM[4]SZ[6]RU[gomoku]PB[Ann]PW[Bo]RE[B+];B[aa];W[ab];B[ba];W[bb];B[ca];W[ff];B[da];W[df];B[ea])";
    desktop.write("club.sgf", game);
    let window = desktop.launch(&[]);
    window.keys("ctrl+shift+i");
    window.choose_file("Import into the Library", desktop.path("club.sgf").to_str().unwrap());
    window.sees("Added 1 game*");
    window.click_in("Library", "More Actions");
    window.sees("Review These Games");
    window.xdotool(&["key", "Return"]);
    window.sees("Reviewed 1 game*");
    window.click_in("Library", "More Actions");
    window.sees("Export These Games as SGF…");
    window.xdotool(&["key", "Down", "Return"]);
    window.choose_file("^Export$", desktop.path("out.sgf").to_str().unwrap());
    window.sees("Exported to *out.sgf");
    assert!(desktop.read("out.sgf").contains("Better was"), "{}", desktop.read("out.sgf"));

    window.press("Ann – Bo");
    window.sees("e6, X");
    window.keys("Home Page_Down ctrl+3");
    window.sees("For O, 1 game: 0 won, 0 drawn, 1 lost");
    window.fill("Note", "try the centre");
    window.quit();

    desktop.write("mirrored.txt", "f1");
    let window = desktop.launch(&["--game", "gomoku:6x6", "mirrored.txt"]);
    window.sees("f1, X");
    window.keys("ctrl+3");
    window.until("the note", || (window.text_of("Note")? == "try the centre").then_some(()));
    window.quit();
}
