//! `lianzhu compare`: algorithms side by side, on one position or on all of them.

use std::fmt::Display;
use std::time::Duration;

use anyhow::ensure;
use lianzhu_arena::analysis::{Compared, Comparison, Row, Survey, SurveyRow, classic_algorithms};
use lianzhu_client::Spec;
use lianzhu_protocol::Go;
use lianzhu_rules::{Action, Game, OpeningRule, Turns};
use serde_json::{Value, json};

use super::position::Position;
use super::table::{self, grouped, heading, milliseconds, or_dash};
use super::{console, row};

#[derive(clap::Args)]
#[command(
    after_help = "Without a limit, a position with at most 9 empty points is searched to the \
    end (1000 iterations for mcts), and any other for a second.\n\nExample:\n  \
    lianzhu compare -e algo=alphabeta -e 'algo=alphabeta ordering=true table=true'"
)]
pub struct Args {
    #[command(flatten)]
    position: Position,
    /// An opening rule, such as swap2; --moves then holds the decisions too
    #[arg(long, value_name = "RULE", default_value_t)]
    opening_rule: OpeningRule,
    /// An engine for one row, as in a match [default: minimax, alphabeta, mcts, heuristic, random]
    #[arg(short, long = "engine", value_name = "SPEC")]
    engines: Vec<Spec>,
    /// The plies for each row that sets no limit of its own
    #[arg(long, value_name = "N")]
    depth: Option<u32>,
    /// The nodes for each row that sets no limit of its own
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// The iterations for each row that sets no limit of its own
    #[arg(long, value_name = "N")]
    iters: Option<u64>,
    /// The time for each row that sets no limit of its own
    #[arg(long, value_name = "MS")]
    movetime: Option<u64>,
    /// Stop a search that has no movetime after this long
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = console::seconds)]
    timeout: Duration,
    /// Decides every random choice
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Count how often each throws the result away, over every position that can follow this one
    #[arg(long)]
    all_positions: bool,
    /// Print the rows as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

/// What is to be printed, in each form.
struct Report {
    text: String,
    /// An object with a list `rows`.
    json: Value,
    /// The keys of each row that CSV has, as its first line.
    columns: &'static str,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let Args { depth, nodes, iters, movetime, seed, timeout, engines, .. } = args;
    let comparison = Comparison {
        budget: Go { depth, nodes, iters, movetime, seed: Some(seed), ..Go::default() },
        timeout,
        ..Comparison::new(if engines.is_empty() { classic_algorithms() } else { engines })
    };
    let turns = args.position.turns(args.opening_rule)?;
    let game = turns.game();
    let launch = console::launch()?;
    let bar = console::progress_bar("searches");
    bar.set_length(comparison.engines.len() as u64);
    let report = if turns.in_opening() {
        ensure!(!args.all_positions, "--all-positions needs a position after the opening");
        opening_report(&turns, &comparison.run_turn(&turns, &launch, || bar.inc(1))?)
    } else if args.all_positions {
        let survey = comparison.survey(game, &launch, |done, total| {
            bar.set_length(total);
            bar.set_position(done);
        })?;
        survey_report(game, &survey)
    } else {
        solved_report(game, &comparison.run(game, &launch, |_| bar.inc(1))?)
    };
    bar.finish_and_clear();
    match (args.json, args.csv) {
        (true, _) => console::print_json(&report.json),
        (_, true) => console::print(&table::csv_of(
            report.columns,
            report.json["rows"].as_array().map_or(&[], Vec::as_slice),
        )),
        _ => console::print_text(&report.text),
    }
}

fn solved_report(game: &Game, compared: &Compared) -> Report {
    let value = match compared.verdict {
        Some(verdict) => format!("a {verdict} with best play"),
        None => "not solved".to_owned(),
    };
    let title = format!("{}, {:?} to move: {value}", game.rules(), game.to_move());
    let mut report = position_report(&title, game, &compared.rows, |row| compared.keeps_value(row));
    report.json["value"] = compared.verdict.map(|verdict| verdict.to_string()).into();
    report
}

fn opening_report(turns: &Turns, rows: &[Row<Action>]) -> Report {
    let game = turns.game();
    let title = format!(
        "{}, {}: the {} decides; scores are for {:?}",
        game.rules(),
        turns.opening_rule().title(),
        turns.role_of(turns.to_act()),
        game.to_move(),
    );
    position_report(&title, game, rows, |_| None)
}

fn position_report<T: Display>(
    title: &str,
    game: &Game,
    rows: &[Row<T>],
    keeps_value: impl Fn(&Row<T>) -> Option<bool>,
) -> Report {
    let mut lines =
        vec![heading("Algorithm,Move,Score,Depth,Nodes,Cut-offs,Iterations,ms,Keeps value")];
    lines.extend(rows.iter().map(|row| cells(row, keeps_value(row))));
    let mut text = format!("{title}\n\n{}", table::aligned(&lines));
    if rows.iter().any(|row| row.stopped) {
        text += row::STOPPED;
    }
    let json = json!({
        "game": game.rules().to_string(),
        "fen": game.fen(),
        "value": null,
        "rows": rows.iter().map(|row| row::json(row, keeps_value(row))).collect::<Value>(),
    });
    Report { text, json, columns: row::COLUMNS }
}

fn cells(row: &Row<impl Display>, keeps_value: Option<bool>) -> Vec<String> {
    let info = row.info();
    let judgement = keeps_value.map(|keeps| match row.verdict {
        Some(verdict) if !keeps => format!("no: {verdict}"),
        _ => "yes".to_owned(),
    });
    let mut cells = vec![row.name.clone() + if row.stopped { " *" } else { "" }];
    cells.extend(row::cells(row));
    cells.extend([
        or_dash(info.cutoffs.map(grouped)),
        or_dash(info.iters.map(grouped)),
        format!("{:.1}", milliseconds(row.answer.elapsed)),
        or_dash(judgement),
    ]);
    cells
}

fn survey_report(game: &Game, Survey { positions, critical, rows }: &Survey) -> Report {
    let names = "Algorithm,Thrown away,Share,Win to draw,Win to loss,Draw to loss,Nodes,ms";
    let cells = |row: &SurveyRow| {
        let share = format!("{:.2}%", 100.0 * row.mistakes() as f64 / *positions as f64);
        let mut cells = vec![row.name.clone(), grouped(row.mistakes()), share];
        cells.extend([row.wins_drawn, row.wins_lost, row.draws_lost, row.nodes].map(grouped));
        cells.push(format!("{:.0}", milliseconds(row.time)));
        cells
    };
    let text = format!(
        "{}: {} open positions, in {} of which a move can throw the result away\n\n{}",
        game.rules(),
        grouped(*positions),
        grouped(*critical),
        table::aligned(
            &[heading(names)].into_iter().chain(rows.iter().map(cells)).collect::<Vec<_>>()
        ),
    );
    let row_json = |row: &SurveyRow| {
        json!({
            "name": row.name,
            "positions": positions,
            "mistakes": row.mistakes(),
            "wins_drawn": row.wins_drawn,
            "wins_lost": row.wins_lost,
            "draws_lost": row.draws_lost,
            "nodes": row.nodes,
            "ms": milliseconds(row.time),
        })
    };
    let json = json!({
        "game": game.rules().to_string(),
        "fen": game.fen(),
        "positions": positions,
        "critical": critical,
        "rows": rows.iter().map(row_json).collect::<Value>(),
    });
    let columns = "name,positions,mistakes,wins_drawn,wins_lost,draws_lost,nodes,ms";
    Report { text, json, columns }
}
