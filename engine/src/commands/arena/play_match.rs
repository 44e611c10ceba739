//! `lianzhu match`: plays engines against each other.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::bail;
use lianzhu_arena::matches::{Match, Settings, Shard, stored_seed};
use lianzhu_client::{Spec, SpecError};
use lianzhu_rules::Rules;

use super::adjudication_flags::AdjudicationFlags;
use super::opening_flags::OpeningFlags;
use super::progress::Reporter;
use super::{console, standings};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  \
    lianzhu match --game tictactoe --games 50 -e 'algo=mcts iters=1000' -e algo=heuristic")]
pub struct Args {
    /// The game, such as tictactoe, gomoku, renju, gomoku:20x20 or 6x5x4
    #[arg(long, default_value = "tictactoe")]
    game: Rules,
    /// The games between each two engines, in pairs with colours swapped
    #[arg(long, value_name = "N", default_value_t = 50)]
    games: u64,
    /// An engine, as key=value words: name, cmd, arg, dir, proto, option.NAME, tc, ponder, opening,
    /// or a key of go. More than two play a round robin
    #[arg(short, long = "engine", value_name = "SPEC", required = true, value_parser = spec_text)]
    engines: Vec<String>,
    /// Keys for every engine; a key in an engine's own SPEC comes first
    #[arg(long, value_name = "SPEC")]
    each: Option<Spec>,
    /// Play only the first engine against each of the others
    #[arg(long)]
    gauntlet: bool,
    #[command(flatten)]
    start: OpeningFlags,
    /// How many games to play at once
    #[arg(long, value_name = "C", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    concurrency: u16,
    /// Decides the openings and the engines' seeds [default: the folder's; 0 for a shard; else random]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// The folder to store the games in. The same command on the same folder resumes, and a
    /// larger --games extends the match
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Keep every line to and from the engines, in DIR/logs
    #[arg(long, requires = "out")]
    log: bool,
    /// Play only share I of N, counting from 1; `lianzhu merge` joins the folders
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Stop once a sequential test decides: elo0=E elo1=E [alpha=0.05] [beta=0.05]
    /// [model=logistic|normalized]
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..=5, allow_negative_numbers = true)]
    sprt: Option<Vec<String>>,
    #[command(flatten)]
    end: AdjudicationFlags,
    /// How far an engine may overrun its time [default: 1000 for movetime, 100 for tc]
    #[arg(long, value_name = "MS")]
    margin: Option<u32>,
    /// The longest wait for a move that has no time limit [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = console::seconds)]
    timeout: Option<Duration>,
    /// Leave out the line for each game, unless it was forfeited
    #[arg(short, long)]
    quiet: bool,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
}

/// A SPEC is kept as text, which alone shows whether it sets a key to its default.
fn spec_text(text: &str) -> Result<String, SpecError> {
    text.parse::<Spec>().map(|_| text.to_owned())
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let settings = settings(&args)?;
    let reporter = Reporter::new(&settings, args.quiet);
    let concurrency = args.concurrency.into();
    let contest = Match { settings, concurrency, folder: args.out, log: args.log };
    let results = contest.run(&console::launch()?, &|event| reporter.report(event));
    reporter.clear();
    let results = results?;
    reporter.conclude(&results);
    standings::print(&results, args.json)?;
    match contest.folder {
        _ if results.is_complete() => Ok(()),
        Some(_) => bail!("interrupted: the same command resumes the match"),
        None => bail!("interrupted: only a match with --out can be resumed"),
    }
}

fn settings(args: &Args) -> anyhow::Result<Settings> {
    let each = args.each.clone().unwrap_or_default();
    let engines =
        args.engines.iter().map(|own| each.overridden_by(own)).collect::<Result<_, _>>()?;
    // Shards on different machines must agree without talking.
    let seed = args.seed.or_else(|| stored_seed(args.out.as_ref()?)).or(args.shard.map(|_| 0));
    let mut settings = Settings {
        opening_rule: args.start.opening_rule,
        gauntlet: args.gauntlet && args.engines.len() > 2,
        seed: seed.unwrap_or_else(|| rand::random::<u32>().into()),
        shard: args.shard.unwrap_or(Shard::WHOLE),
        sprt: console::keyed("--sprt", args.sprt.as_deref()),
        margin: args.margin.map(|margin| Duration::from_millis(margin.into())),
        timeout: args.timeout,
        adjudication: args.end.adjudication(),
        ..Settings::new(args.game, engines, args.games)
    };
    settings.check().unwrap_or_else(|cause| console::wrong_usage(cause));
    settings.openings = args.start.openings(args.game)?;
    Ok(settings)
}
