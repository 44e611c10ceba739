//! The Lab: the algorithms compared on the position being studied, and one search's tree.

use lianzhu_arena::analysis::{AnalysisError, Compared, Comparison, Row, SolvedPoint};
use lianzhu_client::Spec;
use lianzhu_protocol::{Go, Key};
use lianzhu_rules::{Game, NodeId, Point, Trace, TraceDetail, Verdict};

use super::effects::{Effect, Job, JobKind, Request, Ticket};
use super::engines::{Handshake, alternatives};
use super::search_tree::{SearchTree, TreeStep};
use super::settings::EngineId;
use super::shared::{Page, Shared};

/// The most nodes of a tree that are kept.
const TREE_NODES: u32 = 50_000;

#[derive(Debug)]
pub enum LabEvent {
    Tune(LabSettings),
    ShowTree(bool),
    Trace(String),
    Again,
    Step(TreeStep),
    /// A name to suggest, and the writer of its format.
    Export(&'static str, fn(&Game, &Trace) -> String),
    Marked(Ticket, Marks),
    Searched(Ticket, Box<Row>),
    Compared(Ticket, Result<Compared, AnalysisError>),
    Traced(Ticket, Result<Compared, AnalysisError>),
}

/// A limit of 0 is chosen to suit the position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LabSettings {
    pub move_time_ms: u32,
    pub depth: u32,
    pub iterations: u32,
    pub ordering: bool,
    pub table: bool,
    pub explore: f32,
    pub proofs: bool,
}

impl Default for LabSettings {
    fn default() -> LabSettings {
        LabSettings {
            move_time_ms: 0,
            depth: 0,
            iterations: 0,
            ordering: false,
            table: false,
            explore: 1.41,
            proofs: true,
        }
    }
}

#[derive(Debug, Default)]
pub enum Marks {
    #[default]
    None,
    Solved(Vec<SolvedPoint>),
    Visits(Vec<(Point, u64)>),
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

/// An algorithm that has sent a tree.
#[derive(Debug)]
pub struct Traceable {
    pub name: String,
    prunes: bool,
}

/// What has been found out about one position.
#[derive(Debug, Default)]
pub struct Findings {
    node: Option<NodeId>,
    pub comparing: Run,
    pub marks: Marks,
    pub rows: Vec<Row>,
    /// The number of rows that there will be.
    pub planned: usize,
    pub verdict: Option<Verdict>,
    pub tracing: Run,
    pub tree: Option<SearchTree>,
}

#[derive(Debug, Default)]
pub struct Lab {
    pub settings: LabSettings,
    pub shows_tree: bool,
    pub traceable: Vec<Traceable>,
    chosen: Option<String>,
    pub findings: Findings,
}

impl LabSettings {
    fn go(self) -> Go {
        let limit = |value: u32| (value > 0).then_some(value);
        Go {
            movetime: limit(self.move_time_ms).map(u64::from),
            depth: limit(self.depth),
            iters: limit(self.iterations).map(u64::from),
            ordering: Some(self.ordering),
            table: Some(self.table),
            explore: Some(self.explore),
            proofs: Some(self.proofs),
            seed: Some(1),
            // The root alone is enough to learn that an algorithm can record its tree.
            tree: Some(1),
            ..Go::default()
        }
    }

    /// One pass, as deep as lets the whole tree be kept.
    fn tracing(self, game: &Game, prunes: bool) -> Go {
        let empty = game.legal_points().len() as u32;
        let widths = (1..=empty).rev().scan(1u32, |width, choices| {
            *width = width.saturating_mul(choices);
            Some(*width)
        });
        let whole = widths.take_while(|&width| width <= TREE_NODES / 2).count().max(2) as u32;
        let depth = if prunes && empty <= 9 { empty } else { whole };
        let near = (empty > 64).then_some(1);
        let fitting = Go { depth: Some(depth), iters: Some(1000), near, ..Go::default() };
        Go { movetime: None, tree: Some(TREE_NODES), ..self.go().or(&fitting) }
    }
}

impl Lab {
    /// The place among the traceable algorithms of the one whose tree is shown. Until the user has
    /// chosen, it is one that prunes: such a tree has the most to show.
    pub fn traced(&self) -> Option<usize> {
        let wanted = |it: &Traceable| self.chosen.as_ref().map_or(it.prunes, |own| *own == it.name);
        let all_known = !self.findings.comparing.is_running() && !self.traceable.is_empty();
        self.traceable.iter().position(wanted).or(all_known.then_some(0))
    }

    pub(super) fn update(&mut self, event: LabEvent, shared: &mut Shared) {
        let findings = &mut self.findings;
        match event {
            LabEvent::Tune(settings) if settings != self.settings => {
                self.settings = settings;
                self.forget(shared);
            }
            LabEvent::ShowTree(shown) => self.shows_tree = shown,
            LabEvent::Trace(algorithm) => {
                findings.tracing = Run::Due;
                findings.tree = None;
                self.chosen = Some(algorithm);
            }
            LabEvent::Again => {
                self.forget(shared);
                shared.engines.survey(&shared.settings, &mut shared.outbox);
            }
            LabEvent::Step(step) => findings.tree.iter_mut().for_each(|tree| tree.step(step)),
            LabEvent::Export(name, write) => {
                let Some(search) = &findings.tree else { return };
                let text = write(&shared.document.game(), &search.tree);
                shared.outbox.push(Request::Export(name, text.into_bytes()));
            }
            LabEvent::Marked(ticket, marks) if findings.comparing == Run::Running(ticket) => {
                findings.marks = marks
            }
            LabEvent::Searched(ticket, row) if findings.comparing == Run::Running(ticket) => {
                let is_new = self.traceable.iter().all(|known| known.name != row.name);
                let root = row.answer.tree.as_ref().and_then(|tree| tree.nodes.first());
                self.traceable.extend(root.filter(|_| is_new).map(|root| Traceable {
                    name: row.name.clone(),
                    prunes: matches!(root.detail, TraceDetail::AlphaBeta { .. }),
                }));
                findings.rows.push(*row);
            }
            LabEvent::Compared(ticket, result) if findings.comparing == Run::Running(ticket) => {
                findings.comparing = result.map_or_else(Run::Failed, |compared| {
                    findings.rows = compared.rows;
                    findings.verdict = compared.verdict;
                    Run::Done
                });
            }
            LabEvent::Traced(ticket, result) if findings.tracing == Run::Running(ticket) => {
                findings.tracing = result.map_or_else(Run::Failed, |mut compared| {
                    findings.tree = compared.rows.pop().and_then(SearchTree::of);
                    Run::Done
                });
            }
            _ => {}
        }
    }

    pub(super) fn forget(&mut self, shared: &mut Shared) {
        let Findings { comparing, tracing, .. } = std::mem::take(&mut self.findings);
        for (run, kind) in [(comparing, JobKind::Compare), (tracing, JobKind::Trace)] {
            if run.is_running() {
                shared.outbox.push(Effect::Cancel(kind));
            }
        }
    }

    pub(super) fn settle(&mut self, shared: &mut Shared) {
        let Findings { node, comparing, tracing, .. } = &self.findings;
        let busy = comparing.is_running() || tracing.is_running();
        if *node != Some(shared.document.cursor) || (busy && shared.page != Page::Lab) {
            self.forget(shared);
            self.findings.node = Some(shared.document.cursor);
        }
        let handshake = shared.engines.handshakes.get(&EngineId::OWN);
        let awaited = matches!(handshake, Some(Handshake::Awaited(_)));
        if shared.page != Page::Lab || awaited || shared.document.game().is_over() {
            return;
        }
        if self.findings.comparing == Run::Due {
            self.compare(shared);
        }
        let due = self.shows_tree && self.findings.tracing == Run::Due;
        if let Some(place) = self.traced().filter(|_| due) {
            let (Traceable { name, prunes }, game) =
                (&self.traceable[place], shared.document.game());
            let comparison = Comparison {
                budget: self.settings.tracing(&game, *prunes),
                proof_time: std::time::Duration::ZERO,
                ..Comparison::new(vec![running(name, shared)])
            };
            self.findings.tracing = Run::Running(shared.outbox.start(Job::Trace(game, comparison)));
        }
    }

    /// Compares all that the engine offers, but for its solver, which judges the others.
    fn compare(&mut self, shared: &mut Shared) {
        let engine = shared.settings.spec(EngineId::OWN);
        let identity = shared.engines.identity(EngineId::OWN);
        let algorithms = identity.map(|it| alternatives(it, Key::Algo)).unwrap_or_default();
        let players = algorithms.iter().filter(|&name| name != "solve");
        let mut engines: Vec<_> = players.map(|name| running(name, shared)).collect();
        if engines.is_empty() {
            engines.push(engine.clone());
        }
        self.findings.planned = engines.len();
        let comparison = Comparison { budget: self.settings.go(), ..Comparison::new(engines) };
        let job = Job::Compare(engine, shared.document.game(), Box::new(comparison));
        self.findings.comparing = Run::Running(shared.outbox.start(job));
    }
}

fn running(algorithm: &str, shared: &Shared) -> Spec {
    let go = Go { algo: Some(algorithm.to_owned()), ..Go::default() };
    Spec { name: Some(algorithm.to_owned()), go, ..shared.settings.spec(EngineId::OWN) }
}
