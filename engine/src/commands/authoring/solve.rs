//! `lianzhu solve`: the proven value of a position, and a best move.

use std::io::{ErrorKind, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::Context;
use atomic_write_file::AtomicWriteFile;
use clap::value_parser;
use indicatif::{HumanCount, ProgressBar};
use lianzhu_records::write_atomically;
use lianzhu_rules::{Game, Outcome, Score, Side};
use lianzhu_search::{Engine, Limits, Report, Request, Signals};

use crate::commands::console;
use crate::commands::position::Position;

/// The time between checkpoints, and between lines of progress where stderr is no terminal.
const MINUTE: Duration = Duration::from_secs(60);

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    position: Position,
    /// Give up after this many milliseconds. Ctrl-C gives up at any time
    #[arg(long, value_name = "MS")]
    movetime: Option<u64>,
    /// The memory to use, in MiB
    #[arg(long, value_name = "MIB", default_value_t = 256, value_parser = value_parser!(u32).range(1..))]
    hash: u32,
    /// The threads to use
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=256))]
    threads: u16,
    /// Write a proof, which `lianzhu verify` checks
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    /// Save the work here each minute and at the end, and go on from it if it is there
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

/// The answer. Its fields are the JSON document's.
#[derive(serde::Serialize)]
struct Solution {
    game: String,
    /// For the side to move: `win`, `draw`, `loss` or `unknown`.
    value: &'static str,
    /// As `query result` would give it after best play, or `unknown`.
    result: &'static str,
    /// To the end of a won or lost game.
    plies: Option<u32>,
    /// Whether best play takes just that many. Otherwise the winner may have a quicker way.
    plies_exact: Option<bool>,
    bestmove: Option<String>,
    pv: Vec<String>,
    nodes: u64,
    time_ms: u128,
    #[serde(skip)]
    outcome: Option<Outcome>,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let game = args.position.game()?;
    let signals = Arc::new(Signals::default());
    let interrupted = Arc::clone(&signals);
    ctrlc::set_handler(move || interrupted.stop())?;
    let mut engine = Engine::default();
    engine.set_memory((args.hash as usize).saturating_mul(1 << 20));
    engine.set_threads(args.threads.into());
    // An hour's work should not end at a mistyped folder.
    for path in [&args.proof, &args.checkpoint].into_iter().flatten() {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        let is_possible = folder.is_none_or(Path::is_dir) && !path.is_dir();
        anyhow::ensure!(
            is_possible,
            "cannot write '{}': no file can have that path",
            path.display()
        );
        AtomicWriteFile::open(path)
            .with_context(|| format!("cannot write '{}'", path.display()))?;
    }
    if args.proof.is_some() && args.proof == args.checkpoint {
        console::wrong_usage("--proof and --checkpoint name the same file");
    }
    let start = Instant::now();

    let solve = || search(&mut engine, &game, &signals, args);
    let report =
        (!game.is_over()).then(|| with_progress("solving", &signals, solve)).transpose()?;
    let solution = Solution::new(&game, report.as_ref());
    let text =
        if args.json { serde_json::to_string_pretty(&solution)? } else { solution.to_text() };
    writeln!(std::io::stdout(), "{text}")?;

    let Some(path) = &args.proof else { return Ok(()) };
    let result = solution.outcome.context("no proof was written, since the value is unknown")?;
    if let Some(time) = args.movetime {
        let left = Duration::from_millis(time).saturating_sub(start.elapsed());
        let signals = Arc::clone(&signals);
        std::thread::spawn(move || {
            std::thread::sleep(left);
            signals.stop();
        });
    }
    let prove = || engine.prove(&game, result, &signals);
    let proof =
        with_progress("writing the proof", &signals, prove).context("no proof was written")?;
    write(path, proof.to_string().as_bytes())
}

fn write(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    write_atomically(path, bytes).with_context(|| format!("cannot write '{}'", path.display()))
}

fn search(
    engine: &mut Engine,
    game: &Game,
    signals: &Signals,
    args: &Args,
) -> anyhow::Result<Report> {
    if let Some(path) = &args.checkpoint {
        let restored = match std::fs::read(path) {
            Ok(bytes) => engine.restore(game.rules(), &bytes).map_err(anyhow::Error::new),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            Err(error) => Err(error.into()),
        };
        restored.with_context(|| format!("cannot go on from '{}'", path.display()))?;
    }
    let start = Instant::now();
    loop {
        let left =
            args.movetime.map(|time| Duration::from_millis(time).saturating_sub(start.elapsed()));
        let is_slice = args.checkpoint.is_some() && left.is_none_or(|left| left > MINUTE);
        let move_time = if is_slice { Some(MINUTE) } else { left };
        let limits = Limits { move_time, infinite: move_time.is_none(), ..Limits::default() };
        let request = Request { algorithm: "solve", limits, ..Request::default() };
        let mut report = engine.search(game, &request, signals, &mut |_| {})?;
        if let Some(path) = &args.checkpoint {
            write(path, &engine.checkpoint(game.rules())?)?;
        }
        let gave_up = report.elapsed < MINUTE / 2;
        if !is_slice || report.is_proven() || signals.is_stopped() || gave_up {
            report.elapsed = start.elapsed();
            return Ok(report);
        }
    }
}

/// Shows the nodes and the time on stderr while some work runs.
fn with_progress<T>(task: &str, signals: &Signals, work: impl FnOnce() -> T) -> T {
    let (working, ended) = mpsc::channel::<()>();
    let is_terminal = std::io::stderr().is_terminal();
    let interval = if is_terminal { Duration::from_millis(200) } else { MINUTE };
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let spinner = ProgressBar::new_spinner();
            while ended.recv_timeout(interval) == Err(RecvTimeoutError::Timeout) {
                let nodes = HumanCount(signals.nodes());
                let line = format!("{task}: {nodes} nodes in {} s", spinner.elapsed().as_secs());
                match is_terminal {
                    true => spinner.set_message(format!("{line}; Ctrl-C gives up")),
                    false => console::note(line),
                }
            }
            spinner.finish_and_clear();
        });
        let result = work();
        drop(working);
        result
    })
}

impl Solution {
    /// A finished game has no report.
    fn new(game: &Game, report: Option<&Report>) -> Solution {
        let side = game.to_move();
        let (outcome, plies) = match report.map(|report| report.lines[0].score) {
            None => (game.outcome(), None),
            Some(Score::Win(plies)) => (Some(Outcome::Win(side)), Some(plies)),
            Some(Score::Loss(plies)) => (Some(Outcome::Win(!side)), Some(plies)),
            Some(Score::Draw) => (Some(Outcome::Draw), None),
            Some(Score::Estimate(_)) => (None, None),
        };
        let (value, result) = match outcome {
            Some(Outcome::Win(winner)) => (
                if winner == side { "win" } else { "loss" },
                if winner == Side::Black { "p1win" } else { "p2win" },
            ),
            Some(Outcome::Draw) => ("draw", "draw"),
            None => ("unknown", "unknown"),
        };
        let line = report.filter(|_| outcome.is_some()).map(|report| &report.lines[0].moves);
        let pv: Vec<String> = line.into_iter().flatten().map(ToString::to_string).collect();
        let (nodes, time_ms) =
            report.map_or((0, 0), |report| (report.nodes, report.elapsed.as_millis()));
        Solution {
            game: game.rules().to_string(),
            value,
            result,
            plies,
            plies_exact: plies.and(report).map(|report| report.has_exact_lengths),
            bestmove: pv.first().cloned(),
            pv,
            nodes,
            time_ms,
            outcome,
        }
    }

    fn to_text(&self) -> String {
        let verdict = match self.result {
            "p1win" => "a win for the first player (X)",
            "p2win" => "a win for the second player (O)",
            "draw" => "a draw",
            _ => "unknown: the search was stopped before it had a proof",
        };
        let mut lines = vec![format!("{}: {verdict}", self.game)];
        lines.extend(self.bestmove.iter().map(|best| format!("best move: {best}")));
        lines.extend(
            self.plies.map(|plies| format!("plies to the end: {plies} ({})", self.pv.join(" "))),
        );
        if self.plies_exact == Some(false) {
            lines.push("that many are enough, but the winner may have a quicker way".to_owned());
        }
        lines.push(format!("{} nodes in {} ms", self.nodes, self.time_ms));
        lines.join("\n")
    }
}
