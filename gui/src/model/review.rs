//! The review of a game: its progress, and then its mistakes.

use lianzhu_arena::analysis::{self, AnalysisError, Mistake};
use lianzhu_rules::{GameTree, NodeId};

use super::effects::{Effect, Job, JobKind, Ticket};
use super::library::{Change, memory};
use super::shared::{Page, Shared};

#[derive(Debug)]
pub enum ReviewEvent {
    Start,
    Cancel,
    /// Writes the mistakes into the game, as comments and variations.
    Annotate,
    Progress(Ticket, f64),
    Ended(Ticket, Result<Box<analysis::Review>, AnalysisError>),
}

#[derive(Debug, Default)]
pub struct Review {
    /// The positions that are reviewed, in order.
    pub line: Vec<NodeId>,
    job: Option<Ticket>,
    /// From 0 to 1.
    pub progress: f64,
    pub findings: Option<Result<Box<analysis::Review>, AnalysisError>>,
}

impl Review {
    pub fn is_running(&self) -> bool {
        self.job.is_some()
    }

    /// The mistake that led to a node, if it was one.
    pub fn mistake_at(&self, node: NodeId) -> Option<&Mistake> {
        let findings = self.findings.as_ref()?.as_ref().ok()?;
        findings.mistakes.iter().find(|mistake| self.line[mistake.index + 1] == node)
    }

    pub(super) fn update(&mut self, event: ReviewEvent, shared: &mut Shared) {
        match event {
            ReviewEvent::Start => self.start(shared),
            ReviewEvent::Cancel => self.forget(shared),
            ReviewEvent::Annotate => {
                let Some(Ok(findings)) = &self.findings else { return };
                let words = shared.words.mistake;
                let cursor = shared.document.cursor;
                let touched = self.annotated_nodes(findings, shared.document.tree());
                shared.document.edit(&touched, |tree| {
                    findings.annotate(tree, |mistake| words(findings, mistake));
                    cursor
                });
            }
            ReviewEvent::Progress(ticket, done) if self.job == Some(ticket) => self.progress = done,
            ReviewEvent::Ended(ticket, result) if self.job == Some(ticket) => {
                let outlooks = result.iter().flat_map(|findings| &findings.outlooks);
                for (&node, outlook) in self.line.iter().zip(outlooks) {
                    shared.outlooks.learn(node, outlook.clone());
                }
                let engine = shared.engine_name(shared.settings.analyst);
                for (game, proof) in result.iter().flat_map(|it| memory::of_review(it, &engine)) {
                    shared.outbox.change(Change::Remember(game, proof));
                }
                self.findings = Some(result);
                self.job = None;
            }
            _ => {}
        }
    }

    pub(super) fn settle(&mut self, shared: &mut Shared) {
        if self.line.last().is_some_and(|&end| !shared.document.tree().contains(end)) {
            self.forget(shared);
        }
    }

    pub(super) fn forget(&mut self, shared: &mut Shared) {
        if std::mem::take(self).is_running() {
            shared.outbox.push(Effect::Cancel(JobKind::Review));
        }
    }

    /// The line, and as much of each better line as the tree already has.
    fn annotated_nodes(&self, findings: &analysis::Review, tree: &GameTree) -> Vec<NodeId> {
        let known = findings.mistakes.iter().flat_map(|mistake| {
            mistake.before.line.iter().scan(self.line[mistake.index], |node, &next| {
                *node = tree.find(*node, next)?;
                Some(*node)
            })
        });
        known.chain(self.line.iter().copied()).collect()
    }

    fn start(&mut self, Shared { document, settings, outbox, page, .. }: &mut Shared) {
        if document.has_drafted() {
            *page = Page::Analyse;
            return;
        }
        if *page == Page::Play {
            document.cursor = document.head;
        }
        let mut line = document.line(document.cursor);
        let [_, .., end] = line[..] else { return };
        let turns = document.turns_at(end);
        line.drain(..line.len() - 1 - turns.game().moves().len());
        let job = Job::Review(settings.spec(settings.analyst), turns);
        *self = Review { line, job: Some(outbox.start(job)), ..Review::default() };
        document.draft = None;
        *page = Page::Analyse;
    }
}
