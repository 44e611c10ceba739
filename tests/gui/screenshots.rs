//! Takes the pictures in the README, into the folder that its first argument names. With a second,
//! `--all`, it takes every page instead: light and dark, in both languages, narrow and wide.
//! `--pages`, `--openings`, `--lab` and `--learn` each take a part of those.

#[allow(dead_code, unused_imports, reason = "the tests use the rest of it")]
mod harness;
mod lab_screenshots;
mod learn_screenshots;

use std::path::Path;
use std::thread::sleep;
use std::time::Duration;

use harness::{Desktop, Window};

/// A game that the engine played against itself at two levels.
const GAME: &str = "h8 h9 j10 i9 k9 i8 i11 h12 j7 j11 i7 i10 g8 k12 l13 i12 j12 h13 k10 f15 g14 k7 \
                    j8 h11 h10 h14 h15 f9 h6 l10 g5";

const SETTINGS: &str = ".config/lianzhu/settings.json";
const WIDE: u16 = 1000;
const NARROW: u16 = 490;
/// Any two of a theme, a language and a width are together in one of these.
const LOOKS: [(&str, &str, u16); 4] = [
    ("light", "en", WIDE),
    ("dark", "en", NARROW),
    ("dark", "zh_CN", WIDE),
    ("light", "zh_CN", NARROW),
];

fn desktop(theme: &str, width: u16, record: &str) -> Desktop {
    let desktop = Desktop::new();
    let window = format!(r#""window": {{"width": {width}}}"#);
    let settings = format!(r#"{{"version": 1, {window}, "appearance": {{"theme": "{theme}"}}}}"#);
    desktop.write(SETTINGS, &settings);
    let look = "[Settings]\ngtk-font-name=Cantarell 11\ngtk-decoration-layout=:close\n";
    desktop.write(".config/gtk-4.0/settings.ini", look);
    desktop.write("game.txt", record);
    desktop
}

fn desktop_in(language: &str, theme: &str, width: u16, record: &str) -> Desktop {
    let mut desktop = desktop(theme, width, record);
    desktop.set("LANGUAGE", language);
    desktop
}

fn shoot(desktop: &Desktop, window: &Window, path: &Path) {
    shoot_window(desktop, window, "– (Lianzhu|连珠)", "990x730+5+5", path);
}

fn shoot_window(desktop: &Desktop, window: &Window, title: &str, crop: &str, path: &Path) {
    window.xdotool(&["mousemove", "1399", "999"]);
    sleep(Duration::from_secs(2));
    // Without a compositor GTK draws a frame in place of its shadow, which is cut off.
    let target = format!("PNG24:{}", path.display());
    let options = ["-window", &window.x_window(title), "-crop", crop, "+repage", "-strip", &target];
    desktop.run("import", &options).expect("ImageMagick takes the picture");
}

fn every_page(folder: &Path, theme: &str, language: &str, width: u16) {
    let opening: Vec<_> = GAME.split(' ').take(14).collect();
    let desktop = desktop_in(language, theme, width, &opening.join(" "));
    let window = desktop.launch(&["game.txt"]);
    window.sees("h8*");
    for (page, keys) in
        [("analyse", "ctrl+shift+r"), ("play", "alt+1"), ("lab", "alt+3"), ("match", "alt+4")]
    {
        window.keys(keys);
        if page == "match" {
            window.press(if language == "en" { "Start Match" } else { "开始比赛" });
        }
        sleep(Duration::from_secs(if page == "play" { 0 } else { 6 }));
        shoot(&desktop, &window, &folder.join(format!("{page}-{width}-{theme}-{language}.png")));
    }
    window.kill();
}

/// Every step of two opening rules. Each entry has the keys that lead to the next.
fn every_opening_step(folder: &Path, theme: &str, language: &str, width: u16) {
    let ten = format!("Right{} space", " space Down".repeat(8));
    let swap2 = [
        "space",
        "Up space",
        "Up Right Right space",
        "Tab Tab Return",
        "Down space",
        "Down space",
        "Tab Return",
        "Up",
    ];
    let taraguchi = [
        "space",
        "Tab Return",
        "Up space",
        "Return",
        "Down Down space",
        "Return",
        "Up Up Up space",
        "Tab Tab Return",
        "Left space Right Right space",
        &ten,
        "Return",
        "Up space",
        "Up",
    ];
    for (rules, rule, steps) in
        [("standard", "swap2", &swap2[..]), ("renju", "taraguchi10", &taraguchi)]
    {
        let desktop = desktop_in(language, theme, width, "");
        let game = format!(
            r#""game": {{"rules": "{rules}", "opening_rule": "{rule}", "players": [null, null]}}, "window""#
        );
        desktop.write(SETTINGS, &desktop.read(SETTINGS).replace(r#""window""#, &game));
        let window = desktop.launch(&[]);
        window.sees("h8");
        for (number, keys) in (1..).zip(steps) {
            shoot(
                &desktop,
                &window,
                &folder.join(format!("{rule}-{number:02}-{width}-{theme}-{language}.png")),
            );
            window.keys(keys);
        }
        window.kill();
    }
}

/// The library, filled with games of the engine against itself.
fn library(folder: &Path) {
    let desktop = desktop("light", WIDE, "h8 i9");
    let engines = "-e name=Steady -e name=Hasty";
    let play = format!(
        "match --game renju --opening-rule rif --games 40 --seed 1 --each nodes=2000 {engines} --out games"
    );
    for command in [&play, "library add games/games.sgf"] {
        let words: Vec<_> = command.split(' ').collect();
        desktop.run(harness::engine(), &words).expect("the engine fills the library");
    }
    let window = desktop.launch(&["--game", "renju", "game.txt"]);
    window.sees("i9, White");
    window.keys("ctrl+3");
    window.sees("For Black, *");
    shoot(&desktop, &window, &folder.join("explorer.png"));
    window.keys("ctrl+g");
    window.sees("* found");
    shoot_window(&desktop, &window, "^Library$", "590x650+5+5", &folder.join("library.png"));
    window.kill();
}

/// A game in progress, with a hint.
fn play(path: &Path, language: &str) {
    let opening: Vec<_> = GAME.split(' ').take(12).collect();
    let desktop = desktop_in(language, "light", WIDE, &opening.join(" "));
    let window = desktop.launch(&["--game", "gomoku", "game.txt"]);
    let [white, hint] =
        if language == "en" { ["*, White", "Try *"] } else { ["*, 白方", "试试*"] };
    window.sees("h8*");
    window.keys("alt+1");
    window.press("g8");
    window.until("a reply", || (window.count(white) == 7).then_some(()));
    window.keys("ctrl+h");
    window.sees(hint);
    shoot(&desktop, &window, path);
    window.kill();
}

fn review(folder: &Path) {
    let reviewing = desktop("dark", WIDE, GAME);
    let window = reviewing.launch(&["--game", "gomoku", "game.txt"]);
    window.press("Review the Game");
    window.press("*?? · *");
    window.press("Previous Move");
    shoot(&reviewing, &window, &folder.join("review.png"));
    window.kill();
}

fn cutoff(folder: &Path) {
    let lab = desktop("light", WIDE, "b2 a3 a1 c3");
    let window = lab.launch(&["--game", "tictactoe", "game.txt"]);
    window.sees("Engine Analysis");
    window.press("Lab");
    window.press("Search Tree");
    window.sees("Root: 0*");
    window.keys("period slash period period period period period period");
    window.sees("Cut-off*");
    shoot(&lab, &window, &folder.join("lab.png"));
    window.kill();
}

fn main() {
    let folder = std::env::args().nth(1).expect("a folder for the pictures");
    let folder = std::path::absolute(folder).unwrap();
    let flag = std::env::args().nth(2);
    let wants = |part| flag.as_deref().is_some_and(|flag| flag == part || flag == "--all");
    for (theme, language, width) in LOOKS {
        if wants("--learn") {
            learn_screenshots::every_part(&folder, theme, language, width);
        }
        if wants("--lab") {
            lab_screenshots::every_panel(&folder, theme, language, width);
        }
        if wants("--pages") {
            every_page(&folder, theme, language, width);
        }
    }
    if wants("--openings") {
        every_opening_step(&folder, "light", "en", WIDE);
        every_opening_step(&folder, "dark", "zh_CN", NARROW);
    }
    if flag.is_none() {
        play(&folder.join("play.png"), "en");
        play(&folder.join("play-zh.png"), "zh_CN");
        review(&folder);
        cutoff(&folder);
        learn_screenshots::lesson(&folder);
        library(&folder);
    }
}
