//! `lianzhu selfplay`: fills a folder with the engine's own games.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::value_parser;
use lianzhu_records::journal::Shard;
use lianzhu_rules::Rules;
use lianzhu_search::Algorithm;
use lianzhu_search::network::Network;
use lianzhu_search::pattern::Weights;
use lianzhu_train::{Agent, Games, Openings, SelfPlay, weights};

use crate::commands::console;

#[derive(clap::Args)]
pub struct Args {
    /// The game
    #[arg(long, default_value = "gomoku")]
    game: Rules,
    /// How many games, over all shards
    #[arg(long, default_value_t = 1000, value_parser = value_parser!(u64).range(1..=100_000_000))]
    games: u64,
    /// Where games start: random, or tournament for closely balanced starts, many at the edge
    #[arg(long, value_name = "KIND", default_value_t, value_parser = openings_parser())]
    openings: Openings,
    /// The search that plays
    #[arg(long, default_value = "pvs", value_parser = ["pvs", "puct"])]
    algo: String,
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
    /// Pattern weights to use in place of the built-in ones
    #[arg(long, value_name = "FILE")]
    patterns: Option<PathBuf>,
    /// Use a rough guess at the pattern weights, as the very first round must
    #[arg(long, conflicts_with = "patterns")]
    untrained: bool,
    /// A network to evaluate with [default: the pattern evaluator for pvs, the built-in network for puct]
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
    /// The folder for the games. The same command on the same folder resumes, and a larger --games extends it
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub fn openings_parser() -> impl TypedValueParser<Value = Openings> {
    PossibleValuesParser::new(["random", "tournament"]).try_map(|name| name.parse::<Openings>())
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let patterns = match &args.patterns {
        Some(path) => weights::read(path, Weights::from_bytes)?,
        None if args.untrained => Weights::untrained(args.game),
        None => Weights::built_in(args.game),
    };
    ensure!(
        patterns.rules().k() == args.game.k(),
        "the pattern weights were trained for {}, not for {}",
        patterns.rules(),
        args.game
    );
    let network = match &args.network {
        Some(path) => {
            let network = weights::read(path, Network::from_bytes)?;
            network.check_game(args.game).with_context(|| path.display().to_string())?;
            Some(Arc::new(network))
        }
        None => None,
    };
    let algorithm = Algorithm::named(&args.algo).context("no such algorithm")?;
    let agent = Agent { algorithm, nodes: args.nodes, patterns, network };
    let run = SelfPlay {
        rules: args.game,
        games: Games::Played(args.games, args.openings),
        seed: args.seed,
        shard: args.shard,
        agent,
    };
    let bar = console::progress_bar("games of self-play");
    let mut started = false;
    run.run(&args.out, args.concurrency.into(), |done, total| {
        bar.set_length(total);
        bar.set_position(done);
        if !std::mem::replace(&mut started, true) {
            bar.reset_eta();
        }
    })?;
    bar.finish_and_clear();
    console::print(&format!("{} games in {}\n", bar.position(), args.out.display()))
}
