//! `lianzhu mine`: makes a set of puzzles, as the shipped one was made.

use std::path::PathBuf;

use clap::value_parser;
use lianzhu_train::{Mining, select_puzzles};

use crate::commands::console;

#[derive(clap::Args)]
pub struct Args {
    /// How many games to play, gomoku and renju by turns
    #[arg(long, default_value_t = 2000, value_parser = value_parser!(u64).range(1..=10_000_000))]
    games: u64,
    /// Decides every game
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The nodes that may settle one puzzle
    #[arg(long, default_value_t = 150_000, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    /// The folder for the work in hand. The same command on the same folder resumes, and a larger --games extends it
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let bar = console::progress_bar("games");
    bar.set_length(args.games);
    let mining = Mining { games: args.games, seed: args.seed, nodes: args.nodes };
    let games = mining.run(&args.out, |done| bar.set_position(done))?;
    bar.finish_and_clear();

    let bar = console::progress_bar("puzzles");
    let puzzles = select_puzzles(&args.out, &games, |chosen, most| {
        bar.set_length(most as u64);
        bar.set_position(chosen as u64);
    })?;
    bar.finish_and_clear();
    console::print(&lianzhu_puzzles::set_text(&puzzles))
}
