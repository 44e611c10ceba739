//! Times the window from outside, by watching the pixels of its X server.
//!
//! `cargo bench -p lianzhu-gui --bench window -- [FILE]`, where FILE is a large record of a game on
//! a board of stones, whose main line takes the middle point.

#[allow(dead_code, unused_imports, reason = "the tests use the rest of it")]
mod harness;

use std::fs::File;
use std::io::Write;
use std::os::unix::fs::FileExt;
use std::process::Stdio;
use std::thread::sleep;
use std::time::{Duration, Instant};

use harness::{Desktop, MOCK};

/// The X server's memory, which it keeps as an XWD file.
struct Screen {
    file: File,
    start: u64,
    stride: u64,
}

impl Screen {
    fn of(desktop: &Desktop) -> Screen {
        let file = File::open(desktop.path("Xvfb_screen0")).unwrap();
        let field = |number: u64| {
            let mut bytes = [0; 4];
            file.read_exact_at(&mut bytes, 4 * number).unwrap();
            u64::from(u32::from_be_bytes(bytes))
        };
        // The header's size, twelve bytes for each colour, and the bytes in a line.
        let (start, stride) = (field(0) + 12 * field(19), field(12));
        Screen { file, start, stride }
    }

    /// Blue, green, red and a spare byte for each pixel of a short row.
    fn row(&self, x: u64, y: u64) -> [u8; 80] {
        let mut pixels = [0; 80];
        self.file.read_exact_at(&mut pixels, self.start + y * self.stride + 4 * x).unwrap();
        pixels
    }

    fn shows_wood(&self) -> bool {
        self.row(150, 150).chunks(4).any(|pixel| pixel[2] > pixel[0].saturating_add(60))
    }

    /// A part of the board's left rim, where the coordinates are.
    fn rim(&self) -> Vec<[u8; 80]> {
        (370..410).map(|y| self.row(14, y)).collect()
    }

    /// The board's middle point.
    fn centre(&self) -> Vec<[u8; 80]> {
        vec![self.row(323, 398)]
    }
}

fn time_until(began: Instant, happened: impl Fn() -> bool) -> Duration {
    while !happened() {
        assert!(began.elapsed() < Duration::from_secs(60), "the window never changed");
        sleep(Duration::from_micros(500));
    }
    began.elapsed()
}

fn report(what: &str, mut times: Vec<Duration>) {
    times.sort();
    let (median, worst) = (times[times.len() / 2], times[times.len() - 1]);
    println!("{what:<44} median {median:>9.1?}   worst {worst:>9.1?}   ({} runs)", times.len());
}

/// From starting the program to a board of stones on the screen.
fn launches(arguments: &[&str]) -> Vec<Duration> {
    let launch = |_| {
        let desktop = Desktop::new();
        let (screen, began) = (Screen::of(&desktop), Instant::now());
        let _program = desktop.spawn(arguments);
        time_until(began, || screen.shows_wood())
    };
    (0..7).map(launch).collect()
}

/// From a key that turns the coordinates on or off to the redrawn board.
fn latencies(desktop: &Desktop) -> Vec<Duration> {
    time_keys(desktop, &["ctrl+k"], Screen::rim)
}

/// From each of these keys, in turn, to a change in a part of the screen.
fn time_keys(
    desktop: &Desktop,
    names: &[&str],
    part: fn(&Screen) -> Vec<[u8; 80]>,
) -> Vec<Duration> {
    let screen = Screen::of(desktop);
    let mut keyboard = desktop.command("xdotool").arg("-").stdin(Stdio::piped()).spawn().unwrap();
    let mut keys = keyboard.stdin.take().unwrap();
    let press = |name| {
        sleep(Duration::from_millis(173));
        let (before, began) = (part(&screen), Instant::now());
        keys.write_all(format!("key --delay 0 {name}\n").as_bytes()).unwrap();
        time_until(began, || part(&screen) != before)
    };
    let times = names.iter().cycle().take(40).map(press).collect();
    drop(keys);
    keyboard.wait().unwrap();
    times
}

fn time_file(file: &str) {
    report("Launch to FILE on the screen", launches(&[file]));
    let desktop = Desktop::new();
    let window = desktop.launch(&[file]);
    window.sees("Engine Analysis");
    window.keys("ctrl+e Home");
    for (tab, key) in [("list", "ctrl+1"), ("tree", "ctrl+2")] {
        window.keys(key);
        sleep(Duration::from_secs(1));
        let times = time_keys(&desktop, &["End", "Home"], Screen::centre);
        report(&format!("End or Home to frame, in FILE's {tab}"), times);
    }
    window.keys("ctrl+shift+m");
    sleep(Duration::from_secs(1));
    report("A label to frame, in FILE", time_keys(&desktop, &["space"], Screen::centre));
    sleep(Duration::from_secs(3));
    println!("{:<44} {} MiB", "Most memory with FILE", window.peak_kibibytes() / 1024);
    window.quit();
    let (screen, began) = (Screen::of(&desktop), Instant::now());
    let _program = desktop.spawn(&[]);
    report("Launch with FILE restored", vec![time_until(began, || screen.shows_wood())]);
}

fn main() {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    // `cargo test --all-targets` runs benchmarks too, without this flag.
    if !arguments.iter().any(|argument| argument == "--bench") {
        return;
    }
    harness::engine();
    report("Launch to first frame", launches(&["--game", "gomoku"]));
    if let Some(file) = arguments.iter().find(|argument| !argument.starts_with("--")) {
        // Cargo runs a benchmark in its package's folder, one below the user's.
        let file = std::path::Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/..")).join(file);
        time_file(file.to_str().unwrap());
    }

    // The mock moves once, to pass the glance at the position, and then floods the longer search.
    let desktop = Desktop::new();
    let flood = ["--engine", MOCK, "--engine-arg=flood", "--engine-arg=--after=1", "--game=gomoku"];
    let window = desktop.launch(&flood);
    window.keys("alt+2");
    window.sees("a15, 50%");
    report("Key to frame, under a flood of info lines", latencies(&desktop));
    assert_eq!(window.count("Restart"), 0, "the flood lasted");
    window.quit();

    let desktop = Desktop::new();
    desktop
        .write(".config/lianzhu/settings.json", r#"{"version": 1, "contest": {"games": 10000}}"#);
    let window = desktop.launch(&["--game", "gomoku"]);
    window.press("h8");
    window.sees("*, White");
    sleep(Duration::from_secs(3));
    let before = window.processor_ticks();
    sleep(Duration::from_secs(5));
    let used = 10 * (window.processor_ticks() - before);
    println!("{:<44} {used} ms in 5 s", "Processor time when idle, with the engine");

    window.keys("alt+4");
    window.press("Start Match");
    window.sees("1. *");
    report("Key to frame, during a match", latencies(&desktop));
    assert!(window.count("Stop Match") > 0, "the match lasted");
    window.quit();
}
