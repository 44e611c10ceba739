//! `lianzhu check`: tests any engine against the protocol.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::ensure;
use lianzhu_arena::conformance::{self, Finding, Report};
use lianzhu_client::{Launch, Spec};
use lianzhu_rules::{Rules, printable};

#[derive(clap::Args)]
pub struct Args {
    /// The engine, such as 'cmd=python3 arg=bot.py' [default: this engine]
    #[arg(short, long = "engine", value_name = "SPEC")]
    engine: Option<Spec>,
    /// The game to test it on [default: the engine's own default; else tictactoe, or gomoku for
    /// proto=gomocup, on 20x20 if it refuses 15x15]
    #[arg(long)]
    game: Option<Rules>,
    /// The longest wait for an answer. A move may be late by a fifth of this
    #[arg(long, value_name = "SECONDS", default_value_t = 5)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    timeout: u32,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let patience = Duration::from_secs(args.timeout.into());
    let launch = Launch { patience, ..Launch::new(std::env::current_exe()?) };
    let mut passed = 0;
    let mut failed = Vec::new();
    let mut skipped = 0;
    let mut out = io::stdout();
    // If stdout is closed the checks go on, since the exit status is their verdict too.
    for Report { name, finding, lines } in
        conformance::run(args.engine.unwrap_or_default(), launch, args.game)
    {
        let name = printable(&name);
        let _ = match finding {
            Finding::Passed => {
                passed += 1;
                writeln!(out, "ok    {name}")
            }
            Finding::Skipped(reason) => {
                skipped += 1;
                writeln!(out, "skip  {name}: {reason}")
            }
            Finding::Failed(cause) => {
                failed.push(format!("{name}: {cause}"));
                let script: String = lines.iter().map(|line| format!("      {line}\n")).collect();
                write!(out, "FAIL  {name}: {}\n{script}", printable(&cause))
            }
        };
    }
    let _ = writeln!(out, "{passed} passed, {} failed, {skipped} skipped", failed.len());
    ensure!(failed.is_empty(), "check failed: {}", failed[0]);
    Ok(())
}
