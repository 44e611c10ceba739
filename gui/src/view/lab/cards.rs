//! A search tree laid out as cards: each parent over its children, and subtrees as close as they fit.

use lianzhu_arena::analysis::Family;
use lianzhu_rules::{Game, Move, StepKind};

use super::values;
use crate::i18n::tr;
use crate::model::{Branch, SearchTree};
use crate::view::{Scene, words};

#[derive(Clone, Debug, PartialEq)]
pub struct CardView {
    pub branch: Branch,
    /// The parent's place among the cards.
    pub parent: Option<usize>,
    pub column: f64,
    pub depth: usize,
    pub scene: Option<Scene>,
    pub title: String,
    pub notes: [String; 2],
    /// Whether a click would unfold children.
    pub folded: bool,
    pub emphasis: Emphasis,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Emphasis {
    None,
    /// On the way to the selected node.
    Path,
    Selected,
    /// The move whose value causes the cut-off that is shown.
    Cause,
}

pub fn lay_out(search: &SearchTree, game: &Game) -> Vec<CardView> {
    let mut layout = Layout { search, cards: Vec::new() };
    layout.place(Branch::Node(0), None, game);
    layout.finish()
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
        let search = self.search;
        let place = self.cards.len();
        let mut card = CardView {
            branch,
            parent,
            column: 0.0,
            depth: parent.map_or(0, |parent| self.cards[parent].depth + 1),
            scene: None,
            title: String::new(),
            notes: Default::default(),
            folded: false,
            emphasis: Emphasis::None,
        };
        let mut game = before.clone();
        let mut branches = Vec::new();
        match branch {
            Branch::Node(node) => {
                let played = search.move_into(node);
                if played.is_none_or(|played| game.play(played).is_ok()) {
                    branches = search.branches(node);
                }
                let (worth, notes) = describe(search, node);
                card.title =
                    format!("{}: {worth}", played.map_or_else(|| tr!("root"), words::turn));
                card.notes = notes;
                card.folded = branches.is_empty() && search.children(node).next().is_some();
                card.emphasis = emphasis(search, node);
                let last = played.and_then(Move::point);
                let winning = game.winning_line().to_vec();
                card.scene = Some(Scene { last, winning, ..Scene::bare(game.board().clone()) });
            }
            Branch::More(node) => {
                card.title = tr!("more");
                card.notes[0] = tr!("in-all", count = search.children(node).count());
            }
            Branch::Pruned(node) => {
                let pruned = search.pruned(node);
                card.title = tr!("pruned", count = pruned.len());
                card.notes[0] = words::line(&pruned[..pruned.len().min(24)]);
            }
        }
        self.cards.push(card);
        self.place_below(place, branches, &game)
    }

    fn place_below(&mut self, parent: usize, branches: Vec<Branch>, game: &Game) -> Outline {
        let mut below = Outline::new();
        let mut children = Vec::new();
        for branch in branches {
            let child = self.cards.len();
            let outline = self.place(branch, Some(parent), game);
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

fn emphasis(search: &SearchTree, node: usize) -> Emphasis {
    let cause = search.current().and_then(|step| match step.kind {
        StepKind::Cutoff { because } => search.known(because).best.map(|(_, child)| child),
        _ => None,
    });
    if node == search.selected {
        Emphasis::Selected
    } else if search.replay.ancestry(search.selected).any(|at| at == node) {
        Emphasis::Path
    } else if cause == Some(node) {
        Emphasis::Cause
    } else {
        Emphasis::None
    }
}

/// A node's worth, and what else the search knows of it.
fn describe(search: &SearchTree, node: usize) -> (String, [String; 2]) {
    let known = search.known(node);
    let unknown = || "?".to_owned();
    if !search.family.is_depth_first() {
        let proven = known.proven.map(|verdict| values::result(verdict, None));
        let visits = tr!("visits", count = known.visits, digits = words::count(known.visits));
        let prior = known.prior.map(|prior| tr!("prior", prior = values::mean(prior)));
        let worth = proven.or(known.mean.map(values::mean)).unwrap_or_else(unknown);
        return (worth, [visits, prior.unwrap_or_default()]);
    }
    let notes = match known.best.filter(|_| known.value.is_none()) {
        _ if search.family == Family::AlphaBeta => [
            format!("α = {}", values::alpha(known.alpha)),
            format!("β = {}", values::beta(known.beta)),
        ],
        Some((best, _)) => [tr!("best-so-far"), values::score(best)],
        None => Default::default(),
    };
    (known.value.map_or_else(unknown, values::bounded), notes)
}
