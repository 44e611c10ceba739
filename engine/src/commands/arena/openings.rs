//! `lianzhu openings`: generates balanced openings.

use std::path::PathBuf;

use anyhow::{Context, bail};
use lianzhu_arena::analysis::AnalysisError;
use lianzhu_arena::openings::{Balancer, Recipe};
use lianzhu_client::Spec;
use lianzhu_records::Format;
use lianzhu_rules::{GameTree, Rules};

use super::console;

#[derive(clap::Args)]
pub struct Args {
    /// The game, such as tictactoe, gomoku, renju, gomoku:20x20 or 6x5x4
    #[arg(long, default_value = "gomoku")]
    game: Rules,
    /// How many openings
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    count: u32,
    /// The stones in each [default: 3 to 5, and fewer if a line is shorter than five]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=40))]
    stones: Option<u8>,
    /// How far from 50% the expected score may be
    #[arg(long, value_name = "PERCENT", default_value_t = 10, value_parser = clap::value_parser!(u8).range(0..=50))]
    tolerance: u8,
    /// The engine that judges [default: nodes=50000]
    #[arg(short, long, value_name = "SPEC")]
    engine: Option<Spec>,
    /// The same seed gives the same openings [default: random]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// moves, fen, sgf, or offsets for Gomocup's tools
    #[arg(long, value_name = "FORMAT", default_value = "moves")]
    to: Format,
    /// Write to this file instead of stdout
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    if args.to == Format::Psq && args.count > 1 {
        console::wrong_usage("a psq file holds one game: use --to offsets for Piskvork's openings");
    }
    let mut recipe = Recipe::new(args.game, args.seed.unwrap_or_else(rand::random));
    recipe.stones = args.stones.map_or(recipe.stones, |stones| stones.into()..=stones.into());
    recipe.tolerance = f64::from(args.tolerance) / 100.0;
    recipe.judge = args.engine.unwrap_or_default();
    let mut balancer = Balancer::new(recipe, &console::launch()?)?;
    let (bar, wanted) = (console::progress_bar("openings"), args.count as usize);
    bar.set_length(args.count.into());
    // What was found before a failure, or Ctrl-C, is still worth having.
    let mut openings = Vec::new();
    let ending: Result<(), AnalysisError> = loop {
        match balancer.find() {
            Ok(Some(game)) => openings.push(GameTree::from_game(&game)),
            other => break other.map(drop),
        }
        bar.inc(1);
        if openings.len() == wanted {
            break Ok(());
        }
    };
    bar.finish_and_clear();
    let text = lianzhu_records::to_text(&openings, args.to)?;
    match args.out.filter(|_| !openings.is_empty()) {
        Some(path) => lianzhu_records::write_atomically(&path, text.as_bytes())
            .with_context(|| format!("cannot write {}", path.display()))?,
        None => console::print(&text)?,
    }
    ending?;
    let advice = "try other --stones or a wider --tolerance";
    match openings.len() {
        0 => bail!("found no balanced opening of {}: {advice}", args.game),
        found if found < wanted => {
            console::warn(format_args!("found only {found} that differ: {advice}"))
        }
        _ => {}
    }
    Ok(())
}
