//! `lianzhu learn`: the learning loop's arguments, its gating match and its progress.

mod curve;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, ensure};
use clap::value_parser;
use lianzhu_arena::matches::{Event, Match, Settings};
use lianzhu_client::{Launch, Spec};
use lianzhu_rules::{Move, Rules};
use lianzhu_search::Algorithm;
use lianzhu_search::network::Network;
use lianzhu_train::{
    BEST_NETWORK, Gate, GateResult, Learning, LearningEvent, Openings, learn, weights,
};

use super::selfplay::openings_parser;
use crate::commands::console;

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
    /// Where games start: random, or tournament for closely balanced starts, many at the edge
    #[arg(long, value_name = "KIND", default_value_t, value_parser = openings_parser())]
    openings: Openings,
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
    /// The text encoding of those files, such as gbk or cp1251 [default: as the file says, or a guess]
    #[arg(long, value_name = "NAME")]
    encoding: Option<lianzhu_records::Encoding>,
    /// A `lianzhu selfplay` folder to add to the data, such as a shard from another machine
    #[arg(long, value_name = "DIR")]
    data: Vec<PathBuf>,
    /// Games played at the same time, and threads for each fit
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    concurrency: u16,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let from =
        args.from.as_ref().map(|path| weights::read(path, Network::from_bytes)).transpose()?;
    from.iter().try_for_each(|network| network.check_game(args.game)).context("--from")?;
    let by_time = format!("movetime={}", args.gate_movetime);
    let settings = Learning {
        rules: args.game,
        generations: args.generations,
        games: args.games,
        openings: args.openings,
        algorithm: Algorithm::named(&args.algo).context("no such algorithm")?,
        nodes: args.nodes,
        epochs: args.epochs,
        gate_games: args.gate_games,
        gate_limit: args.gate_nodes.map_or(by_time, |nodes| format!("nodes={nodes}")),
        seed: args.seed,
        from: from.map(Arc::new),
        saved: saved_games(args)?,
        data: args.data.clone(),
        threads: args.concurrency.into(),
    };

    let bar = console::progress_bar("done");
    let show = |step, done, total| {
        bar.set_message(step);
        bar.set_length(total);
        bar.set_position(done);
    };
    let mut printed = Ok(());
    let gate = |gate| play_gate(&settings, gate, &|done| show("gating", done, args.gate_games));
    let best = learn(&settings, &args.out, &gate, &mut |event| match event {
        LearningEvent::Started => printed = console::print(curve::HEADING),
        LearningEvent::Played(done, total) => show("self-play", done, total),
        LearningEvent::Fitted(done) => show("fitting", done.into(), args.epochs.into()),
        LearningEvent::Finished(all) => printed = bar.suspend(|| console::print(&curve::row(all))),
    });
    bar.finish_and_clear();
    printed?;
    let file = args.out.join(BEST_NETWORK);
    console::print(&format!("The best network is generation {}: {}\n", best?, file.display()))
}

fn play_gate(
    learning: &Learning,
    gate: Gate,
    show: &(dyn Fn(u64) + Sync),
) -> anyhow::Result<GateResult> {
    let mut engines = Vec::new();
    for (generation, file) in gate.networks {
        let Learning { algorithm, gate_limit, .. } = learning;
        let words = format!("name=generation-{generation} algo={} {gate_limit}", algorithm.name);
        let mut spec: Spec = words.parse()?;
        spec.options.push(("EvalFile".to_owned(), file.display().to_string()));
        engines.push(spec);
    }
    let settings =
        Settings { seed: gate.seed, ..Settings::new(learning.rules, engines, learning.gate_games) };
    let contest =
        Match { settings, concurrency: learning.threads, folder: Some(gate.folder), log: false };
    let results = contest.run(&Launch::new(std::env::current_exe()?), &|event| {
        if let Event::Started(results) | Event::Finished { results, .. } = event {
            show(results.games);
        }
    })?;
    let tally = results.engines[0].total();
    Ok(GateResult { wins: tally.wins, losses: tally.losses, draws: tally.draws })
}

/// The main line of every game in the files to add.
fn saved_games(args: &Args) -> anyhow::Result<Vec<Vec<Move>>> {
    let mut games = Vec::new();
    for path in &args.add {
        let options =
            lianzhu_records::ReadOptions { rules: Some(args.game), encoding: args.encoding };
        let collection = lianzhu_records::read_file(path, options)?;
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
