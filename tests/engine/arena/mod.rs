//! Matches, files and analysis, through the command line.

mod adjudication;
mod analyse;
mod compare;
mod convert;
mod extending;
mod folders;
mod forfeits;
mod matches;
mod opening_rules;
mod openings;
mod pondering;
mod rate;
mod records;
mod review;
mod tune;

use std::path::Path;

use serde_json::Value;

use crate::driver::lianzhu;

/// What a command printed.
struct Printed {
    status: Option<i32>,
    stdout: String,
    stderr: String,
}

impl Printed {
    /// The stdout of a command that must have succeeded.
    fn text(&self) -> &str {
        assert_eq!(self.status, Some(0), "{}", self.stderr);
        &self.stdout
    }

    fn json(&self) -> Value {
        serde_json::from_str(self.text()).unwrap()
    }

    #[track_caller]
    fn fails(&self, status: i32, cause: &str) {
        assert_eq!(self.status, Some(status), "{}", self.stderr);
        assert!(self.stderr.contains(cause), "no '{cause}' in: {}", self.stderr);
    }
}

/// Runs `lianzhu` in a folder, with arguments quoted as for a shell.
fn run_in(folder: impl AsRef<Path>, arguments: &str) -> Printed {
    let mut command = lianzhu();
    command
        .current_dir(&folder)
        .env("TMPDIR", folder.as_ref())
        .args(shlex::split(arguments).unwrap());
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Printed {
        status: output.status.code(),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}

/// As [`run_in`], in a folder that is then thrown away.
fn run(arguments: &str) -> Printed {
    run_in(tempfile::tempdir().unwrap(), arguments)
}

/// One field of each item in a JSON list.
fn column(list: &Value, key: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[key].clone()).collect()
}

/// A match's JSON without its times, which alone may differ between runs.
fn totals(mut results: Value) -> Value {
    for engine in results["engines"].as_array_mut().unwrap() {
        engine
            .as_object_mut()
            .unwrap()
            .retain(|key, _| key != "ms_per_move" && key != "longest_move_ms");
    }
    results
}

/// The moves of each game in a match's folder.
fn stored_games(scratch: impl AsRef<Path>, folder: &str) -> Vec<String> {
    let printed = run_in(scratch, &format!("convert {folder}/games.sgf --to moves"));
    printed.text().lines().map(str::to_owned).collect()
}
