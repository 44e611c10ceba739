//! One search's result, as `compare` and `analyse` print it.

use std::fmt::Display;

use lianzhu_arena::analysis::Row;
use lianzhu_rules::Score;
use serde_json::{Value, json};

use super::table::{grouped, milliseconds, or_dash};

/// The keys of [`json`] that hold one value each.
pub const COLUMNS: &str =
    "name,move,cp,mate,proven,depth,nodes,cutoffs,iters,ms,stopped,keeps_value";
/// The note under a table that has a row marked `*`.
pub const STOPPED: &str = "\n* stopped before its limit; --timeout gives it longer\n";

/// The move, the score, the depth and the nodes.
pub fn cells(row: &Row<impl Display>) -> [String; 4] {
    let info = row.info();
    let score = match (info.score, info.proven) {
        (Some(Score::Win(plies)), _) => Some(format!("win in {}", plies.div_ceil(2))),
        (Some(Score::Loss(plies)), _) => Some(format!("loss in {}", plies.div_ceil(2))),
        (_, Some(verdict)) => Some(verdict.to_string()),
        (Some(Score::Estimate(cp)), None) => Some(cp.to_string()),
        (_, None) => None,
    };
    let nodes = info.nodes.map(grouped);
    [row.answer.best.to_string(), or_dash(score), or_dash(info.depth), or_dash(nodes)]
}

/// The keys of [`json`], for a position that was not searched.
pub fn json_without_answer(name: &str) -> Value {
    let mut fields: Value = COLUMNS.split(',').map(|key| (key, Value::Null)).collect();
    fields["name"] = name.into();
    fields["stopped"] = false.into();
    fields["pv"] = json!([]);
    fields
}

pub fn json(row: &Row<impl Display>, keeps_value: Option<bool>) -> Value {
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
