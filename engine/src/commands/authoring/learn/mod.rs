//! `lianzhu learn`: self-play, fit, a gating match, promote, repeat.
//!
//! The folder is a journal with one entry for each finished generation. Within a generation every
//! step leaves its result on disk, so the same command goes on from wherever it was stopped.

mod curve;
mod generation;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, ensure};
use clap::value_parser;
use lianzhu_records::journal::{Entries, Journal, Kind, Manifest};
use lianzhu_rules::{Move, Rules};
use lianzhu_search::network::Network;
use lianzhu_train::{Data, random_network};

use crate::commands::console;
use crate::weights;
use curve::Summary;
use generation::Generation;

const KIND: Kind = Kind { name: "learn", version: 1 };
const BEST: &str = "best.network";

#[derive(clap::Args)]
pub struct Args {
    /// The game, such as tictactoe or 6x6x4
    #[arg(long, default_value = "tictactoe")]
    game: Rules,
    /// The folder for the games and networks. The same command on the same folder resumes
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Stop after this generation. A later run may ask for more
    #[arg(long, default_value_t = 8, value_parser = value_parser!(u64).range(1..))]
    generations: u64,
    /// Self-play games in each generation
    #[arg(long, default_value_t = 1000, value_parser = value_parser!(u64).range(20..=100_000_000))]
    games: u64,
    /// The search that plays. puct uses the network and the rules alone; pvs is stronger on large boards
    #[arg(long, default_value = "puct", value_parser = ["puct", "pvs"])]
    algo: String,
    /// The nodes searched for each self-play move
    #[arg(long, default_value_t = 200, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    /// Passes over the data in each fit
    #[arg(long, default_value_t = 2, value_parser = value_parser!(u32).range(1..))]
    epochs: u32,
    /// Games in each gating match
    #[arg(long, default_value_t = 100, value_parser = value_parser!(u64).range(2..=1_000_000))]
    gate_games: u64,
    /// Each side's time for a move in the gating match
    #[arg(long, value_name = "MS", default_value_t = 5, value_parser = value_parser!(u32).range(1..))]
    gate_movetime: u32,
    /// Gate at this many nodes a move instead, which makes the whole run repeatable
    #[arg(long, value_name = "N", conflicts_with = "gate_movetime", value_parser = value_parser!(u64).range(1..))]
    gate_nodes: Option<u64>,
    /// Decides the first weights and every game
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// A network to start from [default: random weights]
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// A file of saved games to search and add to the data
    #[arg(long, value_name = "FILE")]
    add: Vec<PathBuf>,
    /// A `lianzhu selfplay` folder to add to the data, such as a shard from another machine
    #[arg(long, value_name = "DIR")]
    data: Vec<PathBuf>,
    /// Games played at the same time
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    concurrency: u16,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let start = match &args.from {
        Some(path) => weights::read(path, Network::from_bytes)?,
        None => random_network(args.game, args.seed),
    };
    start.check_game(args.game).context("--from")?;
    let saved = saved_games(args)?;
    Data::read(&args.data, Some(args.game))?;

    let mut journal = Journal::open(&args.out, &manifest(args, &start))?;
    let folder = args.out.canonicalize().with_context(|| args.out.display().to_string())?;
    let mut summaries = Vec::new();
    for entry in Entries::open(&folder)? {
        let entry = entry?;
        summaries.push(
            serde_json::from_str::<Summary>(&entry.payload)
                .with_context(|| format!("{}: generation {}", args.out.display(), entry.number))?,
        );
    }
    let champion = |summaries: &[Summary]| {
        summaries
            .iter()
            .rev()
            .find(|summary| summary.promoted)
            .map_or(0, |summary| summary.generation)
    };
    weights::write(&generation::network_path(&folder, 0), &start.to_bytes())?;

    console::print(&curve::heading())?;
    (1..=summaries.len()).try_for_each(|count| console::print(&curve::row(&summaries[..count])))?;
    loop {
        let number = champion(&summaries);
        let best = weights::read(&generation::network_path(&folder, number), Network::from_bytes)?;
        weights::write(&folder.join(BEST), &best.to_bytes())?;
        if summaries.len() as u64 >= args.generations {
            return console::print(&format!(
                "The best network is generation {number}: {}\n",
                args.out.join(BEST).display()
            ));
        }
        let generation = Generation {
            args,
            folder: &folder,
            number: summaries.len() as u64 + 1,
            champion: (number, Arc::new(best)),
        };
        let summary = generation.run(&saved)?;
        journal.append(summary.generation, &serde_json::to_string(&summary)?)?;
        journal.sync()?;
        summaries.push(summary);
        console::print(&curve::row(&summaries))?;
    }
}

/// The settings that a resumed run must share. It may run longer, on more cores, and add data.
fn manifest(args: &Args, start: &Network) -> Manifest {
    (Manifest::new(KIND).with("game", args.game).with("games", args.games).with("algo", &args.algo))
        .with("nodes", args.nodes)
        .with("epochs", args.epochs)
        .with("gate games", args.gate_games)
        .with("gate limit", generation::gate_limit(args))
        .with("seed", args.seed)
        .with("first weights", format!("{:016x}", start.checksum()))
}

/// The main line of every game in the files to add.
fn saved_games(args: &Args) -> anyhow::Result<Vec<Vec<Move>>> {
    let mut games = Vec::new();
    for path in &args.add {
        let collection = lianzhu_records::read_file(path, Some(args.game))?;
        collection.warnings.iter().for_each(console::warn);
        for (game, number) in collection.games.iter().map(|tree| tree.main_game()).zip(1..) {
            let place = format!("{}: game {number}", path.display());
            ensure!(game.rules() == args.game, "{place} is {}, not {}", game.rules(), args.game);
            ensure!(
                game.start() == lianzhu_rules::Game::new(args.game),
                "{place} starts from a set-up position, not the empty board"
            );
            games.push(game.moves().to_vec());
        }
    }
    Ok(games)
}
