//! Files and the clipboard.

use crate::SETTINGS;
use crate::harness::Desktop;

#[test]
fn a_file_is_opened_changed_saved_and_reopened() {
    let desktop = Desktop::new();
    desktop.write("a game.sgf", "(;GM[4]SZ[6]XX[kept];B[cc];W[dd]C[a note])");
    let window = desktop.launch(&["a game.sgf"]);
    window.sees("d3, O");
    window.press("Previous Move");
    window.sees("O to move");
    window.press("a1*");
    window.sees("2. a1");
    window.fill("Comment", "a bad idea");
    window.sees("• a game.sgf – Lianzhu");
    window.keys("ctrl+s");
    window.sees("a game.sgf – Lianzhu");
    window.quit();
    let saved = desktop.read("a game.sgf");
    assert!(
        ["XX[kept]", "a note", "a bad idea"].iter().all(|text| saved.contains(text)),
        "{saved}"
    );

    let elsewhere = Desktop::new();
    elsewhere.write("copy.sgf", &saved);
    let window = elsewhere.launch(&[]);
    window.keys("ctrl+o");
    window.choose_file("Open a Game", elsewhere.path("copy.sgf").to_str().unwrap());
    window.press("(2. a1)");
    window.sees("a1, O");
    window.quit();
}

#[test]
fn a_position_is_set_up_copied_pasted_and_exported() {
    let desktop = Desktop::new();
    let window = desktop.launch(&[]);
    window.keys("ctrl+b");
    window.sees("Set Up a Position");
    window.press("a1");
    window.press("c3");
    window.press("O to move");
    window.press("Done");
    window.loses_sight_of("Done");
    window.keys("ctrl+c");

    window.keys("ctrl+r");
    window.sees("Save Your Analysis?");
    window.press("Discard");
    window.sees("Your move");
    window.keys("ctrl+v");
    for name in ["O to move", "a1, X", "c3, X"] {
        window.sees(name);
    }

    window.keys("ctrl+shift+e");
    window.choose_file("Export", desktop.path("out.png").to_str().unwrap());
    window.until("the picture", || desktop.path("out.png").exists().then_some(()));
    assert!(std::fs::read(desktop.path("out.png")).unwrap().starts_with(b"\x89PNG"));
    window.quit();
}

#[test]
fn broken_settings_and_a_broken_record_are_explained() {
    let desktop = Desktop::new();
    desktop.write(SETTINGS, "{ not json");
    desktop.write("broken.sgf", "(;SZ[99];B[aa])");
    let window = desktop.launch(&["broken.sgf"]);
    window.sees("*kept the file as *settings.unreadable-1.json");
    window.sees("*broken.sgf*99*");
    window.sees("Your move");
    window.kill();
    assert_eq!(desktop.read(".config/lianzhu/settings.unreadable-1.json"), "{ not json");
}

#[test]
#[ignore = "reads ../shared"]
fn a_large_tree_of_variations_opens_and_can_be_walked() {
    let file =
        concat!(env!("CARGO_MANIFEST_DIR"), "/../../shared/data/sgf/big_tree_from_renlib.sgf");
    let desktop = Desktop::new();
    let window = desktop.launch(&[file]);
    window.sees("d12, Black");
    window.press("(1. h8)");
    window.sees("h8, Black");
    window.press("Next Move");
    window.sees("*, White");
    window.kill();
}
