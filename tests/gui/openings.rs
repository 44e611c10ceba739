//! Opening rules in the window.

use crate::desktop_with;
use crate::harness::{Desktop, MOCK};

fn between_people(rules: &str, rule: &str) -> Desktop {
    let game = format!(r#""rules": "{rules}", "opening_rule": "{rule}", "players": [null, null]"#);
    desktop_with(&format!(r#""game": {{{game}}}"#))
}

#[test]
fn swap2_is_played_through_by_keyboard_alone() {
    let desktop = between_people("standard", "swap2");
    let window = desktop.launch(&[]);
    window.sees("Player 1: place stone 1, a black one, anywhere");
    window.keys("space Up space Up Right Right space");
    window.sees("Player 2: choose your colour, or add two stones");
    window.sees("*Swap2 · Sosei (D3)");
    window.keys("Tab Tab Return");
    window.sees("Player 2: place stone 4, a white one, anywhere");
    window.keys("Down space Down space");
    window.sees("Player 2 chose to add two stones.");
    window.keys("Tab Return");
    window.sees("Player 1 swapped, and now has White.");
    window.keys("Down space");
    window.sees("j7, White");
    window.sees("Black to move");
    window.quit();
}

#[test]
fn taraguchi_is_played_through_an_offer_of_ten_and_a_restart() {
    let desktop = between_people("renju", "taraguchi10");
    let window = desktop.launch(&[]);
    window.press("a1");
    window.sees("a1 is not in the shaded area.");
    for name in [
        "h8",
        "Take Black",
        "h9",
        "Stay Black",
        "h7",
        "Stay White",
        "h10",
        "Offer 10 Moves",
        "g8",
        "i8",
    ] {
        window.press(name);
    }
    window.sees("i8 is the twin of A (g8)*");
    window.quit();

    let window = desktop.launch(&[]);
    window.sees("g8, offer A");
    (1..=9).for_each(|row| window.press(&format!("f{row}")));
    window.press("Offer These Moves");
    window.sees("Player 1: pick the lettered stone*");
    window.press("f7, offer H");
    window.sees("f7, Black");
    window.sees("White to move");
    assert_eq!(window.count("*, offer *"), 0);
    window.quit();
}

#[test]
fn our_engine_opens_for_one_that_knows_no_opening_rule() {
    let game = r#""game": {"rules": "standard", "opening_rule": "swap", "starter": "second"}"#;
    let desktop = desktop_with(game);
    let window = desktop.launch(&["--engine", MOCK]);
    window.sees("Your turn: choose your colour");
    window.sees("*does not know Swap, so Lianzhu’s engine plays the opening for it.");
    window.press("Take Black");
    window.until("the engine's own stone", || (window.count("*, White") == 2).then_some(()));
    window.quit();
}

#[test]
fn a_match_under_an_opening_rule_shows_the_roles_and_who_opens_for_a_stranger() {
    let bots = r#"[{"level": 1}, {"level": 1}]"#;
    let contest =
        format!(r#""rules": "gomoku:9x9", "opening_rule": "pro", "games": 2, "bots": {bots}"#);
    let desktop = desktop_with(&format!(r#""contest": {{{contest}}}"#));
    let window = desktop.launch(&["--engine", MOCK]);
    window.press("Match");
    window.press("Start Match");
    window.sees("2 of 2 games");
    window.sees("*Opening: */1*Responding: */1*Lianzhu’s engine plays its openings");
    window.quit();
}
