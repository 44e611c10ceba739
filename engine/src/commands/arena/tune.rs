//! `lianzhu tune`: tunes an engine's options by SPSA.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::ensure;
use clap::value_parser;
use lianzhu_arena::matches::Event;
use lianzhu_arena::tuning::{Spsa, Tuning, Wanted};
use lianzhu_client::Spec;
use lianzhu_rules::Rules;
use serde_json::{Value, json};

use super::adjudication_flags::AdjudicationFlags;
use super::opening_flags::OpeningFlags;
use super::{console, progress, table};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  \
    lianzhu tune --game gomoku -e 'cmd=./mine nodes=20000' --option Margin --option Width=12,4,40 --out run")]
pub struct Args {
    /// The game, such as tictactoe, gomoku, renju, gomoku:20x20 or 6x5x4
    #[arg(long, default_value = "tictactoe")]
    game: Rules,
    /// The engine, as for match, with the limit on its moves
    #[arg(short, long, value_name = "SPEC")]
    engine: Spec,
    /// A whole-number option to tune. A name alone takes the range that the engine lists, and may end in *
    #[arg(long = "option", value_name = "NAME[=START,MIN,MAX[,STEP]]", required = true)]
    options: Vec<Wanted>,
    /// How many short matches to play
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u64).range(1..=100_000_000))]
    iterations: u64,
    /// The pairs of games in each
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u64).range(1..=10_000))]
    pairs: u64,
    /// The share of its step that an option moves for a game won, at the end of the run; at most 1
    #[arg(long, default_value_t = 0.01)]
    rate: f64,
    #[command(flatten)]
    start: OpeningFlags,
    #[command(flatten)]
    end: AdjudicationFlags,
    /// How many games to play at once
    #[arg(long, value_name = "C", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    concurrency: u16,
    /// Decides the trials and the games
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// The folder for the results. The same command on the same folder resumes
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Print the values as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    if !(args.rate > 0.0 && args.rate <= 1.0) {
        console::wrong_usage(format_args!("--rate {} is not above 0 and at most 1", args.rate));
    }
    let tuning = Tuning {
        rules: args.game,
        engine: args.engine,
        options: args.options,
        iterations: args.iterations,
        pairs: args.pairs,
        adjudication: args.end.adjudication(),
        opening_rule: args.start.opening_rule,
        openings: args.start.openings(args.game)?,
        rate: args.rate,
        seed: args.seed,
        concurrency: args.concurrency.into(),
    };
    let bar = console::progress_bar("iterations");
    bar.set_length(args.iterations);
    // Each iteration is a new match, and would warn of the same again.
    let warned = Mutex::new(HashSet::new());
    let watch = |event: Event| {
        let warning = match event {
            Event::Finished { transcript: Some(path), .. } => {
                format!("a game was forfeited; see {}", path.display())
            }
            Event::Warning { concern, .. } => {
                format!("the engine {}", progress::words(concern, tuning.opening_rule))
            }
            _ => return,
        };
        if warned.lock().expect("no thread panics with it").insert(warning.clone()) {
            bar.suspend(|| console::warn(warning));
        }
    };
    let spsa =
        tuning.run(&args.out, &console::launch()?, &|spsa| bar.set_position(spsa.done), &watch);
    bar.finish_and_clear();
    let spsa = spsa?;
    if args.json {
        console::print_json(&json(&spsa))?;
    } else {
        console::print_text(&text(&spsa))?;
    }
    ensure!(spsa.done >= spsa.iterations, "interrupted: the same command resumes the run");
    Ok(())
}

fn text(spsa: &Spsa) -> String {
    let mut rows = vec![table::heading("Option,Start,Tuned")];
    for (parameter, value) in &spsa.values {
        rows.push(vec![parameter.name.clone(), parameter.start.to_string(), format!("{value:.1}")]);
    }
    format!("After {} of {} iterations\n{}", spsa.done, spsa.iterations, table::aligned(&rows))
}

fn json(spsa: &Spsa) -> Value {
    let options = spsa.values.iter().map(|(parameter, value)| {
        json!({ "name": parameter.name, "start": parameter.start, "value": value })
    });
    json!({ "iterations": spsa.done, "planned": spsa.iterations, "options": options.collect::<Value>() })
}
