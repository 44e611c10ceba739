//! `lianzhu book`: analyses the positions of the opening book.

use std::path::PathBuf;

use clap::value_parser;
use lianzhu_train::BookPlan;

use crate::commands::console;

#[derive(clap::Args)]
pub struct Args {
    /// The nodes searched for each position
    #[arg(long, default_value_t = 3_000_000, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    /// The three-stone starts for the swaps, for each of gomoku, standard and renju
    #[arg(long, default_value_t = 30, value_parser = value_parser!(u64).range(..=100_000))]
    starts: u64,
    /// The folder for the work in hand. The same command on the same folder resumes
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let bar = console::progress_bar("openings");
    let book =
        BookPlan { nodes: args.nodes, starts: args.starts }.run(&args.out, |done, total| {
            bar.set_length(total);
            bar.set_position(done);
        })?;
    bar.finish_and_clear();
    console::print(&book)
}
