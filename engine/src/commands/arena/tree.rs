//! `lianzhu tree`: exports the tree of one search.

use std::time::Duration;

use anyhow::Context;
use lianzhu_arena::analysis::{Comparison, tree_to_dot, tree_to_json};
use lianzhu_client::Spec;
use lianzhu_rules::{OpeningRule, Trace};

use super::console;
use super::position::Position;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  \
    lianzhu tree --moves 'b2 a1 c3 a3 a2' -e algo=alphabeta | dot -Tsvg > tree.svg")]
pub struct Args {
    #[command(flatten)]
    position: Position,
    /// An opening rule, such as swap2; --moves then holds the decisions too
    #[arg(long, value_name = "RULE", default_value_t)]
    opening_rule: OpeningRule,
    /// The search: minimax, alphabeta, mcts or puct, with its limit
    #[arg(short, long, value_name = "SPEC", default_value = "algo=alphabeta depth=2")]
    engine: Spec,
    /// The most nodes to keep, unless the SPEC has tree=N
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = clap::value_parser!(u32).range(1..=i64::from(Trace::MAX_NODES)))]
    max_nodes: u32,
    /// Stop a search that has no movetime after this long
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = console::seconds)]
    timeout: Duration,
    /// Print JSON instead of DOT
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let turns = args.position.turns(args.opening_rule)?;
    let game = turns.game();
    let mut search = Comparison::new(vec![args.engine]);
    search.timeout = args.timeout;
    search.budget.tree = Some(args.max_nodes);
    let row = search.run_turn(&turns, &console::launch()?, || {})?.pop();
    let tree = (row.and_then(|row| row.answer.tree))
        .context("this search records no tree: use algo=minimax, alphabeta, mcts or puct")?;
    if !tree.complete {
        console::warn(format_args!(
            "these {} nodes are only part of the search: raise --max-nodes, or limit it by depth or iters alone",
            tree.nodes.len()
        ));
    }
    console::print(&if args.json { tree_to_json(game, &tree) } else { tree_to_dot(game, &tree) })
}
