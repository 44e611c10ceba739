//! `lianzhu merge`: joins the shards of a match, or of self-play.

use std::path::PathBuf;

use anyhow::ensure;
use lianzhu_arena::matches::{self, MatchError};
use lianzhu_records::journal::{Gaps, Manifest, Merge};
use lianzhu_train::SELFPLAY;
use serde_json::json;

use super::{console, standings};

#[derive(clap::Args)]
pub struct Args {
    /// The shards' folders, in any order
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// The folder to join them in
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
    if args.folders.first().is_some_and(|first| Manifest::read(first, SELFPLAY).is_ok()) {
        return merge_self_play(args);
    }
    let (results, gaps) = match matches::merge(&args.folders, &args.out, args.partial) {
        Err(MatchError::Incomplete(gaps)) => return args.admit(&gaps),
        merged => merged?,
    };
    args.admit(&gaps)?;
    standings::print(&results, args.json)
}

fn merge_self_play(args: &Args) -> anyhow::Result<()> {
    let merge = Merge::plan(&args.folders, SELFPLAY)?;
    let planned = merge.manifest().games();
    args.admit(&merge.gaps(|shard| shard.share(planned.unwrap_or(0))))?;
    let games = merge.write(&args.out)?.count();
    match args.json {
        true => console::print_json(&json!({ "games": games })),
        false => {
            console::print_text(&format!("{games} self-play games in {}\n", args.out.display()))
        }
    }
}

impl Args {
    fn admit(&self, gaps: &Gaps) -> anyhow::Result<()> {
        if !gaps.is_empty() {
            ensure!(self.partial, "{gaps} (--partial merges what there is)");
            console::warn(gaps);
        }
        Ok(())
    }
}
