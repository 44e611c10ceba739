//! `lianzhu bench`: a node count that signs the search, and its speed.

use std::io::Write;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::value_parser;
use lianzhu_rules::Game;
use lianzhu_search::network::Kernel;
use lianzhu_search::{Engine, Evaluator, Limits, Request, Signals};

/// A game and its moves on each line: level middle games from self-play.
const POSITIONS: &str = include_str!("bench.txt");

#[derive(clap::Args)]
pub struct Args {
    /// The depth of each search
    #[arg(long, default_value_t = 9, value_parser = value_parser!(u32).range(1..))]
    depth: u32,
    /// The evaluator [default: the one that `auto` uses]
    #[arg(long, value_parser = one_of(Evaluator::ALL, Evaluator::name))]
    eval: Option<Evaluator>,
    /// How the network computes, which must not change the node count [default: the fastest]
    #[arg(long, value_parser = one_of(&Kernel::ALL, Kernel::name))]
    kernel: Option<Kernel>,
}

fn one_of<T: Copy + Send + Sync + 'static>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.iter().map(|&choice| name(choice))).try_map(move |text| {
        all.iter().copied().find(|&choice| name(choice) == text).ok_or("no such choice")
    })
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let request = Request {
        algorithm: "pvs",
        evaluator: args.eval,
        limits: Limits { depth: Some(args.depth), ..Limits::default() },
        ..Request::default()
    };
    let (mut engine, mut out) = (Engine::default(), std::io::stdout());
    engine.set_kernel(args.kernel.unwrap_or_else(Kernel::fastest));
    engine.prepare_table();
    let (mut nodes, mut elapsed) = (0, Duration::ZERO);
    for (rules, moves) in POSITIONS.lines().filter_map(|line| line.split_once(' ')) {
        let game = Game::from_text(rules.parse()?, moves)?;
        engine.new_game();
        engine.prepare(game.rules());
        let report = engine.search(&game, &request, &Signals::default(), &mut |_| {})?;
        writeln!(
            out,
            "{rules:<12} {:>2} stones  best {:<3} {:>9} nodes",
            game.stone_count(),
            report.best_move(),
            report.nodes
        )?;
        nodes += report.nodes;
        elapsed += report.elapsed;
    }
    writeln!(out, "{nodes} nodes {:.0} nps", nodes as f64 / elapsed.as_secs_f64())?;
    Ok(())
}
