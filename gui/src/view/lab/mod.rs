//! What the Lab page shows. Every value on it is for the side to move on its board.

mod cards;
mod charts;
mod code;
mod comparison;
mod evaluators;
mod experiments;
mod sentences;
mod tree;
mod values;

use lianzhu_rules::{Game, Verdict};

pub use self::cards::{CardView, Emphasis};
pub use self::code::CodeView;
pub use self::comparison::ComparisonView;
pub use self::evaluators::EvaluatorView;
pub use self::experiments::ExperimentView;
pub use self::tree::TreeView;
use super::{Mark, Scene, Tone, words};
use crate::i18n::tr;
use crate::model::{Lab, LabSettings, LabTab, Marks, Model};

/// Rows of cells, the headings first.
pub type Table = Vec<Vec<String>>;

#[derive(Clone, Debug, PartialEq)]
pub struct LabView {
    pub scene: Scene,
    pub heading: String,
    /// What the marks on the board mean.
    pub legend: String,
    /// In a replay it takes the legend's place.
    pub code: CodeView,
    pub settings: LabSettings,
    /// Those that the settings may choose from.
    pub evaluators: Vec<String>,
    pub tab: LabTab,
    pub panel: PanelView,
}

#[derive(Clone, Debug, PartialEq)]
pub enum PanelView {
    Comparison(ComparisonView),
    Tree(Box<TreeView>),
    Evaluators(EvaluatorView),
    Experiments(Box<ExperimentView>),
}

pub fn lab(model: &Model) -> LabView {
    let Model { lab, shared, .. } = model;
    let game = shared.document.game();
    let mut scene = Scene::of(&game, shared.settings.appearance);
    scene.hover = (!game.is_over()).then_some(game.to_move());
    let search = lab.shown_tree(shared);
    let legend = match (lab.tab, search) {
        // Marks would give away what a replay has yet to find.
        (_, Some(search)) if search.replaying || search.selected > 0 => {
            scene.preview = tree::line(search, &game);
            tr!("legend-line")
        }
        (LabTab::Comparison | LabTab::Tree, _) => mark(&mut scene, &game, &lab.findings.marks),
        (LabTab::Evaluators, _) => evaluators::mark(&mut scene, &game, lab.explained()),
        (LabTab::Experiments, _) => String::new(),
    };
    LabView {
        scene,
        heading: words::heading(&game),
        legend,
        code: search.map(|search| code::code(search, &lab.settings)).unwrap_or_default(),
        settings: lab.settings.clone(),
        evaluators: Lab::evaluators(shared),
        tab: lab.tab,
        panel: match lab.tab {
            LabTab::Comparison => PanelView::Comparison(comparison::comparison(model, &game)),
            LabTab::Tree => PanelView::Tree(Box::new(tree::tree(model, &game))),
            LabTab::Evaluators => PanelView::Evaluators(evaluators::evaluator(model, &game)),
            LabTab::Experiments => PanelView::Experiments(Box::new(experiments::experiment(model))),
        },
    }
}

fn mark(scene: &mut Scene, game: &Game, marks: &Marks) -> String {
    match marks {
        Marks::Solved(points) => {
            for solved in points {
                let tone = match solved.verdict {
                    Verdict::Win => Tone::Good,
                    Verdict::Draw => Tone::Neutral,
                    Verdict::Loss => Tone::Bad,
                };
                let text = values::result(solved.verdict, solved.distance.map(u64::from));
                scene.mark(solved.point, Mark::Disc { tone, text });
            }
            tr!("legend-solved", side = values::mover(game))
        }
        Marks::Visits(algorithm, points) if !points.is_empty() => {
            let counts = || points.iter().map(|&(_, visits)| visits as f64);
            let most = counts().fold(1.0, f64::max);
            let all = counts().sum::<f64>().max(1.0);
            for (&(point, _), visits) in points.iter().zip(counts()) {
                let share = 100.0 * visits / all;
                let text = if share < 0.5 { "<1".to_owned() } else { format!("{share:.0}") };
                scene.mark(point, Mark::Heat { heat: visits / most, text });
            }
            tr!("legend-visits", algorithm = algorithm.as_str())
        }
        _ => String::new(),
    }
}
