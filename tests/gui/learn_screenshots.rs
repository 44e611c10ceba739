//! Pictures of the Learn page, of the coach and of the rules.

use std::path::Path;
use std::thread::sleep;
use std::time::Duration;

use super::{SETTINGS, WIDE, desktop, desktop_in, shoot, shoot_window};

/// The picture in the manual: a lesson, after a right answer.
pub fn lesson(folder: &Path) {
    let desktop = desktop("light", WIDE, "");
    let window = desktop.launch(&[]);
    window.keys("alt+5");
    window.press("4. Double Threats");
    window.click("i8");
    window.press("Next");
    window.click("i8");
    window.sees("A four-three. *");
    shoot(&desktop, &window, &folder.join("learn.png"));
    window.kill();
}

pub fn every_part(folder: &Path, theme: &str, language: &str, width: u16) {
    let desktop = desktop_in(language, theme, width, "h8 h9 i8 g7 j8");
    desktop.write(".local/share/lianzhu/progress.json", include_str!("samples/progress-1.json"));
    let coached = desktop.read(SETTINGS).replace(r#""window""#, r#""coach": true, "window""#);
    desktop.write(SETTINGS, &coached);
    let window = desktop.launch(&["--game", "renju", "game.txt"]);
    window.sees("h8*");
    let path = |name: &str| folder.join(format!("learn-{name}-{width}-{theme}-{language}.png"));
    // Each has the keys that lead to it.
    for (name, keys) in [
        ("course", "alt+5"),
        ("lesson", "Return"),
        ("wrong-answer", "Up Right Right space"),
        ("right-answer", "Down space"),
        ("puzzle", "ctrl+2"),
        ("hint", "ctrl+h ctrl+h"),
        ("refuted", "Up Up Up Up Up Up Up Left Left Left Left Left Left Left Left Left space"),
        ("progress", "ctrl+3"),
        ("levels", &["Tab"; 15].join(" ")),
        ("coach", "alt+1"),
        ("warning", "Down Down Down space"),
    ] {
        window.keys(keys);
        sleep(Duration::from_secs(if name == "refuted" { 3 } else { 0 }));
        shoot(&desktop, &window, &path(name));
    }
    window.keys("ctrl+n");
    shoot_window(&desktop, &window, "^(New Game|新对局)$", "990x730+5+5", &path("levels-form"));
    window.press(if language == "en" { "Cancel" } else { "取消" });
    window.keys("F1");
    shoot_window(&desktop, &window, "^(Renju|连珠（有禁手）)$", "990x730+5+5", &path("rules"));
    window.kill();
}
