//! Takes the pictures in the README, into the folder that its argument names.

#[allow(dead_code, unused_imports, reason = "the tests use the rest of it")]
mod harness;

use std::path::Path;
use std::thread::sleep;
use std::time::Duration;

use harness::{Desktop, Window};

/// A game that the engine played against itself at two levels.
const GAME: &str = "h8 h9 j10 i9 k9 i8 i11 h12 j7 j11 i7 i10 g8 k12 l13 i12 j12 h13 k10 f15 g14 k7 \
                    j8 h11 h10 h14 h15 f9 h6 l10 g5";

fn desktop(theme: &str, record: &str) -> Desktop {
    let desktop = Desktop::new();
    let settings = format!(r#"{{"version": 1, "appearance": {{"theme": "{theme}"}}}}"#);
    desktop.write(".config/lianzhu/settings.json", &settings);
    let look = "[Settings]\ngtk-font-name=Cantarell 11\ngtk-decoration-layout=:close\n";
    desktop.write(".config/gtk-4.0/settings.ini", look);
    desktop.write("game.txt", record);
    desktop
}

fn shoot(desktop: &Desktop, window: Window, path: &Path) {
    window.xdotool(&["mousemove", "1399", "999"]);
    sleep(Duration::from_secs(2));
    // Without a compositor GTK draws a frame in place of its shadow, which is cut off.
    let target = format!("PNG24:{}", path.display());
    let options = [
        "-window",
        &window.x_window("Lianzhu"),
        "-crop",
        "990x730+5+5",
        "+repage",
        "-strip",
        &target,
    ];
    desktop.run("import", &options).expect("ImageMagick takes the picture");
    window.kill();
}

fn main() {
    let folder = std::env::args().nth(1).expect("a folder for the pictures");
    let folder = std::path::absolute(folder).unwrap();
    let opening: Vec<_> = GAME.split(' ').take(12).collect();

    let playing = desktop("light", &opening.join(" "));
    let window = playing.launch(&["game.txt"]);
    window.sees("Engine Analysis");
    window.press("Play");
    window.press("g8");
    window.until("a reply", || (window.count("*, White") == 7).then_some(()));
    window.press("Hint");
    window.sees("Try *");
    shoot(&playing, window, &folder.join("play.png"));

    let reviewing = desktop("dark", GAME);
    let window = reviewing.launch(&["game.txt"]);
    window.press("Review the Game");
    window.press("*?? · *");
    window.press("Previous Move");
    shoot(&reviewing, window, &folder.join("review.png"));

    let lab = desktop("light", "b2 a3 a1 c3");
    let window = lab.launch(&["--game", "tictactoe", "game.txt"]);
    window.sees("Engine Analysis");
    window.press("Lab");
    window.press("Search Tree");
    window.press("a2: *");
    window.press("b1: *");
    window.sees("*pruned*");
    shoot(&lab, window, &folder.join("lab.png"));
}
