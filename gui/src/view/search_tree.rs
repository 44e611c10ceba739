//! A search tree laid out as cards: each parent over its children, and subtrees as close as they fit.

use lianzhu_rules::{Bound, Game, Move, Score, TraceDetail};

use super::{Scene, window, words};
use crate::i18n::tr;
use crate::model::{Branch, Model, Run, SearchTree};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct TreeView {
    pub algorithms: Vec<String>,
    pub algorithm: usize,
    pub cards: Vec<CardView>,
    pub summary: String,
    /// All that is known of the selected node.
    pub detail: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CardView {
    pub branch: Branch,
    /// The parent's place among the cards.
    pub parent: Option<usize>,
    pub column: f64,
    pub depth: usize,
    pub scene: Option<Scene>,
    pub title: String,
    pub note: String,
    /// How many children a click would unfold.
    pub folded: usize,
    pub selected: bool,
}

pub fn tree(model: &Model, game: &Game) -> TreeView {
    let (findings, algorithm) = (&model.lab.findings, model.lab.traced().unwrap_or(0));
    let algorithms = model.lab.traceable.iter().map(|it| it.name.clone()).collect();
    let mut view = TreeView { algorithms, algorithm, ..TreeView::default() };
    let Some(search) = findings.tree.as_ref().filter(|_| model.lab.shows_tree) else {
        let none_came = view.algorithms.is_empty() && !findings.comparing.is_running();
        let over = none_came || findings.tracing == Run::Done;
        let waiting = if over { tr!("no-tree") } else { tr!("searching") };
        view.detail = window::obstacle(model, game, &findings.tracing).unwrap_or(waiting);
        return view;
    };
    let mut layout = Layout { search, cards: Vec::new() };
    layout.place(Branch::Node(0), None, game);
    view.cards = layout.finish();
    let (kept, depth) =
        (words::count(search.tree.nodes.len() as u64), search.info.depth.unwrap_or(0));
    view.summary = match (search.replaying, search.tree.complete) {
        (true, _) => {
            tr!("tree-step", step = words::count(search.selected as u64 + 1), count = kept)
        }
        (_, true) => tr!("tree-size", count = kept, depth = depth),
        _ => tr!("tree-part", count = kept, all = words::count(search.info.nodes.unwrap_or(0))),
    };
    view.detail = detail(search, game);
    view
}

/// The first and last columns of a subtree at each of its depths, counted from its root's.
type Outline = Vec<(f64, f64)>;

/// Until it is finished, a card's column is counted from its parent's.
struct Layout<'a> {
    search: &'a SearchTree,
    cards: Vec<CardView>,
}

impl Layout<'_> {
    /// Adds a card with all that hangs from it, and returns their outline. A move that cannot be
    /// played ends its branch, so the recursion is no deeper than a game is long.
    fn place(&mut self, branch: Branch, parent: Option<usize>, before: &Game) -> Outline {
        let (search, place) = (self.search, self.cards.len());
        let mut card = CardView {
            branch,
            parent,
            column: 0.0,
            depth: parent.map_or(0, |parent| self.cards[parent].depth + 1),
            scene: None,
            title: String::new(),
            note: String::new(),
            folded: 0,
            selected: branch == Branch::Node(search.selected),
        };
        let (mut game, mut branches) = (before.clone(), Vec::new());
        match branch {
            Branch::Node(node) => {
                let played = search.tree.nodes[node].from.map(|(_, played)| played);
                if played.is_none_or(|played| game.play(played).is_ok()) {
                    branches = search.branches(node);
                }
                let (worth, note) = describe(&search.tree.nodes[node].detail);
                card.title =
                    played.map_or(worth.clone(), |it| format!("{}: {worth}", words::turn(it)));
                card.note = note;
                card.folded = if branches.is_empty() { search.child_count(node) } else { 0 };
                let (last, winning) = (played.and_then(Move::point), game.winning_line().to_vec());
                card.scene = Some(Scene { last, winning, ..Scene::bare(game.board().clone()) });
            }
            Branch::More(node) => {
                card.title = tr!("more");
                card.note = tr!("in-all", count = search.child_count(node));
            }
            Branch::Pruned(node) => {
                card.title = tr!("pruned", count = search.pruned(node).len());
                card.note = moves(search.pruned(node));
            }
        }
        self.cards.push(card);
        let (mut below, mut children) = (Outline::new(), Vec::new());
        for branch in branches {
            let (child, outline) = (self.cards.len(), self.place(branch, Some(place), &game));
            let clearances =
                below.iter().zip(&outline).map(|(taken, wanted)| taken.1 + 1.0 - wanted.0);
            let column = clearances.fold(0.0, f64::max);
            for (depth, (first, last)) in outline.into_iter().enumerate() {
                match below.get_mut(depth) {
                    Some(taken) => taken.1 = last + column,
                    None => below.push((first + column, last + column)),
                }
            }
            children.push((child, column));
        }
        let middle = children.last().map_or(0.0, |(_, column)| column / 2.0);
        children.into_iter().for_each(|(child, column)| self.cards[child].column = column - middle);
        let below = below.into_iter().map(|(first, last)| (first - middle, last - middle));
        [(0.0, 0.0)].into_iter().chain(below).collect()
    }

    fn finish(mut self) -> Vec<CardView> {
        for place in 0..self.cards.len() {
            let above = self.cards[place].parent.map_or(0.0, |parent| self.cards[parent].column);
            self.cards[place].column += above;
        }
        let leftmost = self.cards.iter().map(|card| card.column).fold(0.0, f64::min);
        self.cards.iter_mut().for_each(|card| card.column -= leftmost);
        self.cards
    }
}

fn moves(moves: &[Move]) -> String {
    moves.iter().take(24).map(|&it| words::turn(it)).collect::<Vec<_>>().join(" ")
}

fn value(value: Score) -> String {
    match value {
        Score::Estimate(0) => "0".to_owned(),
        Score::Estimate(estimate) => format!("{estimate:+}").replace('-', "−"),
        Score::Win(plies) => format!("{}{plies}", tr!("win-letter")),
        Score::Loss(plies) => format!("{}{plies}", tr!("loss-letter")),
        Score::Draw => tr!("draw-letter"),
    }
}

/// A node's worth, and a short note of how the algorithm came to it.
fn describe(detail: &TraceDetail) -> (String, String) {
    match detail {
        TraceDetail::Minimax { value: worth } => {
            (worth.map_or("?".to_owned(), value), String::new())
        }
        TraceDetail::AlphaBeta { value: worth, alpha, beta, .. } => {
            let worth = worth.map_or("?".to_owned(), |(worth, bound)| match bound {
                Bound::Exact => value(worth),
                Bound::Lower => format!("≥{}", value(worth)),
                Bound::Upper => format!("≤{}", value(worth)),
            });
            let (alpha, beta) =
                (alpha.map_or("−∞".to_owned(), value), beta.map_or("∞".to_owned(), value));
            (worth, format!("({alpha}, {beta})"))
        }
        TraceDetail::Mcts { visits, win_rate, proven, .. } => {
            let proven = proven.map(|verdict| words::short_verdict(verdict, None));
            (
                proven.unwrap_or_else(|| words::percent(*win_rate)),
                tr!("visits", count = words::count(*visits)),
            )
        }
    }
}

fn detail(search: &SearchTree, game: &Game) -> String {
    let (node, path) = (&search.tree.nodes[search.selected], search.moves_to(search.selected));
    let (worth, window) = describe(&node.detail);
    let side = words::side(game.rules(), game.to_move());
    let facts = match &node.detail {
        TraceDetail::Minimax { .. } => tr!("minimax-node", value = worth, side = side),
        TraceDetail::AlphaBeta { from_table: true, .. } => {
            tr!("table-node", value = worth, side = side)
        }
        TraceDetail::AlphaBeta { .. } => {
            tr!("alphabeta-node", value = worth, side = side, window = window)
        }
        TraceDetail::Mcts { visits, win_rate, exploration, .. } => tr!(
            "mcts-node",
            visits = words::count(*visits),
            mean = format!("{win_rate:.3}"),
            exploration = format!("{exploration:.3}"),
            sum = format!("{:.3}", win_rate + exploration)
        ),
    };
    format!("{} · {facts}", if path.is_empty() { tr!("root") } else { moves(&path) })
}
