//! The search tree's panel: its cards, the place in the replay, and the terms of a choice.

use lianzhu_arena::analysis::Family;
use lianzhu_rules::{Game, Move, Point, ResultSource, SearchStep, Side, StepKind};
use lianzhu_rules::{TraceDetail, Weighed};

use super::cards::{self, CardView};
use super::sentences::Narrator;
use super::{Table, values};
use crate::i18n::tr;
use crate::model::{LabWork, Model, Run, SearchTree};
use crate::view::{window, words};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct TreeView {
    pub algorithms: Vec<String>,
    pub algorithm: usize,
    pub cards: Vec<CardView>,
    /// Who moves in the rows of MAX, and of MIN.
    pub sides: [String; 2],
    pub summary: String,
    /// The steps that there are, and how many of them a replay has taken.
    pub steps: usize,
    pub taken: Option<usize>,
    /// What the step does, or else what is known of the selected node.
    pub sentence: String,
    /// A column for each move that a simulation chooses among. `None` for a depth-first search.
    pub choice: Option<Table>,
}

pub fn tree(model: &Model, game: &Game) -> TreeView {
    let lab = &model.lab;
    let mut view = TreeView {
        algorithms: lab.traceable().map(|(name, _)| name.to_owned()).collect(),
        algorithm: lab.traceable().position(|it| Some(it) == lab.traced()).unwrap_or(0),
        sides: [game.to_move(), !game.to_move()].map(|side| words::side(game.rules(), side)),
        ..TreeView::default()
    };
    let Some(search) = &lab.findings.tree else {
        let run = lab.run(LabWork::Tree);
        let waiting = if *run == Run::Done { tr!("no-tree") } else { tr!("searching") };
        view.sentence = window::obstacle(model, game, run).unwrap_or(waiting);
        return view;
    };
    view.cards = cards::lay_out(search, game);
    view.steps = search.replay.steps().len();
    view.taken = search.replaying.then(|| search.replay.taken().len());
    view.summary = summary(search);
    view.sentence = Narrator { search, sides: &view.sides }.sentence();
    view.choice = (!search.family.is_depth_first()).then(|| choice(search));
    view
}

fn summary(search: &SearchTree) -> String {
    let count = |number: usize| words::count(number as u64);
    let trace = search.replay.trace();
    let kept = count(trace.nodes.len());
    if search.replaying {
        let (taken, all) = (search.replay.taken(), search.replay.steps());
        tr!("tree-step", step = count(taken.len()), count = count(all.len()))
    } else if !trace.complete {
        tr!("tree-part", count = kept, all = words::count(search.info.nodes.unwrap_or(0)))
    } else if let Some(iterations) = search.info.iters {
        tr!("tree-iterations", count = kept, iterations = words::count(iterations))
    } else {
        tr!("tree-size", count = kept, depth = search.info.depth.unwrap_or(0))
    }
}

/// The steps of the simulation that is shown, from the latest back.
fn simulation(search: &SearchTree) -> impl Iterator<Item = &SearchStep> {
    let taken = if search.replaying { search.replay.taken() } else { &[] };
    taken.iter().rev().take_while(|step| step.kind != StepKind::Iteration)
}

/// The stones that lead to the selected node, and then those of its playout, which may be fouls.
pub fn line(search: &SearchTree, game: &Game) -> Vec<(Point, Side)> {
    let mut moves = search.replay.moves_to(search.selected);
    if let Some(SearchStep {
        node,
        kind: StepKind::Judge { by: ResultSource::Playout(playout), .. },
    }) = search.current()
        && *node == search.selected
    {
        moves.extend(playout);
    }
    let sides = [game.to_move(), !game.to_move()].into_iter().cycle();
    let stones =
        moves.into_iter().zip(sides).filter_map(|(next, side)| Some((next.point()?, side)));
    stones.filter(|&(point, _)| game.rules().size().contains(point)).collect()
}

/// The last choice that the simulation made, or else the next that the selected node would make.
fn choice(search: &SearchTree) -> Table {
    let made = simulation(search).find_map(|step| match &step.kind {
        StepKind::Select { chosen, among } => Some((step.node, Some(*chosen), among.clone())),
        _ => None,
    });
    match made {
        Some((node, chosen, among)) => choice_table(search, node, chosen, among),
        None if search.replaying => Table::new(),
        None => choice_table(search, search.selected, None, final_terms(search)),
    }
}

fn final_terms(search: &SearchTree) -> Vec<Weighed> {
    let nodes = search.children(search.selected).map(|child| &search.replay.trace().nodes[child]);
    let terms = nodes.filter_map(|node| match node.detail {
        TraceDetail::Mcts { win_rate, exploration, .. } => {
            Some(Weighed { next: node.from?.1, mean: win_rate, bonus: exploration })
        }
        _ => None,
    });
    terms.collect()
}

/// A move's mean and the sum that it is chosen by, both for the root's side: MIN takes its bonus off.
pub fn for_root(search: &SearchTree, parent: usize, weighed: &Weighed) -> [f64; 2] {
    let for_chooser = [weighed.mean, weighed.mean + weighed.bonus];
    if search.replay.is_max(parent) { for_chooser } else { for_chooser.map(|it| 1.0 - it) }
}

fn choice_table(
    search: &SearchTree,
    parent: usize,
    chosen: Option<Move>,
    mut among: Vec<Weighed>,
) -> Table {
    if among.is_empty() {
        return Table::new();
    }
    among.sort_by(|a, b| (b.mean + b.bonus).total_cmp(&(a.mean + a.bonus)));
    among.sort_by_key(|it| Some(it.next) != chosen);
    let is_max = search.replay.is_max(parent);
    let rule = if search.family == Family::Puct { "PUCT" } else { "UCT" };
    let headings = match is_max {
        true => ["MAX".to_owned(), tr!("mean-row"), format!("+ {}", tr!("bonus-row"))],
        false => ["MIN".to_owned(), tr!("mean-row"), format!("− {}", tr!("bonus-row"))],
    };
    let mut table: Table = headings.into_iter().map(|heading| vec![heading]).collect();
    table.push(vec![format!("= {rule}")]);
    for weighed in &among {
        let [mean, sum] = for_root(search, parent, weighed);
        let tick = if Some(weighed.next) == chosen { "✓ " } else { "" };
        let cells = [
            format!("{tick}{}", words::turn(weighed.next)),
            values::precise(mean),
            values::precise(weighed.bonus),
            values::precise(sum),
        ];
        table.iter_mut().zip(cells).for_each(|(row, cell)| row.push(cell));
    }
    table
}
