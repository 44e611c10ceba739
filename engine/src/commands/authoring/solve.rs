//! `lianzhu solve`: the proven value of a position, and a best move.

use std::io::Write;
use std::sync::Arc;
use std::time::Duration;

use clap::value_parser;
use indicatif::ProgressBar;
use lianzhu_rules::{Game, Outcome, Score, Side};
use lianzhu_search::{Engine, Limits, Report, Request, Signals};

use crate::commands::position::Position;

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
    bestmove: Option<String>,
    pv: Vec<String>,
    nodes: u64,
    time_ms: u128,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let game = args.position.game()?;
    let report = if game.is_over() { None } else { Some(search(&game, args)?) };
    let solution = Solution::new(&game, report.as_ref());
    let text =
        if args.json { serde_json::to_string_pretty(&solution)? } else { solution.to_text() };
    writeln!(std::io::stdout(), "{text}")?;
    Ok(())
}

fn search(game: &Game, args: &Args) -> anyhow::Result<Report> {
    let limits = Limits {
        move_time: args.movetime.map(Duration::from_millis),
        infinite: args.movetime.is_none(),
        ..Limits::default()
    };
    let signals = Arc::new(Signals::default());
    let interrupted = Arc::clone(&signals);
    ctrlc::set_handler(move || interrupted.stop())?;
    let mut engine = Engine::default();
    engine.set_memory((args.hash as usize).saturating_mul(1 << 20));

    let spinner = ProgressBar::new_spinner().with_message("solving; Ctrl-C gives up");
    spinner.enable_steady_tick(Duration::from_millis(200));
    let report = engine.search(
        game,
        &Request { algorithm: "solve", limits, ..Request::default() },
        &signals,
        &mut |_| {},
    );
    spinner.finish_and_clear();
    Ok(report?)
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
            bestmove: pv.first().cloned(),
            pv,
            nodes,
            time_ms,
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
        lines.push(format!("{} nodes in {} ms", self.nodes, self.time_ms));
        lines.join("\n")
    }
}
