//! The Lab: the algorithms compared on the position being studied, and one search's tree.

use lianzhu_arena::analysis::{self, AnalysisError, Compared, Comparison, Row, SolvedPoint};
use lianzhu_client::Spec;
use lianzhu_protocol::Go;
use lianzhu_rules::{Game, NodeId, Point};

use super::search_tree::{SearchTree, TreeStep};
use super::{Effect, EngineId, Handshake, Job, JobKind, Model, Page, Request, Ticket};

/// The most nodes of a tree that are kept.
const TREE_NODES: u32 = 50_000;
/// The algorithms for which the protocol defines a tree.
const TRACEABLE: [&str; 3] = ["minimax", "alphabeta", "mcts"];

#[derive(Debug)]
pub enum LabEvent {
    Tune(LabSettings),
    ShowTree(bool),
    Trace(String),
    Again,
    Step(TreeStep),
    ExportDot,
    ExportJson,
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
        let (ordering, table, explore, proofs) = (false, false, 1.41, true);
        LabSettings { move_time_ms: 0, depth: 0, iterations: 0, ordering, table, explore, proofs }
    }
}

#[derive(Debug, Default)]
pub enum Marks {
    #[default]
    None,
    Solved(Vec<SolvedPoint>),
    Visits(Vec<(Point, u64)>),
}

#[derive(Debug, Default)]
pub enum Run {
    #[default]
    Due,
    Running(Ticket),
    Done,
    Failed(AnalysisError),
}

impl Run {
    fn answers(&self, ticket: Ticket) -> bool {
        matches!(self, Run::Running(current) if *current == ticket)
    }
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
    pub verdict: Option<lianzhu_rules::Verdict>,
    pub tracing: Run,
    pub tree: Option<SearchTree>,
}

#[derive(Debug, Default)]
pub struct Lab {
    pub settings: LabSettings,
    pub shows_tree: bool,
    traced: Option<String>,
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
            ..Go::default()
        }
    }

    /// One pass, as deep as lets the whole tree be kept.
    fn tracing(self, game: &Game, algorithm: &str) -> Go {
        let empty = game.legal_points().len() as u32;
        let widths = (1..=empty).rev().scan(1u32, |width, choices| {
            *width = width.saturating_mul(choices);
            Some(*width)
        });
        let whole = widths.take_while(|&width| width <= TREE_NODES / 2).count().max(2) as u32;
        let depth = if algorithm == "alphabeta" && empty <= 9 { empty } else { whole };
        let near = (empty > 64).then_some(1);
        let fitting = Go { depth: Some(depth), iters: Some(1000), near, ..Go::default() };
        Go { movetime: None, tree: Some(TREE_NODES), ..self.go().or(&fitting) }
    }
}

impl Model {
    /// The algorithms whose trees can be shown, and the chosen one's place among them.
    pub fn traceable(&self) -> (Vec<String>, usize) {
        let mut names = self.algorithms();
        names.retain(|name| TRACEABLE.contains(&name.as_str()));
        let chosen = self.lab.traced.as_deref().unwrap_or("alphabeta");
        let place = names.iter().position(|name| name == chosen).unwrap_or(0);
        (names, place)
    }

    pub(super) fn on_lab(&mut self, event: LabEvent) {
        let findings = &mut self.lab.findings;
        match event {
            LabEvent::Tune(settings) if settings != self.lab.settings => {
                self.lab.settings = settings;
                self.forget_lab();
            }
            LabEvent::ShowTree(shown) => self.lab.shows_tree = shown,
            LabEvent::Trace(algorithm) => {
                (findings.tracing, findings.tree) = (Run::Due, None);
                self.lab.traced = Some(algorithm);
            }
            LabEvent::Again => {
                self.forget_lab();
                self.on_engine(super::EngineEvent::Survey);
            }
            LabEvent::Step(step) => findings.tree.iter_mut().for_each(|tree| tree.step(step)),
            LabEvent::ExportDot => self.export_tree("tree.dot", analysis::tree_to_dot),
            LabEvent::ExportJson => self.export_tree("tree.json", analysis::tree_to_json),
            LabEvent::Marked(ticket, marks) if findings.comparing.answers(ticket) => {
                findings.marks = marks
            }
            LabEvent::Searched(ticket, row) if findings.comparing.answers(ticket) => {
                findings.rows.push(*row)
            }
            LabEvent::Compared(ticket, result) if findings.comparing.answers(ticket) => {
                findings.comparing = result.map_or_else(Run::Failed, |compared| {
                    (findings.rows, findings.verdict) = (compared.rows, compared.verdict);
                    Run::Done
                });
            }
            LabEvent::Traced(ticket, result) if findings.tracing.answers(ticket) => {
                findings.tracing = result.map_or_else(Run::Failed, |mut compared| {
                    findings.tree = compared.rows.pop().and_then(SearchTree::of);
                    Run::Done
                });
            }
            _ => {}
        }
    }

    pub(super) fn forget_lab(&mut self) {
        let Findings { comparing, tracing, .. } = std::mem::take(&mut self.lab.findings);
        for (run, kind) in [(comparing, JobKind::Compare), (tracing, JobKind::Trace)] {
            self.effects.extend(matches!(run, Run::Running(_)).then_some(Effect::Cancel(kind)));
        }
    }

    pub(super) fn settle_lab(&mut self) {
        let Findings { node, comparing, tracing, .. } = &self.lab.findings;
        let busy = [comparing, tracing].iter().any(|run| matches!(run, Run::Running(_)));
        if *node != Some(self.document.cursor) || (busy && self.page != Page::Lab) {
            self.forget_lab();
            self.lab.findings.node = Some(self.document.cursor);
        }
        let awaited =
            matches!(self.engines.handshakes.get(&EngineId::OWN), Some(Handshake::Awaited(_)));
        if self.page != Page::Lab || awaited {
            return;
        }
        let game = self.document.game();
        if game.is_over() {
            return;
        }
        if matches!(self.lab.findings.comparing, Run::Due) {
            self.compare(game.clone());
        }
        if self.lab.shows_tree && matches!(self.lab.findings.tracing, Run::Due) {
            self.trace(game);
        }
    }

    /// All that the engine offers, but for its default, which stands for one of the others.
    fn algorithms(&self) -> Vec<String> {
        let Some(identity) = self.engines.identity(EngineId::OWN) else { return Vec::new() };
        let default = identity.option("Algo").map(|option| option.default_value());
        let named = identity.choices("Algo").iter().filter(|&name| Some(name) != default.as_ref());
        named.cloned().collect()
    }

    fn running(&self, algorithm: &str) -> Spec {
        let go = Go { algo: Some(algorithm.to_owned()), ..Go::default() };
        Spec { name: Some(algorithm.to_owned()), go, ..self.spec(EngineId::OWN) }
    }

    fn compare(&mut self, game: Game) {
        let engine = self.spec(EngineId::OWN);
        let players = self.algorithms().into_iter().filter(|name| name != "solve");
        let mut engines: Vec<_> = players.map(|name| self.running(&name)).collect();
        if engines.is_empty() {
            engines.push(engine.clone());
        }
        self.lab.findings.planned = engines.len();
        let comparison = Comparison { budget: self.lab.settings.go(), ..Comparison::new(engines) };
        self.lab.findings.comparing = Run::Running(self.start_job(Job::Compare {
            engine,
            game,
            comparison: comparison.into(),
        }));
    }

    fn trace(&mut self, game: Game) {
        let (names, chosen) = self.traceable();
        self.lab.findings.tracing = names.get(chosen).map_or(Run::Done, |algorithm| {
            let comparison = Comparison {
                budget: self.lab.settings.tracing(&game, algorithm),
                proof_time: std::time::Duration::ZERO,
                ..Comparison::new(vec![self.running(algorithm)])
            };
            Run::Running(self.start_job(Job::Trace { game, comparison }))
        });
    }

    fn export_tree(
        &mut self,
        name: &'static str,
        write: fn(&Game, &lianzhu_rules::Trace) -> String,
    ) {
        if let Some(search) = &self.lab.findings.tree {
            self.request(Request::Export(
                name,
                write(&self.document.game(), &search.tree).into_bytes(),
            ));
        }
    }
}
