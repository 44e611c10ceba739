//! What a search tells its client, on the way and at the end.

use std::mem;
use std::time::{Duration, Instant};

use lianzhu_protocol::{Info, Reply};
use lianzhu_rules::{Action, Move, SearchStep, Size, StepKind, Steps, Trace, TraceNode};

use crate::FailureKind;
use crate::stopwatch::Stopwatch;

/// No board has more moves to rank.
const MAX_LINES: usize = Size::new(Size::MAX_SIDE, Size::MAX_SIDE).area() + 1;

/// The end of a wait for news.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// An `info` line. One that only shows progress has no score and no moves.
    Info(Info),
    /// Text for people.
    Message(String),
    /// The search has ended.
    Answer(Answer<Action>),
    /// [`Remote::wake`](crate::Remote::wake) was called.
    Woken,
    /// The deadline has passed. The search goes on.
    Timeout,
}

/// The result of a search: a move or, under an opening rule, an [`Action`].
#[derive(Clone, Debug, PartialEq)]
pub struct Answer<T = Move> {
    /// The move. Whether it is legal is for the caller to check.
    pub best: T,
    /// The last `info` of each rank, best first. Empty if the engine gave none.
    pub lines: Vec<Info>,
    /// The tree, if it was asked for and the algorithm records one.
    pub tree: Option<Trace>,
    /// The time from sending the search to the move's arrival, less any for which
    /// [`Client::finish`](crate::Client::finish) found this program suspended.
    pub elapsed: Duration,
}

impl Answer<Action> {
    /// The same answer to a question that allowed only a move.
    pub fn into_move(self) -> Result<Answer, FailureKind> {
        let Answer { best, lines, tree, elapsed } = self;
        let best = best.played().ok_or_else(|| FailureKind::BadMove(best.to_string()))?;
        Ok(Answer { best, lines, tree, elapsed })
    }
}

/// What a running search has said so far.
pub(crate) struct Findings {
    pub stopwatch: Stopwatch,
    lines: Vec<Info>,
    /// With the number of nodes that was promised.
    tree: Option<(Trace, usize)>,
    /// The number of steps that was promised.
    steps: usize,
    error: Option<String>,
}

impl Findings {
    pub fn new() -> Findings {
        Findings {
            stopwatch: Stopwatch::start(),
            lines: Vec::new(),
            tree: None,
            steps: 0,
            error: None,
        }
    }

    /// Takes in a line, and returns it if it is news.
    pub fn note(&mut self, reply: Reply) -> Option<Event> {
        match reply {
            Reply::Info(info) => {
                self.keep(&info);
                return Some(Event::Info(info));
            }
            Reply::Message(text) => return Some(Event::Message(text)),
            Reply::Error(cause) => {
                // The first is the cause; a later one may only say that the position was refused.
                self.error.get_or_insert_with(|| cause.clone());
                return Some(Event::Message(format!("error: {cause}")));
            }
            Reply::TreeSize { nodes, complete } => {
                self.tree = Some((Trace { nodes: Vec::new(), complete, steps: None }, nodes));
            }
            Reply::TreeNode(id, node) => grow(&mut self.tree.as_mut()?.0, id, node),
            Reply::TreeSteps { steps, complete } => {
                self.tree.as_mut()?.0.steps = Some(Steps { taken: Vec::new(), complete });
                self.steps = steps.min(Steps::MAX as usize);
            }
            Reply::TreeStep(step) => take_step(&mut self.tree.as_mut()?.0, step, self.steps),
            _ => {}
        }
        None
    }

    fn keep(&mut self, info: &Info) {
        let is_line = |info: &Info| info.score.is_some() || !info.pv.is_empty();
        let rank = info.multipv.unwrap_or(1).saturating_sub(1) as usize;
        if let Some(kept) = self.lines.get_mut(rank) {
            if is_line(info) || !is_line(kept) {
                kept.clone_from(info);
            }
        } else if rank == self.lines.len() && rank < MAX_LINES {
            self.lines.push(info.clone());
        }
    }

    pub fn conclude(
        &mut self,
        best: Result<Action, FailureKind>,
        arrived: Instant,
    ) -> Result<Answer<Action>, FailureKind> {
        let best = best.map_err(|kind| self.error.take().map_or(kind, FailureKind::Refused))?;
        let tree = self.tree.take().map(|(tree, promised)| Trace {
            complete: tree.complete && tree.nodes.len() == promised,
            nodes: tree.nodes,
            steps: tree.steps.map(|Steps { taken, complete }| Steps {
                complete: complete && taken.len() == self.steps,
                taken,
            }),
        });
        // An engine that ranks fewer moves than it did leaves older lines that repeat one.
        let mut lines: Vec<Info> = Vec::new();
        for line in mem::take(&mut self.lines) {
            if lines.iter().all(|better| better.pv.first() != line.pv.first()) {
                lines.push(line);
            }
        }
        Ok(Answer { best, lines, tree, elapsed: self.stopwatch.trust(arrived) })
    }
}

/// Adds a tree's next node. One that would break the order is left out, and the tree is then not
/// complete.
fn grow(tree: &mut Trace, id: usize, node: TraceNode) {
    let linked = node.from.map_or(id == 0, |(parent, _)| parent < id);
    if linked && id == tree.nodes.len() && id < Trace::MAX_NODES as usize {
        tree.nodes.push(node);
    } else {
        tree.complete = false;
    }
}

/// Adds a tree's next step, unless it names a node that is not there or is one more than was promised.
fn take_step(tree: &mut Trace, step: SearchStep, promised: usize) {
    let Some(steps) = &mut tree.steps else { return };
    let last_named = match step.kind {
        StepKind::Cutoff { because } => because.max(step.node),
        _ => step.node,
    };
    if last_named < tree.nodes.len() && steps.taken.len() < promised {
        steps.taken.push(step);
    } else {
        steps.complete = false;
    }
}
