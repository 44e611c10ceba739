//! The Learn page: lessons, puzzles and progress.

use lianzhu_arena::puzzles::{Attempt, Goal, Hint, Stage, consult};
use lianzhu_client::{Client, Launch, Spec};
use lianzhu_rules::{Board, Game, Point, Rules, Side};

use crate::desktop_with;
use crate::harness::{Desktop, Window, engine};

const PROGRESS: &str = ".local/share/lianzhu/progress.json";

/// A second copy of the engine, which knows nothing of the window but its board.
struct Adviser {
    client: Client,
    launch: Launch,
}

impl Adviser {
    fn start() -> Adviser {
        let launch = Launch::new(engine());
        Adviser { client: Client::launch(&Spec::default(), &launch).unwrap(), launch }
    }

    /// An attempt at the position on the board, once it is the solver's turn.
    fn attempt(&mut self, window: &Window) -> Attempt {
        window.sees("Hint");
        let names = window.names();
        let mut board = Board::new(Rules::GOMOKU);
        for point in Rules::GOMOKU.size().points() {
            let is_there = |side: &Side| {
                names.iter().any(|name| name.starts_with(&format!("{point}, {side:?}")))
            };
            board.set(point, Side::BOTH.into_iter().find(is_there));
        }
        let is_black = window.sees("* to play and win").starts_with("Black");
        let side = if is_black { Side::Black } else { Side::White };
        let mut attempt = Attempt::open(Game::from_board(board, side).unwrap(), Goal::Win);
        consult(&mut attempt, &mut self.client, &self.launch).unwrap();
        attempt
    }

    fn right_move(&mut self, window: &Window) -> Point {
        let mut attempt = self.attempt(window);
        (0..3).for_each(|_| attempt.take_hint());
        let Some(Hint::Move(point)) = attempt.hint() else { panic!("no move is known") };
        point
    }

    fn wrong_move(&mut self, window: &Window) -> Point {
        let start = self.attempt(window);
        let fails = |&point: &Point| {
            let mut attempt = start.clone();
            attempt.play(point).unwrap();
            consult(&mut attempt, &mut self.client, &self.launch).unwrap();
            matches!(attempt.stage(), Stage::Wrong(_))
        };
        start.game().legal_points().into_iter().find(fails).expect("not every move wins")
    }
}

#[test]
fn a_puzzle_solved_and_one_failed_are_still_there_after_a_crash() {
    let desktop = desktop_with(r#""puzzles": {"theme": "double"}"#);
    let window = desktop.launch(&[]);
    window.keys("alt+5");
    window.press("Puzzles");
    window.sees("Gomoku · Your rating: 600?");
    let mut adviser = Adviser::start();
    while window.sees_any(&["Hint", "Solved!"]) == "Hint" {
        let point = adviser.right_move(&window);
        window.click(&point.to_string());
        window.sees(&format!("{point}, *"));
    }
    window.sees("* (+*)");
    window.keys("Return");

    window.click(&adviser.wrong_move(&window).to_string());
    window.sees("That is not the move");
    let caption = window.sees("* (−*)");
    let rating = caption.split(' ').nth(4).unwrap();
    window.until("the file", || desktop.read(PROGRESS).contains("false").then_some(()));
    window.kill();

    let window = desktop.launch(&[]);
    window.keys("alt+5 ctrl+3");
    window.sees("1 of 2 solved without help");
    window.sees(rating);
    window.quit();
}

#[test]
fn a_lesson_is_done_by_the_keyboard_alone_and_the_rules_are_one_key_away() {
    let desktop = Desktop::new();
    let window = desktop.launch(&[]);
    window.keys("alt+5");
    window.sees("0 of 10 lessons done");
    window.keys("Return");
    window.sees("Gomoku · Step 1 of 4");
    window.keys("Up space");
    window.sees("h9 makes no threat.");
    let steps = [
        "Down Right Right",
        "Left Left",
        "Up Right Right Right Right",
        "Up Left Left Left Left Left",
    ];
    for (number, keys) in (1..).zip(steps) {
        window.sees(&format!("Gomoku · Step {number} of 4"));
        window.keys(&format!("{keys} space"));
        window.sees("Right");
        window.keys("Return");
    }
    window.sees("A four is a line *");
    window.keys("ctrl+h ctrl+h");
    window.sees("i8, suggested*");
    window.keys("Escape");
    window.sees("1 of 10 lessons done");
    window.press("Renju");
    let height = || window.place_of("Nor two fours with one stone.").1;
    let unscrolled = height();
    window.xdotool(&["windowfocus", "--sync", &window.x_window("^Renju$"), "key", "Page_Down"]);
    window.until("the rules to scroll", || (height() < unscrolled).then_some(()));
    window.xdotool(&["key", "Escape"]);
    window.loses_sight_of("Nor two fours with one stone.");
    window.keys("alt+1 F1");
    window.sees("A full board with no line is a draw.");
    window.kill();
}

#[test]
fn a_win_that_was_missed_in_a_game_becomes_a_puzzle() {
    let desktop = Desktop::new();
    let moves = ";B[fh];W[eh];B[gh];W[gg];B[hh];W[hi];B[ig];W[jj];B[if];W[gj];B[jh];W[ih]";
    // It was played while the program spoke another language.
    let record = format!("(;GM[4]CA[UTF-8]SZ[15]RU[gomoku]PB[你]PW[Lianzhu]{moves})");
    desktop.write("own.sgf", &record);
    desktop.run(engine(), &["library", "add", "own.sgf"]).unwrap();
    let window = desktop.launch(&[]);
    window.keys("alt+5 ctrl+3");
    window.sees("Missed a double threat");
    window.press("Practise*");
    window.sees("* to play and win");
    window.quit();
    assert!(desktop.read(PROGRESS).contains(" x double 3 "));
}

#[test]
fn a_set_from_a_file_is_solved_against_the_engine() {
    let desktop = Desktop::new();
    desktop
        .write("set.json", r#"{"puzzles": [{"mode": 32, "rule": 2, "stones": "H8A1I8A3J8A5"}]}"#);
    let window = desktop.launch(&[]);
    window.keys("alt+5 ctrl+2");
    window.press("Open a Set of Puzzles…");
    window.choose_file("Open a Set of Puzzles", desktop.path("set.json").to_str().unwrap());
    window.sees("Renju · 1 of 1");
    window.sees("Hint");
    window.press("k8");
    window.sees("One move to go.");
    window.press(if window.count("g8") == 1 { "g8" } else { "l8" });
    window.sees("Solved!");
    window.quit();
}
