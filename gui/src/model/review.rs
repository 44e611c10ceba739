//! The review of a game: its progress, and then its mistakes.

use lianzhu_arena::analysis::{self, AnalysisError, Mistake};
use lianzhu_rules::NodeId;

use super::{Effect, Job, JobKind, Model, Page, PlayEvent, Ticket};
use crate::view::reasons;

#[derive(Debug)]
pub enum ReviewEvent {
    Start,
    Cancel,
    /// Plays on from the position before a mistake.
    Retry(NodeId),
    /// Writes the mistakes into the game, as comments and variations.
    Annotate,
    Progress(Ticket, f64),
    Ended(Ticket, Result<Box<analysis::Review>, AnalysisError>),
}

#[derive(Debug, Default)]
pub enum Review {
    #[default]
    None,
    Running {
        ticket: Ticket,
        line: Vec<NodeId>,
        progress: f64,
    },
    Failed(AnalysisError),
    Done {
        line: Vec<NodeId>,
        findings: Box<analysis::Review>,
        annotated: bool,
    },
}

impl Review {
    pub fn is_running(&self) -> bool {
        matches!(self, Review::Running { .. })
    }

    /// The mistake that led to a node, if it was one.
    pub fn mistake_at(&self, node: NodeId) -> Option<&Mistake> {
        let Review::Done { line, findings, .. } = self else { return None };
        findings.mistakes.iter().find(|mistake| line[mistake.index + 1] == node)
    }
}

impl Model {
    pub(super) fn on_review(&mut self, event: ReviewEvent) {
        match (event, &mut self.review) {
            (ReviewEvent::Start, _) => self.start_review(),
            (ReviewEvent::Cancel, _) => self.forget_review(),
            (ReviewEvent::Retry(node), Review::Done { line, .. }) if line.contains(&node) => {
                self.document.cursor = node;
                self.on_play(PlayEvent::FromCursor);
            }
            (ReviewEvent::Annotate, Review::Done { findings, annotated, .. }) => {
                findings
                    .annotate(self.document.edit(), |mistake| reasons::comment(findings, mistake));
                *annotated = true;
            }
            (ReviewEvent::Progress(from, done), Review::Running { ticket, progress, .. })
                if from == *ticket =>
            {
                *progress = done;
            }
            (ReviewEvent::Ended(from, result), Review::Running { ticket, line, .. })
                if from == *ticket =>
            {
                let line = std::mem::take(line);
                self.review = match result {
                    Ok(findings) => {
                        let rates = line.iter().copied().zip(findings.black_win_rates());
                        self.analysis.outlook.extend(rates);
                        Review::Done { line, findings, annotated: false }
                    }
                    Err(error) => Review::Failed(error),
                };
            }
            _ => {}
        }
    }

    pub(super) fn forget_review(&mut self) {
        if std::mem::take(&mut self.review).is_running() {
            self.effects.push(Effect::Cancel(JobKind::Review));
        }
    }

    fn start_review(&mut self) {
        if self.page == Page::Play {
            self.document.cursor = self.play.head;
        }
        let line = self.document.line();
        let [_, .., end] = line[..] else { return };
        if !self.is_setting_up() {
            self.setup = None;
            let (engine, game) =
                (self.spec(self.settings.analyst), self.document.tree().game_at(end));
            let ticket = self.start_job(Job::Review { engine, game });
            self.review = Review::Running { ticket, line, progress: 0.0 };
            self.show(Page::Analyse);
        }
    }
}
