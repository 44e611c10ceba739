//! What the Analyse page shows.

use lianzhu_arena::matches::Thinking;
use lianzhu_protocol::Info;
use lianzhu_rules::{GameTree, Move, NodeId, Side};

use super::study_scene::study_scene;
use super::{CommentView, ExplorerView, ModeView, MoveEntry, ReviewView, Scene, VariationsView};
use super::{explorer, mode, moves, review, variations, words};
use crate::i18n::tr;
use crate::model::{Ask, Brush, Model, Tab};

/// Of a file with more games than this, only those near the open one are listed.
const LISTED_GAMES: usize = 500;

#[derive(Clone, Debug, PartialEq)]
pub struct AnalysisView {
    pub scene: Scene,
    pub heading: String,
    /// The engine and how far it has searched, or the foul or passes that ended the game.
    pub effort: String,
    pub info: Option<String>,
    pub mode: Option<ModeView>,
    pub candidates: CandidatesView,
    pub graph: GraphView,
    pub tab: Tab,
    /// Each tab's content is there only while it is shown.
    pub moves: Option<Vec<MoveEntry>>,
    pub variations: Option<VariationsView>,
    pub explorer: Option<ExplorerView>,
    pub comment: CommentView,
    pub review: Option<ReviewView>,
    pub can_review: bool,
    pub setup: Option<SetupView>,
    /// Games of the open file, each with its place in it, and which of them is shown.
    pub games: Vec<(usize, String)>,
    pub game: usize,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct CandidatesView {
    pub lines: Vec<CandidateView>,
    /// An empty row keeps its place, so that nothing below jumps as the engine thinks.
    pub rows: usize,
    pub can_be_played: bool,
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
    /// The same, as the engine that made the move saw it.
    pub recorded: Option<f64>,
    pub mistake: Option<&'static str>,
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
    let points = points.map(|(&node, rate)| {
        let recorded = recorded_rate(document.tree(), node);
        GraphPoint { node, rate, recorded, mistake: review::sign(model, node) }
    });
    let ending = game.ending().and_then(words::unusual_ending);
    let (tree, tab) = (document.tree(), model.analysis.tab);
    let first_listed = document.index.saturating_sub(LISTED_GAMES / 2);
    let listed = document.games.trees.iter().enumerate().skip(first_listed).take(LISTED_GAMES);
    AnalysisView {
        scene: study_scene(model, &game),
        heading: words::heading(&game),
        effort: ending.unwrap_or_else(|| effort(model, lines.first())),
        info: [game_info(tree), thought(tree, document.cursor)]
            .into_iter()
            .flatten()
            .reduce(|a, b| a + "\n" + &b),
        mode: model.analysis.mode.as_ref().map(mode::mode),
        candidates: candidates(model, lines),
        graph: GraphView {
            points: points.collect(),
            cursor: tree.path(document.cursor).len() - 1,
            sides: sides.clone(),
        },
        tab,
        moves: (tab == Tab::Moves).then(|| moves::moves(model, &line)),
        variations: (tab == Tab::Tree)
            .then(|| variations::variations(tree, &line, document.cursor)),
        explorer: (tab == Tab::Library).then(|| explorer::explorer(model, &game)),
        comment: moves::comment(model),
        review: review::review(model),
        can_review: line.len() > 1 && !model.review.is_running(),
        setup: document.draft.as_ref().map(|draft| SetupView {
            sides,
            brush: draft.brush,
            to_move: draft.position.to_move,
        }),
        games: listed.map(|(index, tree)| (index, title(tree, index + 1))).collect(),
        game: document.index - first_listed,
    }
}

fn effort(model: &Model, best: Option<&Info>) -> String {
    let mut parts = vec![model.shared.engine_name(model.shared.settings.analyst)];
    parts.extend((model.analysis.engine_off && best.is_none()).then(|| tr!("analysis-off")));
    parts.extend(best.and_then(|line| line.depth).map(|depth| tr!("at-depth", depth = depth)));
    let nodes = best.and_then(|line| line.nodes);
    parts.extend(nodes.map(|nodes| tr!("node-count", count = words::count(nodes))));
    parts.join(" · ")
}

fn candidate(line: &Info) -> CandidateView {
    CandidateView {
        first: line.pv[0],
        name: words::turn(line.pv[0]),
        worth: words::worth(line),
        line: words::line(&line.pv[1..line.pv.len().min(17)]),
    }
}

fn candidates(model: &Model, lines: &[Info]) -> CandidatesView {
    let ask = model.analysis.inquiry().map(|inquiry| inquiry.ask);
    let rows = match ask {
        Some(Ask::Threat | Ask::Fours | Ask::Balance(_)) => lines.len(),
        Some(Ask::Defences) => lines.len(),
        None if model.analysis.engine_off => 0,
        _ => model.shared.settings.analysis.lines() as usize,
    };
    let can_be_played = ask != Some(Ask::Threat);
    CandidatesView { lines: lines.iter().map(candidate).collect(), rows, can_be_played }
}

fn mover(tree: &GameTree, node: NodeId) -> Side {
    let first = tree.start().to_move();
    if tree.path(node).len().is_multiple_of(2) { first } else { !first }
}

fn recorded_rate(tree: &GameTree, node: NodeId) -> Option<f64> {
    let rate = Thinking::read(tree.notes(node))?.score?.win_rate();
    Some(if mover(tree, node) == Side::Black { rate } else { 1.0 - rate })
}

/// What the engine that made a move of a match thought of it.
fn thought(tree: &GameTree, node: NodeId) -> Option<String> {
    let Thinking { score, depth, nodes, time } = Thinking::read(tree.notes(node))?;
    let mut parts = vec![words::worth(&Info { score: Some(score?), ..Info::default() })];
    parts.extend(depth.map(|depth| tr!("at-depth", depth = depth)));
    parts.extend(nodes.map(|nodes| tr!("node-count", count = words::count(nodes))));
    parts.extend(time.map(words::duration));
    let side = words::side(tree.rules(), mover(tree, node));
    Some(tr!("side-thought", side = side, thought = parts.join(" · ")))
}

/// The players, the result, the event and the date, as far as the record has them.
fn game_info(tree: &GameTree) -> Option<String> {
    let root = tree.notes(NodeId::ROOT);
    let named = |names: &[&str], between| {
        let values: Vec<_> =
            names.iter().filter_map(|name| root.get(name)).map(words::excerpt).collect();
        (!values.is_empty()).then(|| values.join(between))
    };
    let players = named(&["PB", "PW"], " – ");
    let parts: Vec<_> =
        players.into_iter().chain(named(&["RE", "GN", "EV", "DT"], " · ")).collect();
    (!parts.is_empty()).then(|| parts.join(" · "))
}

fn title(tree: &GameTree, number: usize) -> String {
    let notes = tree.notes(NodeId::ROOT);
    match notes.get("PB").map(words::excerpt).zip(notes.get("PW").map(words::excerpt)) {
        Some((black, white)) => format!("{number}. {black:.14} – {white:.14}"),
        None => tr!("game-number", number = number),
    }
}
