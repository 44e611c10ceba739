//! The Lab: the position being studied, as each algorithm and each evaluator sees it.

mod experiments;
mod jobs;
mod settings;
mod tree;

use lianzhu_arena::analysis::{AnalysisError, Compared, Family, Offered, Row, SolvedPoint};
use lianzhu_rules::{Breakdown, Game, NodeId, Point, Trace, Verdict};

pub use self::experiments::{Experiment, ExperimentEvent, Experiments, Trial};
pub use self::jobs::{LabJob, LabWork};
pub use self::settings::LabSettings;
pub use self::tree::{Branch, SearchTree, TreeStep};
use super::effects::{Effect, JobKind, Request, Ticket};
use super::engines::Handshake;
use super::settings::EngineId;
use super::shared::{Page, Shared};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LabTab {
    #[default]
    Comparison,
    Tree,
    Evaluators,
    Experiments,
}

#[derive(Debug)]
pub enum LabEvent {
    Tune(LabSettings),
    Show(LabTab),
    /// Shows the tree of the algorithm with this name.
    Trace(String),
    /// Shows the terms of the evaluator with this name.
    Explain(String),
    Again,
    Step(TreeStep),
    /// A name to suggest, and the writer of its format.
    Export(&'static str, fn(&Game, &Trace) -> String),
    Experiment(ExperimentEvent),
    /// One row of a comparison that goes on.
    Searched(Ticket, Box<Row>),
    Found(Ticket, Result<Box<Found>, AnalysisError>),
}

/// What a job ends with.
#[derive(Debug)]
pub enum Found {
    Algorithms(Vec<Offered>),
    Marks(Marks),
    Comparison(Compared),
    Tree(Option<Row>),
    Breakdowns(Vec<Breakdown>),
}

#[derive(Debug, Default)]
pub enum Marks {
    #[default]
    None,
    Solved(Vec<SolvedPoint>),
    /// An algorithm's name, and where it spent its simulations.
    Visits(String, Vec<(Point, u64)>),
}

#[derive(Debug, Default, PartialEq)]
pub enum Run {
    #[default]
    Due,
    Running(Ticket),
    Done,
    Failed(AnalysisError),
}

impl Run {
    pub fn is_running(&self) -> bool {
        matches!(self, Run::Running(_))
    }
}

/// What has been found out about one position.
#[derive(Debug, Default)]
pub struct Findings {
    node: Option<NodeId>,
    /// How far each kind of work has come.
    runs: [Run; LabWork::ALL.len()],
    pub marks: Marks,
    pub rows: Vec<Row>,
    pub verdict: Option<Verdict>,
    pub tree: Option<SearchTree>,
    pub breakdowns: Vec<Breakdown>,
}

#[derive(Debug, Default)]
pub struct Lab {
    pub settings: LabSettings,
    /// Those that suit the board. The user's give way when these change.
    suited: LabSettings,
    pub tab: LabTab,
    /// `None` until the engine has been asked.
    algorithms: Option<Vec<Offered>>,
    traced: Option<String>,
    explained: Option<String>,
    pub findings: Findings,
    pub experiments: Experiments,
}

impl Lab {
    pub fn algorithms(&self) -> &[Offered] {
        self.algorithms.as_deref().unwrap_or_default()
    }

    /// Those that record a tree.
    pub fn traceable(&self) -> impl Iterator<Item = (&str, Family)> {
        self.algorithms().iter().filter_map(|it| Some((it.name.as_str(), it.family?)))
    }

    /// The algorithm whose tree is shown. Until the user has chosen, it is one that prunes: such a
    /// tree has the most to show.
    pub fn traced(&self) -> Option<(&str, Family)> {
        let chosen = self.traceable().find(|&(name, _)| Some(name) == self.traced.as_deref());
        let prunes = || self.traceable().find(|&(_, family)| family == Family::AlphaBeta);
        chosen.or_else(prunes).or_else(|| self.traceable().next())
    }

    /// The evaluator whose terms are shown: until the user has chosen, that of the searches.
    pub fn explained(&self) -> Option<&Breakdown> {
        let name = self.explained.as_ref().unwrap_or(&self.settings.evaluator);
        let breakdowns = &self.findings.breakdowns;
        breakdowns.iter().find(|it| it.evaluator == *name).or(breakdowns.first())
    }

    /// The tree, while it is on show.
    pub fn shown_tree(&self, shared: &Shared) -> Option<&SearchTree> {
        self.findings.tree.as_ref().filter(|_| shared.page == Page::Lab && self.tab == LabTab::Tree)
    }

    /// How far some work has come. It waits for the list of algorithms, and fails with that.
    pub fn run(&self, work: LabWork) -> &Run {
        let awaited = if self.algorithms.is_some() { work } else { LabWork::Algorithms };
        &self.findings.runs[awaited as usize]
    }

    pub(super) fn update(&mut self, event: LabEvent, shared: &mut Shared) {
        let findings = &mut self.findings;
        match event {
            LabEvent::Tune(settings) if settings != self.settings => {
                self.settings = settings;
                self.forget(shared);
            }
            LabEvent::Show(tab) => self.tab = tab,
            LabEvent::Trace(algorithm) => {
                findings.runs[LabWork::Tree as usize] = Run::Due;
                findings.tree = None;
                self.traced = Some(algorithm);
            }
            LabEvent::Explain(evaluator) => self.explained = Some(evaluator),
            LabEvent::Again => {
                self.forget(shared);
                self.algorithms = None;
                shared.engines.survey(&shared.settings, &mut shared.outbox);
            }
            LabEvent::Step(step) => findings.tree.iter_mut().for_each(|tree| tree.step(step)),
            LabEvent::Export(name, write) => {
                let Some(search) = &findings.tree else { return };
                let text = write(&shared.document.game(), search.replay.trace());
                shared.outbox.push(Request::Export(name, text.into_bytes()));
            }
            LabEvent::Experiment(event) => self.experiment(event, shared),
            LabEvent::Searched(ticket, row) if findings.runs.contains(&Run::Running(ticket)) => {
                findings.rows.push(*row);
            }
            LabEvent::Found(ticket, result) => self.take_in(ticket, result),
            LabEvent::Tune(_) | LabEvent::Searched(..) => {}
        }
    }

    fn take_in(&mut self, ticket: Ticket, result: Result<Box<Found>, AnalysisError>) {
        let findings = &mut self.findings;
        let Some(run) = findings.runs.iter_mut().find(|run| **run == Run::Running(ticket)) else {
            return;
        };
        *run = Run::Done;
        match result.map(|found| *found) {
            Err(error) => *run = Run::Failed(error),
            Ok(Found::Algorithms(algorithms)) => self.algorithms = Some(algorithms),
            Ok(Found::Marks(marks)) => findings.marks = marks,
            Ok(Found::Comparison(compared)) => {
                findings.rows = compared.rows;
                findings.verdict = compared.verdict;
            }
            Ok(Found::Tree(row)) => findings.tree = row.and_then(SearchTree::of),
            Ok(Found::Breakdowns(breakdowns)) => findings.breakdowns = breakdowns,
        }
    }

    pub(super) fn forget(&mut self, shared: &mut Shared) {
        let Findings { runs, .. } = std::mem::take(&mut self.findings);
        for (run, work) in runs.iter().zip(LabWork::ALL) {
            if run.is_running() {
                shared.outbox.push(Effect::Cancel(JobKind::Lab(work)));
            }
        }
    }

    pub(super) fn settle(&mut self, shared: &mut Shared) {
        let suited = LabSettings::suited_to(shared.document.rules());
        if suited != self.suited {
            self.settings = suited.clone();
            self.suited = suited;
        }
        let busy = self.findings.runs.iter().any(Run::is_running);
        if self.findings.node != Some(shared.document.cursor) || (busy && shared.page != Page::Lab)
        {
            self.forget(shared);
            self.findings.node = Some(shared.document.cursor);
        }
        let handshake = shared.engines.handshakes.get(&EngineId::OWN);
        if shared.page != Page::Lab || matches!(handshake, Some(Handshake::Awaited(_))) {
            return;
        }
        let wanted: &[LabWork] = match self.tab {
            _ if self.algorithms.is_none() => &[LabWork::Algorithms],
            _ if shared.document.game().is_over() => &[],
            LabTab::Comparison => &[LabWork::Marks, LabWork::Comparison],
            LabTab::Tree => &[LabWork::Marks, LabWork::Tree],
            LabTab::Evaluators => &[LabWork::Breakdowns],
            LabTab::Experiments => &[],
        };
        for &work in wanted {
            if self.findings.runs[work as usize] == Run::Due {
                let ticket = self.start(work, shared);
                self.findings.runs[work as usize] = ticket.map_or(Run::Done, Run::Running);
            }
        }
    }
}
