//! Runs the real program on a desktop of its own, and uses it as a person with a screen reader,
//! a mouse and a keyboard would.

mod atspi;
mod desktop;
mod programs;
mod window;

use std::time::{Duration, Instant};

pub use desktop::Desktop;
pub use programs::{MOCK, engine};
pub use window::Window;

/// Long enough for a loaded machine. Only a failing test waits it out.
const PATIENCE: Duration = Duration::from_secs(60);

/// Asks until there is an answer; `None` if none comes.
pub fn eventually<T>(mut ask: impl FnMut() -> Option<T>) -> Option<T> {
    let deadline = Instant::now() + PATIENCE;
    loop {
        let answer = ask();
        if answer.is_some() || Instant::now() > deadline {
            return answer;
        }
        std::thread::sleep(Duration::from_millis(80));
    }
}
