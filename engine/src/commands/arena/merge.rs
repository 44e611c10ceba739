//! `lianzhu merge`: joins the shards of a match.

use std::path::PathBuf;

use anyhow::bail;
use lianzhu_arena::matches::{self, MatchError};

use super::{console, standings};

#[derive(clap::Args)]
pub struct Args {
    /// The shards' folders, in any order
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// The folder for the whole match
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Merge even if shards are missing or unfinished. The match, run on the result without
    /// --shard, then plays the rest
    #[arg(long)]
    partial: bool,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let (results, gaps) = match matches::merge(&args.folders, &args.out, args.partial) {
        Err(MatchError::Incomplete(gaps)) => bail!("{gaps} (--partial merges what there is)"),
        merged => merged?,
    };
    if !gaps.is_empty() {
        console::warn(gaps);
    }
    standings::print(&results, args.json)
}
