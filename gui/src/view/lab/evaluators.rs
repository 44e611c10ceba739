//! What an evaluator sees in the position, term by term.

use std::cmp::Reverse;

use lianzhu_rules::{Breakdown, Game, Point, Term, Verdict, printable};

use super::{Table, values};
use crate::i18n::tr;
use crate::model::{LabWork, Model, Run};
use crate::view::{Mark, Scene, Tone, window, words};

/// How many of the best moves are marked on the board, and how many are listed.
const MARKED: usize = 12;
const LISTED: usize = 5;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct EvaluatorView {
    /// Each one's name, and its value of the position.
    pub evaluators: Vec<(String, String)>,
    pub chosen: usize,
    pub about: String,
    pub terms: Table,
    pub moves: Table,
}

pub fn evaluator(model: &Model, game: &Game) -> EvaluatorView {
    let run = model.lab.run(LabWork::Breakdowns);
    let all = &model.lab.findings.breakdowns;
    let Some(shown) = model.lab.explained() else {
        let waiting = if *run == Run::Done { tr!("no-terms") } else { tr!("searching") };
        let about = window::obstacle(model, game, run).unwrap_or(waiting);
        return EvaluatorView { about, ..EvaluatorView::default() };
    };
    let side = values::mover(game);
    let wins = winning_points(game).map(|point| (point.to_string(), win_at_once()));
    let others = best_moves(shown).into_iter();
    let others = others.map(|(point, value)| (point.to_string(), values::signed(value)));
    let (points, worths): (Vec<_>, Vec<_>) = wins.chain(others).take(LISTED).unzip();
    let moves = [
        [vec![tr!("best-by-evaluator")], points].concat(),
        [vec![tr!("value-for", side = side)], worths].concat(),
    ];
    EvaluatorView {
        evaluators: all.iter().map(|it| (it.evaluator.clone(), values::signed(it.value))).collect(),
        chosen: all.iter().position(|it| it == shown).unwrap_or(0),
        about: about(shown),
        terms: if shown.terms.is_empty() { stones(shown, game) } else { terms(shown, game) },
        moves: moves.into(),
    }
}

/// Marks the moves that the evaluator likes best, and returns the legend.
pub fn mark(scene: &mut Scene, game: &Game, breakdown: Option<&Breakdown>) -> String {
    let Some(breakdown) = breakdown else { return String::new() };
    let moves = best_moves(breakdown);
    let marked = &moves[..moves.len().min(MARKED)];
    heat(scene, marked);
    for point in winning_points(game) {
        scene.mark(point, Mark::Disc { tone: Tone::Best, text: win_at_once() });
    }
    let evaluator = breakdown.evaluator.as_str();
    tr!("legend-evaluator", evaluator = evaluator, side = values::mover(game))
}

/// The higher a point's value among these, the deeper its colour.
pub fn heat(scene: &mut Scene, moves: &[(Point, i32)]) {
    let worths = || moves.iter().map(|&(_, value)| f64::from(value));
    let least = worths().fold(f64::INFINITY, f64::min);
    let span = (worths().fold(least, f64::max) - least).max(1.0);
    for &(point, value) in moves {
        let heat = 0.06 + 0.74 * (f64::from(value) - least) / span;
        scene.mark(point, Mark::Heat { heat, text: values::signed(value) });
    }
}

/// A move that ends the game is not given to the evaluator.
fn winning_points(game: &Game) -> impl Iterator<Item = Point> {
    game.legal_points().into_iter().filter(|&point| game.board().wins_at(point, game.to_move()))
}

fn win_at_once() -> String {
    words::short_verdict(Verdict::Win, Some(1))
}

fn best_moves(breakdown: &Breakdown) -> Vec<(Point, i32)> {
    let mut moves = breakdown.moves.clone();
    moves.sort_by_key(|&(_, value)| Reverse(value));
    moves
}

/// It goes by the terms, since another engine may have other names for its evaluators.
fn about(breakdown: &Breakdown) -> String {
    if breakdown.terms.is_empty() {
        tr!("about-no-terms")
    } else if breakdown.terms.iter().any(|term| term.name == "tempo") {
        tr!("about-fitted-terms")
    } else {
        tr!("about-counted-terms")
    }
}

fn terms(breakdown: &Breakdown, game: &Game) -> Table {
    let [own, other] = [game.to_move(), !game.to_move()].map(|it| words::side(game.rules(), it));
    let worth = tr!("adds-for", side = own.as_str());
    let mut table = vec![vec![tr!("term"), own, other, worth]];
    for Term { name, counts, worth } in &breakdown.terms {
        let [own, other] = counts.map(|it| it.map(|count| count.to_string())).unwrap_or_default();
        table.push(vec![
            term_name(name),
            own,
            other,
            values::signed((worth * 10.0).round() / 10.0),
        ]);
    }
    table.push(vec![
        tr!("term-sum"),
        String::new(),
        String::new(),
        values::signed(breakdown.value),
    ]);
    table
}

fn stones(breakdown: &Breakdown, game: &Game) -> Table {
    let mut stones = breakdown.stones.clone();
    stones.sort_by_key(|&(_, worth)| Reverse(worth));
    let mut table = vec![vec![tr!("stone-heading"), tr!("adds-for", side = values::mover(game))]];
    for (point, worth) in stones {
        let on_board = game.rules().size().contains(point).then(|| game.board().get(point));
        let Some(side) = on_board.flatten() else { continue };
        let name = format!("{} {point}", words::side(game.rules(), side));
        table.push(vec![name, values::signed(worth)]);
    }
    table
}

fn term_name(name: &str) -> String {
    match name {
        "open" => tr!("term-open"),
        "begun" => tr!("term-begun"),
        "one-short" => tr!("term-one-short"),
        "centre" => tr!("term-centre"),
        "corner" => tr!("term-corner"),
        "five" => tr!("term-five"),
        "foul" => tr!("term-foul"),
        "open-four" => tr!("term-open-four"),
        "four" => tr!("term-four"),
        "open-three" => tr!("term-open-three"),
        "three" => tr!("term-three"),
        "open-two" => tr!("term-open-two"),
        "two" => tr!("term-two"),
        "tempo" => tr!("term-tempo"),
        "rest" => tr!("term-rest"),
        other => printable(other).into_owned(),
    }
}
