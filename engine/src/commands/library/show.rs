//! `lianzhu library show`: what is known of a position.

use std::fmt::Display;

use lianzhu_library::{Known, KnownMove, Library, Tally};
use lianzhu_rules::{Analysis, Game, NamedOpening, Point, Score};
use serde_json::{Value, json};

use super::columns::table;
use super::position::Position;
use super::{Report, counted};

pub fn run(position: &Position, library: &Library) -> anyhow::Result<Report> {
    let game = position.game(library)?;
    let known = library.look_up(&game)?;
    let mut text = text(&game, &known);
    if known == Known::default() {
        let mut others = library.rule_sets()?;
        others.retain(|&rules| rules != game.rules());
        if !others.is_empty() {
            text += &format!("--game chooses another of: {}\n", words(&others).join(", "));
        }
    }
    Ok(Report { text, json: document(&game, &known) })
}

fn document(game: &Game, known: &Known) -> Value {
    let moves = known.moves.iter().map(|known| {
        let rest = json!({
            "move": known.played.to_string(),
            "twins": words(&known.twins),
            "label": label(known),
            "comment": known.comment,
            "score": known.score.map(score_document),
        });
        with_tally(known.tally, rest)
    });
    let analysis = known.analysis.as_ref().map(|analysis| {
        json!({
            "score": score_document(analysis.score),
            "depth": analysis.depth,
            "nodes": analysis.nodes,
            "pv": words(&analysis.line),
            "engine": analysis.engine,
        })
    });
    let rest = json!({
        "game": game.rules().to_string(),
        "fen": game.fen(),
        "comment": Some(&known.comment).filter(|comment| !comment.is_empty()),
        "labels": by_point(&known.labels),
        "marks": by_point(&known.marks),
        "analysis": analysis,
        "moves": moves.collect::<Value>(),
    });
    with_tally(known.tally, rest)
}

/// An object, with the four counts among its keys.
pub fn with_tally(tally: Tally, mut object: Value) -> Value {
    object["games"] = tally.games.into();
    object["black_wins"] = tally.black_wins.into();
    object["white_wins"] = tally.white_wins.into();
    object["draws"] = tally.draws.into();
    object
}

pub fn words(items: &[impl Display]) -> Vec<String> {
    items.iter().map(ToString::to_string).collect()
}

fn by_point(items: &[(Point, impl Display)]) -> Value {
    items.iter().map(|(point, item)| (point.to_string(), item.to_string())).collect()
}

/// A proven move that has no other label gets the letter that Yixin's databases give it.
fn label(known: &KnownMove) -> Option<String> {
    let letter = || Some(known.score?.verdict()?.to_string()[..1].to_owned());
    known.label.clone().or_else(letter)
}

fn score_document(score: Score) -> Value {
    match score {
        Score::Estimate(estimate) => json!({ "cp": estimate }),
        _ => json!({
            "proven": score.verdict().map(|verdict| verdict.to_string()),
            "mate": score.mate().filter(|&moves| moves != 0),
        }),
    }
}

fn score_text(score: Score) -> String {
    let verdict = score.verdict().map(|verdict| verdict.to_string()).unwrap_or_default();
    match (score, score.mate()) {
        (Score::Estimate(estimate), _) => format!("{estimate:+}"),
        (_, None | Some(0)) => verdict,
        (_, Some(moves)) => format!("{verdict} in {}", moves.abs()),
    }
}

fn text(game: &Game, known: &Known) -> String {
    let Tally { games, black_wins, white_wins, draws } = known.tally;
    let mut text = format!("{}, {:?} to move", game.rules(), game.to_move());
    if let Some(opening) = NamedOpening::of(game) {
        text += &format!(", {} {}", opening.code(), opening.romaji());
    }
    text += &format!(": {}", counted(games, "game"));
    if games > 0 {
        text += &format!(", Black won {black_wins}, White won {white_wins}, drawn {draws}");
    }
    text.push('\n');
    if !known.comment.is_empty() {
        text += &format!("{}\n", known.comment);
    }
    let labels = known.labels.iter().map(|(point, label)| format!("{point} {label}"));
    let marks = known.marks.iter().map(|(point, mark)| format!("{point} {mark}"));
    let markup: Vec<String> = labels.chain(marks).collect();
    if !markup.is_empty() {
        text += &format!("On the board: {}\n", markup.join(", "));
    }
    text.extend(known.analysis.as_ref().map(analysis_text));
    let rows: Vec<_> = known.moves.iter().map(row).collect();
    let headings =
        ["Move", ">Games", ">Black", ">White", ">Drawn", ">Score", "Label", "Same as", "Comment"];
    text + &table(headings, &rows)
}

fn analysis_text(analysis: &Analysis) -> String {
    let mut parts = vec![score_text(analysis.score)];
    parts.extend((analysis.depth > 0).then(|| format!("depth {}", analysis.depth)));
    parts.extend([words(&analysis.line).join(" "), analysis.engine.clone()]);
    parts.retain(|part| !part.is_empty());
    format!("Analysis: {}\n", parts.join(", "))
}

fn row(known: &KnownMove) -> [String; 9] {
    let Tally { games, black_wins, white_wins, draws } = known.tally;
    let count = |count: u64| if games == 0 { String::new() } else { count.to_string() };
    [
        known.played.to_string(),
        count(games),
        count(black_wins),
        count(white_wins),
        count(draws),
        known.score.map(score_text).unwrap_or_default(),
        known.label.clone().unwrap_or_default(),
        words(&known.twins).join(" "),
        known.comment.clone().unwrap_or_default(),
    ]
}
