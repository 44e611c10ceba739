//! Other people's engines, and engines that fail.

use crate::harness::{Desktop, MOCK, engine};
use crate::{SETTINGS, against_mock, desktop_with, play_out};

#[test]
fn a_whole_game_is_played_against_a_gomocup_engine() {
    let entry = format!(r#"{{"program": {:?}, "protocol": "gomocup"}}"#, engine());
    let players = r#"[null, {"engine": 1, "move_time_ms": 100}]"#;
    let desktop = desktop_with(&format!(
        r#""engines": {{"1": {entry}}}, "game": {{"rules": "gomoku:8x8", "players": {players}}}"#
    ));
    let window = desktop.launch(&[]);
    assert_eq!(
        play_out(&window, "a1 h8 a8 h1 a3 h6 c1 f8 a6 h3 c8 f1 b2 g7 b7 g2"),
        "Lianzhu wins"
    );
    window.keys("ctrl+l");
    window.until("the log to show the dialect", || {
        window.text_of("Protocol Log")?.contains("> START 8").then_some(())
    });
    window.quit();
}

#[test]
fn an_engine_killed_in_mid_search_is_restarted_and_the_game_kept() {
    let desktop = desktop_with(
        r#""game": {"rules": "gomoku", "players": [null, {"algorithm": "minimax", "move_time_ms": 600000}]}"#,
    );
    let window = desktop.launch(&[]);
    window.press("h8");
    window.sees("Lianzhu is thinking…");
    window.until("the failure to be told", || {
        window.kill_engines();
        (window.count("Lianzhu was ended by signal 9.") == 1).then_some(())
    });
    window.press("Restart");
    window.sees("Lianzhu is thinking…");
    window.sees("h8, Black");
    window.until("a fresh engine", || (!window.engines().is_empty()).then_some(()));
    window.quit();
}

#[test]
fn each_fault_of_an_engine_is_named_and_play_goes_on_after_a_restart() {
    let desktop = Desktop::new();
    for (fault, message) in [
        ("die", "Mock die stopped with exit status 3. Its last words: mock: out of cheese"),
        ("taken", "Mock taken tried to play b2, which is taken."),
        ("gibberish", "Mock gibberish answered “e2e4”, which is not a move."),
    ] {
        let window = against_mock(&desktop, &format!("{fault} --once {fault}"));
        window.keys("ctrl+r");
        window.press("b2");
        window.sees(message);
        window.press("Restart");
        window.sees("a3, O");
        window.quit();
    }
}

#[test]
fn a_silent_engine_is_given_up_on() {
    let desktop = desktop_with(r#""game": {"players": [null, {"move_time_ms": 1}]}"#);
    let window = against_mock(&desktop, "hang");
    window.press("b2");
    window.sees("Mock hang gave no answer in *");
    window.sees("b2, X");
    window.quit();
}

#[test]
fn a_missing_engine_is_named() {
    let desktop = Desktop::new();
    let window = desktop.launch(&["--engine", "./no such engine"]);
    window.sees("The engine “./no such engine” was not found.");
    window.quit();
}

#[test]
fn an_engine_that_ignores_everything_does_not_outlive_the_window() {
    let desktop = Desktop::new();
    for end in [crate::Window::quit, crate::Window::kill] {
        let window = against_mock(&desktop, "hang --once hung");
        window.keys("ctrl+r");
        window.press("b2");
        window.until("it to hang", || std::fs::remove_file(desktop.path("hung")).ok());
        end(window);
        std::fs::remove_file(desktop.path(crate::GAME)).ok();
    }
}

#[test]
fn an_added_engine_gets_a_form_from_its_handshake() {
    let desktop = Desktop::new();
    let window = desktop.launch(&[]);
    window.keys("ctrl+comma");
    window.fill("Program", MOCK);
    window.press("Add an Engine");
    window.sees("Mock fair · nobody · UCI");
    window.sees("Move Overhead");
    assert!(window.count("Threads") > 0, "our own engine's options are there too");
    window.until("the engine to be stored", || {
        desktop.read(SETTINGS).contains("mock_engine.py").then_some(())
    });
    window.press("Remove Mock fair");
    window.loses_sight_of("Move Overhead");
    window.kill();
}

#[test]
fn markup_and_control_characters_from_outside_stay_text() {
    let desktop = Desktop::new();
    let handshake = r"id name <b>R&D\000\noption name <i>a&b type check default true\nuciok\n";
    let answers = format!(r#"uci) printf '{handshake}';; isready) echo readyok;; quit) exit;;"#);
    desktop.write("odd.sh", &format!("while read -r line; do case $line in {answers} esac; done"));
    let engines = r#""engines": {"1": {"program": "sh", "arguments": ["odd.sh"]}}"#;
    desktop.write(SETTINGS, &format!(r#"{{"version": 1, {engines}}}"#));
    desktop.write("<u>a&b_c.sgf", "(;GM[4]SZ[6];B[cc])");
    let window = desktop.launch(&["<u>a&b_c.sgf"]);
    window.sees("<u>a&b_c.sgf");
    window.keys("ctrl+s");
    window.until("it to be saved", || desktop.read("<u>a&b_c.sgf").contains("FF[4]").then_some(()));
    window.keys("ctrl+comma");
    window.sees("<b>R&D\u{fffd} · UCI");
    window.sees("<i>a&b");
    window.kill();
}
