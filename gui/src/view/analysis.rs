//! What the Analyse page shows.

use lianzhu_protocol::Info;
use lianzhu_rules::{Game, GameTree, Move, NodeId, Side, printable};

use super::{Mark, ReviewView, Scene, Tone, opening, review, words};
use crate::i18n::tr;
use crate::model::{Brush, Model};

/// The variations listed at each move, away from the cursor.
const VARIATIONS: usize = 2;
/// A candidate that gives up more of the expected result than this is shown as a bad one.
const COSTLY: f64 = 0.15;

#[derive(Clone, Debug, PartialEq)]
pub struct AnalysisView {
    pub scene: Scene,
    pub heading: String,
    /// The engine and how far it has searched, or the foul or passes that ended the game.
    pub effort: String,
    pub candidates: Vec<CandidateView>,
    pub graph: GraphView,
    pub moves: MovesView,
    pub review: Option<ReviewView>,
    pub can_review: bool,
    pub setup: Option<SetupView>,
    /// The games of the open file, and which of them is shown.
    pub games: Vec<String>,
    pub game: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CandidateView {
    pub first: Move,
    pub name: String,
    pub worth: String,
    pub line: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct GraphView {
    pub points: Vec<GraphPoint>,
    pub cursor: usize,
    pub sides: [String; 2],
}

#[derive(Clone, Debug, PartialEq)]
pub struct GraphPoint {
    pub node: NodeId,
    /// Black's expected result.
    pub rate: Option<f64>,
    pub mistake: Option<&'static str>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct MovesView {
    pub entries: Vec<MoveEntry>,
    pub comment: Option<(NodeId, String)>,
    /// Whether the latest change was typing, and not another file or an edit undone.
    pub was_typed: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct MoveEntry {
    pub node: NodeId,
    pub text: String,
    pub current: bool,
    pub variation: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SetupView {
    pub sides: [String; 2],
    pub brush: Brush,
    pub to_move: Side,
}

pub fn analysis(model: &Model) -> AnalysisView {
    let (document, game) = (&model.shared.document, model.shared.document.game());
    let (line, lines) = (document.line(document.cursor), model.analysis.lines(document.cursor));
    let sides = Side::BOTH.map(|side| words::side(game.rules(), side));
    let points = line.iter().zip(model.shared.outlooks.black_rates(&line, document.tree()));
    let points =
        points.map(|(&node, rate)| GraphPoint { node, rate, mistake: review::sign(model, node) });
    let ending = game.ending().and_then(words::unusual_ending);
    AnalysisView {
        scene: scene(model, &game),
        heading: words::heading(&game),
        effort: ending.unwrap_or_else(|| effort(model, lines.first())),
        candidates: lines.iter().map(candidate).collect(),
        graph: GraphView {
            points: points.collect(),
            cursor: game.moves().len(),
            sides: sides.clone(),
        },
        moves: moves(model, &line),
        review: review::review(model),
        can_review: line.len() > 1 && !model.review.is_running(),
        setup: document.draft.as_ref().map(|draft| SetupView {
            sides,
            brush: draft.brush,
            to_move: draft.position.to_move,
        }),
        games: document.games.trees.iter().zip(1..).map(|(tree, n)| title(tree, n)).collect(),
        game: document.index,
    }
}

fn scene(model: &Model, game: &Game) -> Scene {
    let appearance = model.shared.settings.appearance;
    if let Some(draft) = &model.shared.document.draft {
        let coordinates = appearance.coordinates;
        return Scene {
            coordinates,
            hover: draft.brush,
            ..Scene::bare(draft.position.board.clone())
        };
    }
    let (tree, cursor) = (model.shared.document.tree(), model.shared.document.cursor);
    let mut scene = Scene::of(game, appearance);
    scene.hover = (!game.is_over()).then_some(game.to_move());
    opening::mark(&mut scene, &model.shared.document.turns_at(cursor), &[]);
    let lines = model.analysis.lines(cursor);
    let best = lines.first().and_then(Info::win_rate);
    for (rank, line) in lines.iter().enumerate() {
        let Some(point) = line.pv[0].point() else { continue };
        let tone = match best.zip(line.win_rate()) {
            _ if rank == 0 => Tone::Best,
            Some((_, 0.0)) => Tone::Bad,
            Some((best, rate)) if best - rate > COSTLY => Tone::Bad,
            _ => Tone::Good,
        };
        let text = words::short_worth(line).unwrap_or_else(|| (rank + 1).to_string());
        scene.mark(point, Mark::Disc { tone, text });
        if model.analysis.hovered == Some(point) {
            scene.show_line(game, &line.pv);
        }
    }
    for point in tree.children(cursor).filter_map(|next| tree.move_at(next)?.point()) {
        scene.mark(point, Mark::Variation);
    }
    scene
}

fn effort(model: &Model, best: Option<&Info>) -> String {
    let mut parts = vec![model.shared.engine_name(model.shared.settings.analyst)];
    parts.extend(model.analysis.engine_off.then(|| tr!("analysis-off")));
    parts.extend(best.and_then(|line| line.depth).map(|depth| tr!("at-depth", depth = depth)));
    let nodes = best.and_then(|line| line.nodes);
    parts.extend(nodes.map(|nodes| tr!("node-count", count = words::count(nodes))));
    parts.join(" · ")
}

fn candidate(line: &Info) -> CandidateView {
    let rest: Vec<_> = line.pv.iter().skip(1).take(16).map(|&next| words::turn(next)).collect();
    CandidateView {
        first: line.pv[0],
        name: words::turn(line.pv[0]),
        worth: words::worth(line),
        line: rest.join(" "),
    }
}

fn moves(model: &Model, line: &[NodeId]) -> MovesView {
    let document = &model.shared.document;
    let tree = document.tree();
    let cursor = document.cursor;
    let name = |node| tree.move_at(node).map(words::turn).unwrap_or_default();
    let mut entries = Vec::new();
    for (step, number) in line.windows(2).zip(1..) {
        let (parent, node) = (step[0], step[1]);
        let text = format!("{number}. {}{}", name(node), review::sign(model, node).unwrap_or(""));
        entries.push(MoveEntry { node, text, current: node == cursor, variation: false });
        for decision in tree.decisions(node).unwrap_or_default() {
            let text = opening::decision(decision);
            entries.push(MoveEntry { node, text, current: false, variation: true });
        }
        let others = tree.children(parent).filter(|&other| other != node);
        for node in others.take(if node == cursor { usize::MAX } else { VARIATIONS }) {
            let text = format!("({number}. {})", name(node));
            entries.push(MoveEntry { node, text, current: false, variation: true });
        }
    }
    MovesView {
        entries,
        comment: Some((cursor, tree.notes(cursor).comment.clone())),
        was_typed: document.typed_revision == Some(document.revision),
    }
}

fn title(tree: &GameTree, number: usize) -> String {
    let notes = tree.notes(NodeId::ROOT);
    match notes.get("PB").map(printable).zip(notes.get("PW").map(printable)) {
        Some((black, white)) => format!("{number}. {black:.14} – {white:.14}"),
        None => tr!("game-number", number = number),
    }
}
