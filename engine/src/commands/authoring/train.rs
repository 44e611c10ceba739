//! `lianzhu train`: fits an evaluator to self-play games.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::ensure;
use clap::value_parser;
use lianzhu_records::journal::Journal;
use lianzhu_rules::Rules;
use lianzhu_search::network::{Network, Shape};
use lianzhu_search::pattern::Weights;
use lianzhu_train::{
    Epoch, Fit, LAMBDA, fit_network, fit_patterns, random_network, reshaped, weights,
};

use super::folders;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Evaluator {
    Pattern,
    Network,
}

#[derive(clap::Args)]
pub struct Args {
    /// Folders written by `lianzhu selfplay`, whole or in shards
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// What to fit
    #[arg(long, default_value = "pattern")]
    eval: Evaluator,
    /// Fit for this rule set, reading games of others as far as they are legal in it [default: the folders']
    #[arg(long)]
    game: Option<Rules>,
    /// Weights to start from, of any rule set; a network needs the same K [default: from nothing]
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// The network's shape: 32, 64, 96 or 128 channels, perhaps with any of +stones, +diagonals, +knights
    /// and +deep in that order, and then +2x2, +3x3, +regions or +lines [default: that of --from, or else 32]
    #[arg(long)]
    shape: Option<Shape>,
    /// Passes over the data
    #[arg(long, default_value_t = 4, value_parser = value_parser!(u32).range(1..))]
    epochs: u32,
    /// Multiplies the learning rate, by at most 100
    #[arg(long, default_value_t = 1.0)]
    pace: f32,
    /// How much of a position's target comes from the later scores of its game, from 0 to 1
    #[arg(long, default_value_t = LAMBDA)]
    lambda: f64,
    /// Decides the order of the data, and any random weights
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Threads to work on. They do not change the result
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    threads: u16,
    /// The file for the weights. After an interruption, the same command goes on
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    check_out(&args.out)?;
    ensure!(
        args.pace > 0.0 && args.pace <= 100.0,
        "--pace {} is not above 0 and at most 100",
        args.pace
    );
    ensure!((0.0..=1.0).contains(&args.lambda), "--lambda {} is not from 0 to 1", args.lambda);
    ensure!(
        args.shape.is_none() || args.eval == Evaluator::Network,
        "--shape needs --eval network"
    );
    let data = folders::read(&args.folders, args.game)?;

    let fit = Fit {
        epochs: args.epochs,
        seed: args.seed,
        pace: args.pace,
        lambda: args.lambda,
        threads: args.threads.into(),
        checkpoint: Some(args.out.with_added_extension("checkpoint")),
    };
    let mut last = Epoch::default();
    let progress = |epoch: Epoch| {
        let _ = writeln!(std::io::stderr(), "epoch {}/{}: {epoch}", epoch.number, args.epochs);
        last = epoch;
    };
    let from = args.from.as_ref();
    let bytes = match args.eval {
        Evaluator::Pattern => {
            let start = from.map(|path| weights::read(path, Weights::from_bytes)).transpose()?;
            fit_patterns(&data, start.as_ref(), &fit, progress)?.to_bytes()
        }
        Evaluator::Network => {
            let start = match from {
                Some(path) => {
                    let given = weights::read(path, Network::from_bytes)?;
                    reshaped(&given, data.rules()?, args.shape.unwrap_or(given.shape()), args.seed)?
                }
                None => {
                    random_network(data.rules()?, args.shape.unwrap_or(Shape::PLAIN), args.seed)
                }
            };
            fit_network(&data, &start, &fit, progress)?.to_bytes()
        }
    };
    weights::write(&args.out, &bytes)?;
    fit.finish();
    writeln!(
        std::io::stdout(),
        "{}: {} positions of {} games; on games held out, {last}",
        args.out.display(),
        data.positions(),
        data.games()
    )?;
    Ok(())
}

/// Refuses, before the work, a file that cannot be written or that holds a folder's games or settings.
fn check_out(out: &Path) -> anyhow::Result<()> {
    let folder = out.parent().filter(|folder| !folder.as_os_str().is_empty());
    let name = out.display();
    ensure!(folder.is_none_or(Path::is_dir), "{name}: its folder does not exist");
    ensure!(!out.is_dir(), "{name}: this is a folder, and --out names a file");
    ensure!(!Journal::owns(out), "{name}: this file holds its folder's results or settings");
    Ok(())
}
