//! `lianzhu analyse`: one engine's answer to the last position of each game in a file.

use std::time::Duration;

use anyhow::{Context, bail};
use lianzhu_arena::analysis::{AnalysisError, Batch, Row};
use lianzhu_arena::matches::Concern;
use lianzhu_client::Spec;
use lianzhu_rules::{Action, GameTree, OpeningRule, Player, Turns};
use serde_json::{Value, json};

use super::convert::Source;
use super::{console, progress, row, table};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  \
    lianzhu analyse openings.txt --game renju -e nodes=1000000 --concurrency 4 --csv")]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// The engine, as in a match, with its limit for each position [default: movetime=1000]
    #[arg(short, long, value_name = "SPEC")]
    engine: Option<Spec>,
    /// How many positions to search at once
    #[arg(long, value_name = "C", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    concurrency: u16,
    /// Stop a search that has no movetime after this long
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = console::seconds)]
    timeout: Duration,
    /// Print the rows as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

type Found = Result<Row<Action>, AnalysisError>;

pub fn run(args: Args) -> anyhow::Result<()> {
    let games = args.source.read(None)?;
    let positions: Vec<Turns> = games.iter().map(last_position).collect();
    let engine = args.engine.unwrap_or_default();
    let batch = Batch { engine, timeout: args.timeout, concurrency: args.concurrency.into() };
    let bar = console::progress_bar("positions");
    bar.set_length(positions.len() as u64);
    let warn = |concern: &Concern| {
        let words = progress::words(concern, OpeningRule::None);
        bar.suspend(|| console::warn(format_args!("the engine {words}")));
    };
    let found = batch.run(&positions, &console::launch()?, &warn, &|| bar.inc(1))?;
    bar.finish_and_clear();

    let first = args.source.first_number();
    let rows = (first..).zip(positions.iter().zip(&found));
    let rows = rows.map(|(number, (turns, found))| json_row(number, &batch, turns, found));
    if args.json {
        console::print_json(&json!({ "positions": rows.collect::<Value>() }))?;
    } else if args.csv {
        let columns = format!("number,game,fen,{},pv,error", row::COLUMNS);
        console::print(&table::csv_of(&columns, &rows.collect::<Vec<_>>()))?;
    } else {
        console::print_text(&text(first, &positions, &found))?;
    }
    for (number, found) in (first..).zip(found) {
        match found {
            Ok(_) | Err(AnalysisError::GameOver) => {}
            Err(AnalysisError::Cancelled) => bail!("interrupted"),
            Err(error) => return Err(error).with_context(|| format!("position {number}")),
        }
    }
    Ok(())
}

/// Under the record's opening rule, unless its line does not keep to that.
pub fn last_position(tree: &GameTree) -> Turns {
    let turns = tree.turns_at(tree.main_end(), Player::First);
    turns.unwrap_or_else(|_| Turns::new(tree.main_game(), Player::First))
}

fn json_row(number: usize, batch: &Batch, turns: &Turns, found: &Found) -> Value {
    let mut fields = match found {
        Ok(found) => row::json(found, None),
        Err(_) => row::json_without_answer(&batch.name()),
    };
    fields["number"] = number.into();
    fields["game"] = turns.game().rules().to_string().into();
    fields["fen"] = turns.game().fen().into();
    fields["error"] = found.as_ref().err().map(ToString::to_string).into();
    fields
}

fn text(first: usize, positions: &[Turns], found: &[Found]) -> String {
    let mut rows = vec![table::heading("Position,To move,Move,Score,Depth,Nodes,ms")];
    let mut remarks = vec!["Line".to_owned()];
    for ((number, turns), found) in (first..).zip(positions).zip(found) {
        let mut cells = vec![number.to_string(), format!("{:?}", turns.game().to_move())];
        match found {
            Ok(found) => {
                let info = found.info();
                cells[0] += if found.stopped { " *" } else { "" };
                cells.extend(row::cells(found));
                cells.push(format!("{:.1}", table::milliseconds(found.answer.elapsed)));
                let line: Vec<String> = info.pv.iter().map(ToString::to_string).collect();
                remarks.push(line.join(" "));
            }
            Err(error) => {
                cells.resize(rows[0].len(), "-".to_owned());
                remarks.push(error.to_string());
            }
        }
        rows.push(cells);
    }
    let mut text = String::new();
    for (cells, remark) in table::aligned(&rows).lines().zip(remarks) {
        text += format!("{cells}  {remark}").trim_end();
        text += "\n";
    }
    if found.iter().flatten().any(|row| row.stopped) {
        text += row::STOPPED;
    }
    text
}
