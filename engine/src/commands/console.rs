//! The terminal that these subcommands run in: results on stdout, progress on stderr, and Ctrl-C.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::str::FromStr;
use std::time::Duration;

use anyhow::Context;
use indicatif::{ProgressBar, ProgressStyle};
use lianzhu_client::Launch;
use lianzhu_rules::{printable, printable_lines};

/// Prints a result byte for byte. A reader that has seen enough, as `head` has, is no failure.
pub fn print(text: &str) -> anyhow::Result<()> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write the result"),
    }
}

/// Prints a result for people, in which outside text cannot drive the terminal.
pub fn print_text(text: &str) -> anyhow::Result<()> {
    print(&printable_lines(text))
}

/// JSON need not escape every character that a terminal obeys, but it may.
pub fn print_json(document: &serde_json::Value) -> anyhow::Result<()> {
    let escape = |c: char| match c.to_string() {
        plain if printable_lines(&plain) == plain => plain,
        _ => format!("\\u{:04x}", u32::from(c)),
    };
    print(&format!("{document:#}\n").chars().map(escape).collect::<String>())
}

/// Prints a line of progress in one write. The work goes on even if nobody is reading.
pub fn note(line: impl Display) {
    let _ = io::stderr().write_all(printable_lines(&format!("{line}\n")).as_bytes());
}

pub fn warn(warning: impl Display) {
    note(format_args!("lianzhu: warning: {}", printable(&warning.to_string())));
}

/// Exits with status 2, as for any other wrong usage.
pub fn wrong_usage(cause: impl Display) -> ! {
    let message = format!("{}\n", printable(&cause.to_string()));
    clap::Error::raw(clap::error::ErrorKind::ValueValidation, message).exit()
}

/// Reads an argument that is a time in seconds.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e9).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected a positive number of seconds")
}

/// The value of a flag that takes `key=value` words, if it was given.
pub fn keyed<T: FromStr<Err = String>>(flag: &str, words: Option<&[String]>) -> Option<T> {
    let value = words?.join(" ").parse();
    Some(value.unwrap_or_else(|cause| wrong_usage(format_args!("{flag}: {cause}"))))
}

/// A bar that shows only on a terminal, and clears itself when dropped.
pub fn progress_bar(unit: &str) -> ProgressBar {
    let template = format!("{{wide_bar}} {{pos}}/{{len}} {unit}, {{eta}} left  {{msg}}");
    let style = ProgressStyle::with_template(&template).expect("the template is well formed");
    ProgressBar::new(0).with_style(style)
}

/// How to start engines: ours is this program, and Ctrl-C cancels every wait for them.
pub fn launch() -> anyhow::Result<Launch> {
    let launch = Launch::new(std::env::current_exe().context("cannot find this program")?);
    let remote = launch.remote.clone();
    ctrlc::set_handler(move || remote.cancel()).context("cannot catch Ctrl-C")?;
    Ok(launch)
}
