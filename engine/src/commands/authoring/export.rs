//! `lianzhu export`: self-play games as NumPy arrays.

use std::path::PathBuf;

use lianzhu_train::export;

use super::folders;
use crate::commands::console;

#[derive(clap::Args)]
pub struct Args {
    /// Folders written by `lianzhu selfplay`, whole or in shards, all of one game and board size
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// A new or empty folder for the arrays
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let data = folders::read(&args.folders, None)?;
    let bar = console::progress_bar("games");
    bar.set_length(data.games() as u64);
    export(&data, &args.out, || bar.inc(1))?;
    bar.finish_and_clear();
    console::print_text(&format!(
        "{}: {} positions of {} games\n",
        args.out.display(),
        data.positions(),
        data.games()
    ))
}
