//! `lianzhu compare`: algorithms side by side, on one position or on all of them.

use std::time::Duration;

use lianzhu_arena::analysis::{Compared, Comparison, Row, Survey, SurveyRow, classic_algorithms};
use lianzhu_client::Spec;
use lianzhu_protocol::Go;
use lianzhu_rules::{Game, Score};
use serde_json::{Value, json};

use super::console;
use super::position::Position;
use super::table::{self, grouped, heading, milliseconds, or_dash};

#[derive(clap::Args)]
#[command(
    after_help = "Without a limit, a position with at most 9 empty points is searched to the \
    end (1000 iterations for mcts), and any other for a second.\n\nExample:\n  \
    lianzhu compare -e algo=alphabeta -e 'algo=alphabeta ordering=true table=true'"
)]
pub struct Args {
    #[command(flatten)]
    position: Position,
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
    let (game, launch) = (args.position.game()?, console::launch()?);
    let bar = console::progress_bar("searches");
    let report = if args.all_positions {
        let survey = comparison.survey(&game, &launch, |done, total| {
            bar.set_length(total);
            bar.set_position(done);
        })?;
        survey_report(&game, &survey)
    } else {
        bar.set_length(comparison.engines.len() as u64);
        position_report(&game, &comparison.run(&game, &launch, |_| bar.inc(1))?)
    };
    bar.finish_and_clear();
    match (args.json, args.csv) {
        (true, _) => console::print_json(&report.json),
        (_, true) => console::print(&report.csv()),
        _ => console::print_text(&report.text),
    }
}

impl Report {
    fn csv(&self) -> String {
        let cell = |value: &Value| match value {
            Value::Null => String::new(),
            Value::String(text) => table::spreadsheet_text(text),
            other => other.to_string(),
        };
        let rows = self.json["rows"].as_array().into_iter().flatten();
        let rows = rows.map(|row| self.columns.split(',').map(|key| cell(&row[key])).collect());
        table::csv(&[heading(self.columns)].into_iter().chain(rows).collect::<Vec<_>>())
    }
}

fn position_report(game: &Game, compared: &Compared) -> Report {
    let value = match compared.verdict {
        Some(verdict) => format!("a {verdict} with best play"),
        None => "not solved".to_owned(),
    };
    let mut rows =
        vec![heading("Algorithm,Move,Score,Depth,Nodes,Cut-offs,Iterations,ms,Keeps value")];
    rows.extend(compared.rows.iter().map(|row| cells(row, compared.keeps_value(row))));
    let mut text = format!("{}, {:?} to move: {value}\n\n", game.rules(), game.to_move());
    text += &table::aligned(&rows);
    if compared.rows.iter().any(|row| row.stopped) {
        text += "\n* stopped before its limit; --timeout gives it longer\n";
    }
    let rows = compared.rows.iter().map(|row| row_json(row, compared.keeps_value(row)));
    let json = json!({
        "game": game.rules().to_string(),
        "fen": game.fen(),
        "value": compared.verdict.map(|verdict| verdict.to_string()),
        "rows": rows.collect::<Value>(),
    });
    let columns = "name,move,cp,mate,proven,depth,nodes,cutoffs,iters,ms,stopped,keeps_value";
    Report { text, json, columns }
}

fn cells(row: &Row, keeps_value: Option<bool>) -> Vec<String> {
    let info = row.info();
    let score = match (info.score, info.proven) {
        (Some(Score::Win(plies)), _) => Some(format!("win in {}", plies.div_ceil(2))),
        (Some(Score::Loss(plies)), _) => Some(format!("loss in {}", plies.div_ceil(2))),
        (_, Some(verdict)) => Some(verdict.to_string()),
        (Some(Score::Estimate(cp)), None) => Some(cp.to_string()),
        (_, None) => None,
    };
    let judgement = keeps_value.map(|keeps| match row.verdict {
        Some(verdict) if !keeps => format!("no: {verdict}"),
        _ => "yes".to_owned(),
    });
    vec![
        row.name.clone() + if row.stopped { " *" } else { "" },
        row.answer.best.to_string(),
        or_dash(score),
        or_dash(info.depth),
        or_dash(info.nodes.map(grouped)),
        or_dash(info.cutoffs.map(grouped)),
        or_dash(info.iters.map(grouped)),
        format!("{:.1}", milliseconds(row.answer.elapsed)),
        or_dash(judgement),
    ]
}

fn row_json(row: &Row, keeps_value: Option<bool>) -> Value {
    let info = row.info();
    let cp = match info.score {
        Some(Score::Estimate(cp)) => Some(cp),
        _ => None,
    };
    json!({
        "name": row.name,
        "move": row.answer.best.to_string(),
        "cp": cp,
        "mate": info.score.and_then(Score::mate),
        "proven": info.proven.map(|verdict| verdict.to_string()),
        "depth": info.depth,
        "nodes": info.nodes,
        "cutoffs": info.cutoffs,
        "iters": info.iters,
        "ms": milliseconds(row.answer.elapsed),
        "stopped": row.stopped,
        "keeps_value": keeps_value,
        "pv": info.pv.iter().map(ToString::to_string).collect::<Value>(),
    })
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
