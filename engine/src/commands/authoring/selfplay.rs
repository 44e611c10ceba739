//! `lianzhu selfplay`: fills a folder with the engine's own games.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Context;
use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};
use lianzhu_records::journal::Shard;
use lianzhu_rules::Rules;
use lianzhu_search::pattern::Weights;
use lianzhu_train::SelfPlay;

#[derive(clap::Args)]
pub struct Args {
    /// The game
    #[arg(long, default_value = "gomoku")]
    game: Rules,
    /// How many games, over all shards
    #[arg(long, default_value_t = 1000, value_parser = value_parser!(u64).range(1..=100_000_000))]
    games: u64,
    /// The nodes searched for each move
    #[arg(long, default_value_t = 5000, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    /// Decides every game
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Play only share I of N
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
    /// Games played at the same time
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    concurrency: u16,
    /// Play with pattern weights from `lianzhu train`, not the built-in ones
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Play with a rough guess at the weights, as the very first round must
    #[arg(long, conflicts_with = "weights")]
    untrained: bool,
    /// The folder for the games. The same command on the same folder resumes
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let weights = match &args.weights {
        Some(path) => {
            let read = || anyhow::Ok(Weights::from_bytes(&std::fs::read(path)?)?);
            read().with_context(|| path.display().to_string())?
        }
        None if args.untrained => Weights::untrained(),
        None => Weights::built_in(args.game.variant()),
    };
    let run = SelfPlay {
        rules: args.game,
        games: args.games,
        nodes: args.nodes,
        seed: args.seed,
        shard: args.shard,
        weights,
    };
    let bar = ProgressBar::no_length()
        .with_style(ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left")?);
    run.run(&args.out, args.concurrency.into(), |done, total| {
        if bar.length().is_none() {
            bar.set_length(total);
            bar.set_position(done);
            bar.reset_eta();
        }
        bar.set_position(done);
    })?;
    bar.finish_and_clear();
    writeln!(std::io::stdout(), "{} games in {}", bar.position(), args.out.display())?;
    Ok(())
}
