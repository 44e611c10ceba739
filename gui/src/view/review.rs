//! What a review shows.

use lianzhu_arena::analysis::Mistake;
use lianzhu_rules::NodeId;

use super::{reasons, window, words};
use crate::i18n::tr;
use crate::model::{Model, Review};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ReviewView {
    pub summary: String,
    /// From 0 to 1, while it runs.
    pub progress: Option<f64>,
    pub mistakes: Vec<MistakeView>,
    pub can_annotate: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct MistakeView {
    pub before: NodeId,
    pub after: NodeId,
    pub title: String,
    pub reason: String,
    pub change: String,
}

fn sign_of(mistake: &Mistake) -> &'static str {
    if mistake.is_blunder() { "??" } else { "?" }
}

/// The sign after a move that was a mistake.
pub fn sign(model: &Model, node: NodeId) -> Option<&'static str> {
    model.review.mistake_at(node).map(sign_of)
}

pub fn review(model: &Model) -> Option<ReviewView> {
    let plain = |summary, progress| Some(ReviewView { summary, progress, ..ReviewView::default() });
    let Review { line, progress, .. } = &model.review;
    if model.review.is_running() {
        return plain(tr!("reviewing"), Some(*progress));
    }
    let analyst = model.shared.engine_name(model.shared.settings.analyst);
    let findings = match model.review.findings.as_ref()? {
        Ok(findings) => findings,
        Err(error) => return plain(window::fault(&analyst, error), None),
    };
    let rules = findings.game.rules();
    let numbered = |it: &Mistake| format!("{}. {}", it.index + 1, words::turn(it.played));
    let mistake = |it: &Mistake| MistakeView {
        before: line[it.index],
        after: line[it.index + 1],
        title: format!("{}{} · {}", numbered(it), sign_of(it), words::side(rules, it.side)),
        reason: reasons::cause(it.cause, rules),
        change: reasons::change(it),
    };
    let is_written = |it: &Mistake| {
        let notes = model.shared.document.tree().notes(line[it.index + 1]);
        notes.comment.contains(&reasons::comment(findings, it))
    };
    Some(ReviewView {
        summary: match (findings.losing_move(), findings.mistakes.len()) {
            (Some(it), _) => {
                tr!("losing-move", side = words::side(rules, it.side), played = numbered(it))
            }
            (None, 0) => tr!("no-mistakes"),
            (None, count) => tr!("mistake-count", count = count),
        },
        progress: None,
        mistakes: findings.mistakes.iter().map(mistake).collect(),
        can_annotate: !findings.mistakes.iter().all(is_written),
    })
}
