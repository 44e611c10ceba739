//! The real program in a real window, against the real engine. Every test ends by checking that
//! GTK had no complaint and that no engine was left running.

mod editing;
mod engines;
mod files;
mod harness;
mod installing;
mod keeping;
mod lab;
mod learning;
mod library;
mod matches;
mod openings;
mod playing;
mod studying;

use harness::{Desktop, MOCK, Window};

const SETTINGS: &str = ".config/lianzhu/settings.json";
const GAME: &str = ".local/state/lianzhu/game.json";

/// A desktop whose stored settings hold these JSON members.
fn desktop_with(settings: &str) -> Desktop {
    let desktop = Desktop::new();
    desktop.write(SETTINGS, &format!(r#"{{"version": 1, {settings}}}"#));
    desktop
}

/// Tic-tac-toe against the mock engine, run with these arguments.
fn against_mock<'a>(desktop: &'a Desktop, arguments: &str) -> Window<'a> {
    let mut words = vec!["--engine", MOCK];
    words.extend(arguments.split(' ').flat_map(|word| ["--engine-arg", word]));
    desktop.launch(&words)
}

/// Plays X on tic-tac-toe to the end, always on the first of these points that is free, and
/// returns the result.
fn play_out(window: &Window, preferred: &str) -> String {
    for played in 0.. {
        let seen = window.until("a turn or a result", || {
            let names = window.names();
            let result = ["You win!", "Draw", "Lianzhu wins"]
                .into_iter()
                .find(|it| names.contains(&it.to_string()));
            let stones = |side| names.iter().filter(|name| name.ends_with(side)).count();
            let ours = stones(", O") == played && names.contains(&"Your move".to_owned());
            let free = preferred.split(' ').find(|point| names.contains(&point.to_string()));
            result.map(Err).or(free.filter(|_| ours).map(Ok))
        });
        match seen {
            Ok(point) => window.press(point),
            Err(result) => return result.to_owned(),
        }
    }
    unreachable!("the game ends")
}
