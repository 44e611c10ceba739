//! `lianzhu rate`: joint ratings over several matches.

use std::path::PathBuf;

use lianzhu_arena::rating::{Rated, rate};
use serde_json::{Value, json};

use super::standings::{cross_table, percentage, signed};
use super::{console, table};

#[derive(clap::Args)]
pub struct Args {
    /// The matches' folders. Engines of the same name are taken for one
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// Print the ratings as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let ratings = rate(&args.folders)?;
    if ratings.rules.len() > 1 {
        let games: Vec<String> = ratings.rules.iter().map(ToString::to_string).collect();
        console::warn(format_args!("these matches are of different games: {}", games.join(", ")));
    }
    if ratings.copies > 0 {
        let copies = ratings.copies;
        console::warn(format_args!("games that are in two folders count once: {copies} left out"));
    }
    for name in &ratings.reused_names {
        console::warn(format_args!(
            "'{name}' is rated as one engine, but its SPEC differs between the folders"
        ));
    }
    let engines = &ratings.engines;
    let games = engines.iter().map(|engine| engine.total().games()).sum::<u64>() / 2;
    if args.json {
        let engines: Value = engines.iter().map(engine_json).collect();
        return console::print_json(&json!({ "games": games, "engines": engines }));
    }
    let mut rows = vec![table::heading("Engine,Elo,95% interval,Games,Wins,Losses,Draws,Score")];
    rows.extend(engines.iter().map(row));
    let opponents: Vec<_> = engines.iter().map(|it| (&*it.name, &*it.by_opponent)).collect();
    console::print_text(&format!(
        "{games} game{}; the mean rating is 0\n\n{}\n{}",
        if games == 1 { "" } else { "s" },
        table::aligned(&rows),
        cross_table(&opponents, |one, other| engines[one].by_opponent[other].games() > 0),
    ))
}

fn row(engine: &Rated) -> Vec<String> {
    let total = engine.total();
    let interval = format!("{} to {}", signed(engine.elo.low), signed(engine.elo.high));
    let mut row = vec![engine.name.clone(), signed(engine.elo.estimate), interval];
    row.extend([total.games(), total.wins, total.losses, total.draws].map(|it| it.to_string()));
    row.push(percentage(total));
    row
}

fn engine_json(engine: &Rated) -> Value {
    let total = engine.total();
    json!({
        "name": engine.name,
        "games": total.games(),
        "wins": total.wins,
        "losses": total.losses,
        "draws": total.draws,
        "score": total.score(),
        "elo": engine.elo.estimate,
        "elo_low": engine.elo.low,
        "elo_high": engine.elo.high,
        "against": engine.by_opponent,
    })
}
