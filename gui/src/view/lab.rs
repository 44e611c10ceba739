//! What the Lab page shows.

use lianzhu_arena::analysis::Row;
use lianzhu_rules::{Game, Verdict};

use super::search_tree::{self, TreeView};
use super::{Mark, Scene, Tone, window, words};
use crate::i18n::tr;
use crate::model::{LabSettings, Marks, Model};

#[derive(Clone, Debug, PartialEq)]
pub struct LabView {
    pub scene: Scene,
    pub heading: String,
    /// What the marks on the board mean.
    pub legend: String,
    pub settings: LabSettings,
    pub comparison: ComparisonView,
    pub tree: TreeView,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ComparisonView {
    /// The table, its headings first.
    pub table: Vec<Vec<String>>,
    /// Each algorithm's name and nodes, with a bar's length from 0 to 1.
    pub bars: Vec<(String, String, f64)>,
    pub progress: Option<f64>,
    pub remark: Option<String>,
}

pub fn lab(model: &Model) -> LabView {
    let game = model.shared.document.game();
    let mut scene = Scene::of(&game, model.shared.settings.appearance);
    scene.hover = (!game.is_over()).then_some(game.to_move());
    let legend = mark(&mut scene, &model.lab.findings.marks);
    if let Some(search) = model.lab.findings.tree.as_ref().filter(|_| model.lab.shows_tree) {
        scene.show_line(&game, &search.moves_to(search.selected));
    }
    LabView {
        legend: if scene.preview.is_empty() { legend } else { tr!("legend-line") },
        scene,
        heading: words::heading(&game),
        settings: model.lab.settings,
        comparison: comparison(model, &game),
        tree: search_tree::tree(model, &game),
    }
}

fn mark(scene: &mut Scene, marks: &Marks) -> String {
    match marks {
        Marks::Solved(points) => {
            for solved in points {
                let tone = match solved.verdict {
                    Verdict::Win => Tone::Good,
                    Verdict::Draw => Tone::Neutral,
                    Verdict::Loss => Tone::Bad,
                };
                let text = words::short_verdict(solved.verdict, solved.distance);
                scene.mark(solved.point, Mark::Disc { tone, text });
            }
            tr!("legend-solved")
        }
        Marks::Visits(points) if !points.is_empty() => {
            let counts = || points.iter().map(|&(_, visits)| visits as f64);
            let (most, all) = (counts().fold(1.0, f64::max), counts().sum::<f64>().max(1.0));
            for (&(point, _), visits) in points.iter().zip(counts()) {
                let share = 100.0 * visits / all;
                let text = if share < 0.5 { "<1".to_owned() } else { format!("{share:.0}") };
                scene.mark(point, Mark::Heat { heat: visits / most, text });
            }
            tr!("legend-visits")
        }
        _ => String::new(),
    }
}

fn comparison(model: &Model, game: &Game) -> ComparisonView {
    let findings = &model.lab.findings;
    let headings = [tr!("algorithm"), tr!("move"), tr!("score"), tr!("depth"), tr!("nodes")];
    let mut table =
        vec![[&headings[..], &[tr!("cut-offs"), tr!("iterations"), tr!("time")]].concat()];
    table.extend(findings.rows.iter().map(|row| cells(row, findings.verdict)));
    let nodes = |row: &Row| row.info().nodes.unwrap_or(0);
    let length = |nodes: u64| (nodes as f64).ln_1p();
    let longest = length(findings.rows.iter().map(nodes).max().unwrap_or(0)).max(1.0);
    let bar =
        |row: &Row| (row.name.clone(), words::count(nodes(row)), length(nodes(row)) / longest);
    let solved = findings.verdict.map(|verdict| {
        tr!(
            "solved-as",
            side = words::side(game.rules(), game.to_move()),
            result = words::verdict(verdict)
        )
    });
    ComparisonView {
        table,
        bars: findings.rows.iter().map(bar).collect(),
        progress: findings
            .comparing
            .is_running()
            .then(|| (findings.rows.len() + 1) as f64 / (findings.planned + 2) as f64),
        remark: window::obstacle(model, game, &findings.comparing).or(solved),
    }
}

/// `value` is the position's proven result, if it has one.
fn cells(row: &Row, value: Option<Verdict>) -> Vec<String> {
    let keeps = value.zip(row.verdict).map_or("", |(was, is)| if was == is { " ✓" } else { " ✗" });
    let info = row.info();
    let count = |number: Option<u64>| number.map_or("–".to_owned(), words::count);
    let time = words::duration(row.answer.elapsed);
    vec![
        row.name.clone(),
        words::turn(row.answer.best) + keeps,
        words::worth(&info),
        count(info.depth.map(u64::from)),
        count(info.nodes),
        count(info.cutoffs),
        count(info.iters),
        if row.stopped { tr!("stopped-after", time = time) } else { time },
    ]
}
