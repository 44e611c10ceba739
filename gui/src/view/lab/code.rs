//! Each algorithm's pseudocode, with the line that the replay has come to.

use lianzhu_arena::analysis::Family;
use lianzhu_rules::{StepKind, ValueSource};

use crate::i18n::tr;
use crate::model::{LabSettings, SearchTree};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct CodeView {
    /// Each with how deeply it is indented. None outside a replay.
    pub lines: Vec<(u8, String)>,
    pub current: Option<usize>,
}

/// The lines that a step can be at.
#[derive(Clone, Copy, PartialEq)]
enum Line {
    Start,
    Over,
    Evaluate,
    Recall,
    Descend,
    Max,
    Min,
    Cutoff,
    Return,
    Expand,
    Judge,
    Backup,
}

type Listing = Vec<(Option<Line>, u8, String)>;

pub fn code(search: &SearchTree, settings: &LabSettings) -> CodeView {
    let Some(step) = search.current() else { return CodeView::default() };
    let line = match step.kind {
        StepKind::Enter if step.node > 0 => Line::Descend,
        StepKind::Enter | StepKind::Iteration => Line::Start,
        StepKind::Return { by: ValueSource::Rules, .. } => Line::Over,
        StepKind::Return { by: ValueSource::Evaluator, .. } => Line::Evaluate,
        StepKind::Return { by: ValueSource::Table, .. } => Line::Recall,
        StepKind::Return { by: ValueSource::Children, .. } => Line::Return,
        StepKind::Update { .. } | StepKind::Select { .. } if search.replay.is_max(step.node) => {
            Line::Max
        }
        StepKind::Update { .. } | StepKind::Select { .. } => Line::Min,
        StepKind::Cutoff { .. } => Line::Cutoff,
        StepKind::Expand { .. } => Line::Expand,
        StepKind::Judge { .. } => Line::Judge,
        StepKind::Backup { .. } => Line::Backup,
    };
    let listing = match search.family {
        Family::Minimax => minimax(),
        Family::AlphaBeta => alpha_beta(settings.table),
        Family::Uct => simulations(tr!("code-select"), "c · √(ln N / n)", tr!("code-playout")),
        Family::Puct => {
            simulations(tr!("code-select-prior"), &tr!("code-prior-bonus"), tr!("code-network"))
        }
    };
    CodeView {
        current: listing.iter().position(|&(marked, ..)| marked == Some(line)),
        lines: listing.into_iter().map(|(_, indent, text)| (indent, text)).collect(),
    }
}

fn minimax() -> Listing {
    vec![
        (Some(Line::Start), 0, "search(node, depth):".to_owned()),
        (Some(Line::Over), 1, tr!("code-over")),
        (Some(Line::Evaluate), 1, tr!("code-evaluate")),
        (None, 1, tr!("code-each-move")),
        (Some(Line::Descend), 2, "v ← search(child, depth − 1)".to_owned()),
        (Some(Line::Max), 2, "MAX: best ← max(best, v)".to_owned()),
        (Some(Line::Min), 2, "MIN: best ← min(best, v)".to_owned()),
        (Some(Line::Return), 1, tr!("code-return")),
    ]
}

fn alpha_beta(has_table: bool) -> Listing {
    let mut listing = vec![
        (Some(Line::Start), 0, "search(node, depth, α, β):".to_owned()),
        (Some(Line::Over), 1, tr!("code-over")),
        (Some(Line::Evaluate), 1, tr!("code-evaluate")),
        (Some(Line::Recall), 1, tr!("code-recall")),
        (None, 1, tr!("code-each-move")),
        (Some(Line::Descend), 2, "v ← search(child, depth − 1, α, β)".to_owned()),
        (Some(Line::Max), 2, "MAX: best ← max(best, v); α ← max(α, v)".to_owned()),
        (Some(Line::Min), 2, "MIN: best ← min(best, v); β ← min(β, v)".to_owned()),
        (Some(Line::Cutoff), 2, tr!("code-cutoff")),
        (Some(Line::Return), 1, tr!("code-return")),
    ];
    listing.retain(|&(line, ..)| has_table || line != Some(Line::Recall));
    listing
}

fn simulations(select: String, bonus: &str, judge: String) -> Listing {
    vec![
        (Some(Line::Start), 0, tr!("code-repeat")),
        (None, 1, select),
        (Some(Line::Max), 2, tr!("code-select-max")),
        (Some(Line::Min), 2, tr!("code-select-min")),
        (None, 2, tr!("code-bonus", formula = bonus)),
        (None, 2, tr!("code-visits")),
        (Some(Line::Expand), 1, tr!("code-expand")),
        (Some(Line::Judge), 1, judge),
        (Some(Line::Backup), 1, tr!("code-backup")),
        (None, 0, tr!("code-play")),
    ]
}
