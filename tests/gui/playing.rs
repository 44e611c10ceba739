//! Games in the window.

use crate::harness::Desktop;
use crate::{GAME, against_mock, desktop_with, play_out};

#[test]
fn a_game_is_lost_to_the_real_engine_and_the_score_runs_on() {
    let desktop = desktop_with(r#""game": {"players": [null, {"algorithm": "alphabeta"}]}"#);
    let window = desktop.launch(&[]);
    // Edges first make no line, and lose to perfect play.
    assert_eq!(play_out(&window, "a2 b1 c2 b3 a1 c3 a3 c1 b2"), "Lianzhu wins");
    window.sees("* · total *");
    window.press("Play Again");
    window.sees("Your move");
    window.sees("0 : 1");
    window.loses_sight_of("*, X");
    window.quit();
}

#[test]
fn a_game_is_won_against_the_real_engine_with_the_mouse() {
    let desktop = desktop_with(r#""game": {"players": [null, {"algorithm": "alphabeta"}]}"#);
    // X, to move, can make two threats at once on a3.
    desktop.write("fork.txt", "a1 b1 b2 c3");
    let window = desktop.launch(&["--game", "tictactoe", "fork.txt"]);
    window.sees("c3, O");
    window.press("Play");
    window.sees("Your move");
    window.click("a3");
    window.sees("a3, X");
    window.click(if window.sees_any(&["a2, O", "c1, O", "b3, O", "c2, O"]) == "a2, O" {
        "c1"
    } else {
        "a2"
    });
    window.sees("You win!");
    window.quit();
}

#[test]
fn undo_keeps_its_place_when_the_game_ends() {
    let desktop = Desktop::new();
    let window = desktop.launch(&["--game", "gomoku"]);
    let place = window.place_of("Undo");
    window.press("Resign");
    window.place_of("Play Again");
    assert_eq!(window.place_of("Undo"), place);
    window.quit();
}

#[test]
fn two_people_play_by_keyboard_alone() {
    let desktop = desktop_with(r#""game": {"players": [null, null]}"#);
    let window = desktop.launch(&[]);
    window.sees("X to move");
    window.keys("space");
    window.sees("b2, X");
    window.keys("Up Up Left Return");
    window.sees("a3, O");
    window.keys("ctrl+z");
    window.sees("O to move");
    window.keys("ctrl+shift+z");
    window.sees("a3, O");
    window.keys("ctrl+question");
    window.sees("Move Between Points");
    window.kill();
}

#[test]
fn a_reply_that_comes_after_undo_is_never_played() {
    let desktop = Desktop::new();
    let window = against_mock(&desktop, "late --delay 600 --once was-late");
    window.press("b2");
    window.until("the engine to think", || desktop.path("was-late").exists().then_some(()));
    window.sees("Mock late is thinking…");
    window.press("Undo");
    window.sees("Your move");
    // The first search would have answered a3.
    window.press("a3");
    window.sees("b3, O");
    assert_eq!((window.count("*, X"), window.count("*, O")), (1, 1));
    window.quit();
}

#[test]
fn a_forbidden_point_is_marked_and_explained_and_a_hint_says_why() {
    let desktop = Desktop::new();
    desktop.write("renju.txt", "f8 a1 g8 a2 h9 a3 h10 a4");
    let window = desktop.launch(&["--game", "renju", "renju.txt"]);
    window.sees("a4, White");
    window.keys("alt+1");
    window.sees("Your move");
    window.press("h8, forbidden");
    window.sees("h8 is forbidden to Black: it makes two open threes at once");
    window.press("Hint");
    window.sees("Try a5: it blocks a four");
    window.sees("a5, suggested");
    assert_eq!(window.count("h8, Black"), 0);
    window.quit();
}

#[test]
fn two_engines_can_be_paused_and_stepped() {
    let bot = r#"{"algorithm": "random"}"#;
    let desktop =
        desktop_with(&format!(r#""game": {{"rules": "8x8x8", "players": [{bot}, {bot}]}}"#));
    let window = desktop.launch(&[]);
    window.sees("*, O");
    window.press("Pause");
    window.sees("Paused");
    let stones = || window.count("*, X") + window.count("*, O");
    let before = stones();
    window.press("One Move");
    window.until("one more stone", || (stones() == before + 1).then_some(()));
    window.sees("Paused");
    window.quit();
}

#[test]
fn the_new_game_form_starts_a_game_with_the_chosen_board() {
    let desktop = desktop_with(r#""game": {"rules": "6x5x4", "balanced_opening": true}"#);
    let window = desktop.launch(&[]);
    window.keys("ctrl+n");
    window.fill("Columns", "9");
    window.press("Start");
    window.sees("i5*");
    window.sees("*, Black");
    window.sees("Your move");
    window.quit();
    assert!(desktop.read(crate::SETTINGS).contains("9x5x4"));
}

#[test]
fn the_game_comes_back_after_the_program_is_killed() {
    let desktop = Desktop::new();
    let window = desktop.launch(&["--game", "6x5x4"]);
    window.press("c3");
    let reply = window.sees("*, O");
    window.until("the game to be stored", || {
        desktop.read(GAME).contains(&format!("c3 {}", &reply[..2])).then_some(())
    });
    assert!(!window.engines().is_empty());
    window.kill();

    let window = desktop.launch(&[]);
    for name in ["c3, X", &reply, "Your move"] {
        window.sees(name);
    }
    window.quit();
}

#[test]
fn the_interface_follows_a_chinese_locale() {
    let mut desktop = Desktop::new();
    desktop.set("LANGUAGE", "zh_CN");
    let window = desktop.launch(&[]);
    window.sees("轮到你了");
    window.press("认输");
    window.sees("电脑获胜（你认输了）");
    window.sees("电脑·难度5");
    window.press("再来一局");
    window.keys("ctrl+b");
    window.sees("摆棋");
    window.press("实验室");
    window.sees("剪枝次数");
    window.press("比赛");
    window.sees("开始比赛");
    window.quit();
}
