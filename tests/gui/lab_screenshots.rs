//! Every panel of the Lab, and the list of earlier matches.

use std::path::Path;
use std::thread::sleep;
use std::time::Duration;

use crate::desktop_in;

/// Each picture's name, the keys that lead to it, and the seconds that it takes to fill. Keys that
/// start with `@` are the name of a widget to click, in English and in Chinese.
type Scene = (&'static str, &'static str, u64);

/// By game and moves.
const SCENES: [(&str, &str, &[Scene]); 2] = [
    (
        "tictactoe",
        "b2 a3 a1 c3",
        &[
            ("comparison", "alt+3", 2),
            ("cutoff", "ctrl+2 period slash period period period period period period", 0),
            (
                "select",
                "@Whose*|显示哪种* End Up Return period slash slash slash slash slash period period",
                0,
            ),
            ("depth", "ctrl+4 @Run|运行", 2),
            ("strength", "@Nodes*|节点数与深度 Down Return @Run|运行", 3),
            ("learning", "@Strength*|棋力与* Down Return @Run|运行", 20),
            ("earlier", "alt+4 @Start*|开始比赛 @Earlier*|以往的比赛", 1),
        ],
    ),
    (
        "gomoku",
        "h8 i9 g8 i10 f8",
        &[
            ("comparison", "alt+3", 8),
            ("evaluators", "ctrl+3", 1),
            ("zoomed", "ctrl+2 period period period period period period period 0", 1),
            ("playout", "0 @Whose*|显示哪种* End Up Return period period period", 0),
            (
                "puct",
                "@Whose*|显示哪种* End Return period slash slash slash slash period period",
                0,
            ),
            ("settings", "@Budget*|预算与开关", 0),
        ],
    ),
];

pub fn every_panel(folder: &Path, theme: &str, language: &str, width: u16) {
    for (game, moves, scenes) in SCENES {
        let desktop = desktop_in(language, theme, width, moves);
        let window = desktop.launch(&["--game", game, "game.txt"]);
        window.sees("a1*");
        window.keys("Escape");
        for (name, keys, seconds) in scenes {
            for key in keys.split(' ') {
                match key.strip_prefix('@').and_then(|names| names.split_once('|')) {
                    Some((english, _)) if language == "en" => window.click(english),
                    Some((_, chinese)) => window.click(chinese),
                    None => window.xdotool(&["key", key]),
                }
                let starts_work = key.contains(['@', '+']) || key == "Return";
                sleep(Duration::from_millis(if starts_work { 1200 } else { 50 }));
            }
            window.xdotool(&["mousemove", "1399", "999"]);
            sleep(Duration::from_secs(1 + *seconds));
            let path = folder.join(format!("lab-{game}-{name}-{width}-{theme}-{language}.png"));
            // The screen is taken, not the window, so that a popover is in the picture.
            let crop = format!("{}x730+5+5", width - 10);
            let target = format!("PNG24:{}", path.display());
            let options = ["-window", "root", "-crop", &crop, "+repage", &target];
            desktop.run("import", &options).expect("ImageMagick takes the picture");
        }
        window.kill();
    }
}
