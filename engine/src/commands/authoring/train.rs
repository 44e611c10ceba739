//! `lianzhu train`: fits the `pattern` evaluator to self-play games.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use clap::value_parser;
use lianzhu_train::{Data, fit_patterns};

#[derive(clap::Args)]
pub struct Args {
    /// Folders written by `lianzhu selfplay`, whole or in shards
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// Passes over the data
    #[arg(long, default_value_t = 6, value_parser = value_parser!(u32).range(1..))]
    epochs: u32,
    /// Decides the order of the data
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The file for the weights
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let folder = args.out.parent().filter(|folder| !folder.as_os_str().is_empty());
    ensure!(
        folder.is_none_or(|folder| folder.is_dir()),
        "{}: its folder does not exist",
        args.out.display()
    );
    let data = Data::read(&args.folders)?;
    let mut last = String::new();
    let weights = fit_patterns(&data, args.epochs, args.seed, |epoch| {
        last = format!(
            "value loss {:.4}, move loss {:.4}, best move first {:.1}%",
            epoch.value_loss,
            epoch.move_loss,
            100.0 * epoch.move_hits
        );
        let _ = writeln!(std::io::stderr(), "epoch {}/{}: {last}", epoch.number, args.epochs);
    })?;
    lianzhu_records::write_atomically(&args.out, &weights.to_bytes())
        .with_context(|| args.out.display().to_string())?;
    writeln!(
        std::io::stdout(),
        "{}: {} positions of {} games; on games held out, {last}",
        args.out.display(),
        data.positions(),
        data.games()
    )?;
    Ok(())
}
