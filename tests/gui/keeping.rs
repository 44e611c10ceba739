//! Nothing is lost or overwritten: undo, questions before a file is replaced, and two windows.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::harness::Desktop;

const GAME: &str = "(;GM[4]SZ[6];B[cc];W[dd]C[a note])";

#[test]
fn a_deletion_is_undone_by_its_key_and_a_read_only_file_leads_to_save_as() {
    let desktop = Desktop::new();
    desktop.write("a.sgf", GAME);
    fs::set_permissions(desktop.path("a.sgf"), fs::Permissions::from_mode(0o444)).unwrap();
    let window = desktop.launch(&["a.sgf"]);
    window.sees("d3, O");
    window.keys("ctrl+Delete");
    window.sees("• a.sgf");
    window.keys("ctrl+z");
    window.sees("d3, O");
    assert_eq!(window.text_of("Comment").unwrap(), "a note");
    window.keys("ctrl+shift+z");
    window.loses_sight_of("d3, O");

    window.keys("ctrl+s");
    window.sees("The File Is Read-Only");
    window.press("Save As…");
    window.choose_file("Save the Game", desktop.path("b.sgf").to_str().unwrap());
    window.sees("*b.sgf – Lianzhu");
    window.quit();
    assert_eq!(desktop.read("a.sgf"), GAME);
    assert!(desktop.read("b.sgf").contains("B[cc])"));
}

#[test]
fn a_file_that_changed_between_two_runs_is_replaced_only_on_request() {
    let desktop = Desktop::new();
    desktop.write("a.sgf", GAME);
    let window = desktop.launch(&["a.sgf"]);
    window.sees("d3, O");
    window.quit();
    let newer = "(;GM[4]SZ[15];B[hh])";
    desktop.write("a.sgf", newer);

    let window = desktop.launch(&[]);
    window.sees("d3, O");
    window.keys("ctrl+s");
    window.sees("The File May Have Changed");
    assert_eq!(desktop.read("a.sgf"), newer);
    window.press("Replace");
    window.until("the file to be saved", || desktop.read("a.sgf").contains("FF[4]").then_some(()));
    window.quit();
    assert!(desktop.read("a.sgf").contains("a note"));
}

#[test]
fn a_guessed_encoding_is_flagged_guards_the_file_and_can_be_chosen() {
    let desktop = Desktop::new();
    let big5 = b"(;GM[4]SZ[6];B[cc]C[\xb6\xc2\xb4\xd1\xa5\xb2\xb3\xd3])";
    fs::write(desktop.path("a.sgf"), big5).unwrap();
    let window = desktop.launch(&["a.sgf"]);
    window.sees("*(guessed)");
    window.keys("ctrl+s");
    window.sees("Replace the Original?");
    window.press("Cancel");
    assert_eq!(fs::read(desktop.path("a.sgf")).unwrap(), big5);

    window.click("*(guessed)");
    window.sees("Rule of This Game");
    window.xdotool(&["key", "Up", "Return"]);
    window.press("Open Again");
    window.loses_sight_of("*(guessed)");
    window.keys("ctrl+s");
    window.until("the file to be saved", || desktop.read("a.sgf").contains("FF[4]").then_some(()));
    let shown = window.text_of("Comment").unwrap();
    window.quit();
    assert!(desktop.read("a.sgf").contains(&format!("C[{shown}]")));
}

#[test]
fn a_file_that_fails_in_a_guessed_encoding_offers_the_others() {
    let desktop = Desktop::new();
    fs::write(desktop.path("a.sgf"), b"(;GM[4]SZ[99]C[\xb6\xc2\xb4\xd1];B[cc])").unwrap();
    let window = desktop.launch(&["a.sgf"]);
    window.sees("*may be in another encoding*a.sgf*99*");
    window.sees("Open Again");
    window.kill();
}

#[test]
fn two_windows_keep_their_own_work_and_a_half_made_position() {
    let desktop = Desktop::new();
    let first = desktop.launch(&[]);
    first.sees("Your move");
    let second = desktop.launch(&["--game", "6x5x4"]);
    second.keys("ctrl+b");
    second.sees("Set Up a Position");
    second.press("f5");
    second.sees("f5, X");
    second.keys("ctrl+m");
    second.quit();
    first.press("b2");
    first.sees("b2, X");
    first.keys("ctrl+k");
    first.quit();
    let settings = desktop.read(crate::SETTINGS);
    assert!(settings.contains(r#""move_numbers": true"#), "{settings}");
    assert!(settings.contains(r#""coordinates": false"#), "{settings}");

    let first = desktop.launch(&[]);
    first.sees("b2, X");
    first.sees("Unsaved work from another window");
    let second = desktop.launch(&[]);
    second.sees("f5, X");
    second.quit();
    first.quit();
}
