//! The algorithms side by side.

use lianzhu_arena::analysis::Row;
use lianzhu_protocol::Info;
use lianzhu_rules::{Game, Score, Verdict, printable};

use super::{Table, values};
use crate::i18n::tr;
use crate::model::{LabWork, Model};
use crate::view::{window, words};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ComparisonView {
    pub table: Table,
    /// Each algorithm's name and nodes, with a bar's length from 0 to 1.
    pub bars: Vec<(String, String, f64)>,
    pub progress: Option<f64>,
    pub remark: Option<String>,
    /// How to read the table.
    pub key: String,
}

pub fn comparison(model: &Model, game: &Game) -> ComparisonView {
    let findings = &model.lab.findings;
    let run = model.lab.run(LabWork::Comparison);
    let side = values::mover(game);
    let mut table = vec![vec![
        tr!("algorithm"),
        tr!("move"),
        tr!("value-for", side = side.as_str()),
        tr!("depth"),
        tr!("nodes"),
        tr!("cut-offs"),
        tr!("iterations"),
        tr!("time"),
    ]];
    for row in &findings.rows {
        let has_tree = model.lab.traceable().any(|(name, _)| name == row.name);
        table.push(cells(row, findings.verdict, has_tree));
    }
    let nodes = |row: &Row| row.info().nodes.unwrap_or(0);
    let length = |nodes: u64| (nodes as f64).ln_1p();
    let longest = length(findings.rows.iter().map(nodes).max().unwrap_or(0)).max(1.0);
    let bar =
        |row: &Row| (row.name.clone(), words::count(nodes(row)), length(nodes(row)) / longest);
    let solved = findings
        .verdict
        .map(|verdict| tr!("solved-as", side = side.as_str(), result = words::verdict(verdict)));
    let planned = model.lab.algorithms().len();
    ComparisonView {
        table,
        bars: findings.rows.iter().map(bar).collect(),
        progress: run.is_running().then(|| (findings.rows.len() + 1) as f64 / (planned + 2) as f64),
        remark: window::obstacle(model, game, run).or(solved),
        key: tr!("comparison-key", side = side),
    }
}

/// `value` is the position's proven result, if it has one.
fn cells(row: &Row, value: Option<Verdict>, has_tree: bool) -> Vec<String> {
    let keeps = value.zip(row.verdict).map_or("", |(was, is)| if was == is { " ✓" } else { " ✗" });
    let info = row.info();
    let count = |number: Option<u64>| number.map_or("–".to_owned(), words::count);
    let time = words::duration(row.answer.elapsed);
    vec![
        printable(&row.name).into_owned(),
        words::turn(row.answer.best) + keeps,
        worth(&info, has_tree),
        count(info.depth.map(u64::from)),
        count(info.nodes),
        count(info.cutoffs),
        count(info.iters),
        if row.stopped { tr!("stopped-after", time = time) } else { time },
    ]
}

/// As the algorithm's own tree would have it. One that has none may give 0 for want of an opinion,
/// as does a solver that has proven nothing.
fn worth(info: &Info, has_tree: bool) -> String {
    match (words::proof(info), info.win_rate(), info.score) {
        (Some((verdict, moves)), ..) => values::result(verdict, moves.map(u64::from)),
        (_, Some(rate), _) if info.iters.is_some() => values::mean(rate),
        (.., Some(Score::Estimate(0))) if !has_tree => "–".to_owned(),
        (.., score) => score.map_or("–".to_owned(), values::score),
    }
}
