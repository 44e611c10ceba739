//! A search tree as Graphviz DOT and as JSON.

use std::fmt::Write;

use lianzhu_rules::{Bound, Game, Move, Score, Trace, TraceDetail, TraceNode};
use serde_json::json;

/// The largest board that is drawn in each node.
const DRAWN_POINTS: usize = 36;

/// The tree searched from `game`, for `dot -Tsvg`. The root's side moves at the square nodes, and
/// pruned moves hang from dashed edges.
pub fn tree_to_dot(game: &Game, tree: &Trace) -> String {
    let mut dot = String::from("digraph search {\n  ordering=out;\n");
    dot += "  node [shape=box, fontname=monospace, fontsize=10];\n  edge [fontname=monospace, fontsize=10];\n";
    for (id, node) in tree.nodes.iter().enumerate() {
        let path = path(tree, node);
        let mut lines = Vec::new();
        if game.rules().size().area() <= DRAWN_POINTS {
            lines.extend(diagram(game, &path));
        }
        lines.extend(facts(&node.detail));
        let style = if path.len() % 2 == 1 { ", style=rounded" } else { "" };
        let _ = writeln!(dot, "  n{id} [label=\"{}\"{style}];", lines.join("\\n"));
        if let Some((parent, played)) = node.from {
            let _ = writeln!(dot, "  n{parent} -> n{id} [label=\"{played}\"];");
        }
    }
    // After the searched moves, so that they are drawn to the right of them.
    for (id, node) in tree.nodes.iter().enumerate() {
        if let TraceDetail::AlphaBeta { pruned, .. } = &node.detail
            && !pruned.is_empty()
        {
            let rows = pruned.chunks(5).map(|row| words(row).join(" "));
            let label = rows.collect::<Vec<_>>().join("\\n");
            let _ = writeln!(
                dot,
                "  p{id} [label=\"pruned\\n{label}\", shape=plaintext, fontcolor=gray40];"
            );
            let _ = writeln!(dot, "  n{id} -> p{id} [style=dashed, color=gray40];");
        }
    }
    if !tree.complete {
        let _ = writeln!(dot, "  label=\"{} nodes of a larger search\";", tree.nodes.len());
    }
    dot + "}\n"
}

/// The tree searched from `game`, as a flat list of nodes in the order of the search, one a line.
pub fn tree_to_json(game: &Game, tree: &Trace) -> String {
    let rules = game.rules();
    let fen = game.fen();
    let complete = tree.complete;
    let mut text = format!(r#"{{"game":"{rules}","fen":"{fen}","complete":{complete},"nodes":["#);
    for (id, node) in tree.nodes.iter().enumerate() {
        let _ = write!(text, "{}\n{}", if id == 0 { "" } else { "," }, node_json(id, node));
    }
    text + "\n]}\n"
}

fn node_json(id: usize, node: &TraceNode) -> serde_json::Value {
    let value_json = |value: Score| match value {
        Score::Estimate(cp) => json!({ "cp": cp }),
        Score::Win(plies) => json!({ "result": "win", "plies": plies }),
        Score::Loss(plies) => json!({ "result": "loss", "plies": plies }),
        Score::Draw => json!({ "result": "draw" }),
    };
    let mut fields = match &node.detail {
        TraceDetail::Minimax { value } => json!({ "value": value.map(value_json) }),
        TraceDetail::AlphaBeta { value, alpha, beta, pruned, from_table } => json!({
            "value": value.map(|(value, _)| value_json(value)),
            "bound": value.map(|(_, bound)| bound.to_string()),
            "alpha": alpha.map(value_json),
            "beta": beta.map(value_json),
            "pruned": words(pruned),
            "table": from_table,
        }),
        TraceDetail::Mcts { visits, win_rate, exploration, proven } => json!({
            "visits": visits,
            "mean": win_rate,
            "bonus": exploration,
            "proven": proven.map(|verdict| verdict.to_string()),
        }),
    };
    fields["id"] = id.into();
    fields["parent"] = node.from.map(|(parent, _)| parent).into();
    fields["move"] = node.from.map(|(_, played)| played.to_string()).into();
    fields
}

fn facts(detail: &TraceDetail) -> Vec<String> {
    let show = |value: Option<Score>, otherwise: &str| match value {
        Some(Score::Estimate(cp)) => cp.to_string(),
        Some(Score::Win(plies)) => format!("win {plies}"),
        Some(Score::Loss(plies)) => format!("loss {plies}"),
        Some(Score::Draw) => "draw".to_owned(),
        None => otherwise.to_owned(),
    };
    match *detail {
        TraceDetail::Minimax { value } => vec![show(value, "?")],
        TraceDetail::AlphaBeta { value, alpha, beta, from_table, .. } => {
            let relation = match value {
                Some((_, Bound::Lower)) => "≥ ",
                Some((_, Bound::Upper)) => "≤ ",
                _ => "",
            };
            let source = if from_table { " (table)" } else { "" };
            vec![
                format!("{relation}{}{source}", show(value.map(|(value, _)| value), "?")),
                format!("α {}, β {}", show(alpha, "-∞"), show(beta, "∞")),
            ]
        }
        TraceDetail::Mcts { visits, win_rate, exploration, proven } => {
            let counts = [format!("visits {visits}"), format!("{win_rate:.2} + {exploration:.2}")];
            counts.into_iter().chain(proven.map(|verdict| format!("proven {verdict}"))).collect()
        }
    }
}

/// The moves from the root to a node. No game has more than `LONGEST`, whatever an engine claims.
fn path(tree: &Trace, node: &TraceNode) -> Vec<Move> {
    const LONGEST: usize = 2 * 26 * 26;
    let steps = std::iter::successors(node.from, |&(parent, _)| tree.nodes.get(parent)?.from);
    let mut moves: Vec<Move> = steps.take(LONGEST).map(|(_, played)| played).collect();
    moves.reverse();
    moves
}

fn diagram(root: &Game, moves: &[Move]) -> Vec<String> {
    let mut game = root.clone();
    if moves.iter().any(|&next| game.play(next).is_err()) {
        return Vec::new();
    }
    let board = game.board();
    let letter = |point| board.get(point).map_or('.', |side| side.letter().to_ascii_uppercase());
    let cells: Vec<String> = board.size().points().map(|point| letter(point).into()).collect();
    cells.chunks(board.size().width.into()).map(|row| row.join(" ")).collect()
}

fn words(moves: &[Move]) -> Vec<String> {
    moves.iter().map(Move::to_string).collect()
}
