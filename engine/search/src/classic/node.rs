//! What a depth-first search knows of a position while it is inside it, and how that is recorded.

use lianzhu_rules::{Bound, Move, Score, StepKind, TraceDetail, ValueSource};

use crate::value::{self, INFINITY, Value};

/// A value for the side to move, and the play that leads to it.
#[derive(Clone)]
pub(super) struct Variation {
    pub value: Value,
    /// Last move first.
    pub moves: Vec<Move>,
}

#[derive(Default)]
pub(super) struct Node {
    /// The key of the moves from the root. It is the same for any order of the stones.
    pub hash: u64,
    /// Its place in the recorded tree, if it has one.
    pub id: Option<usize>,
    /// Alpha and beta on entry; `None` in minimax.
    pub window: Option<[Value; 2]>,
    /// The moves not yet tried, last first. Those left at the end were cut off.
    pub untried: Vec<Move>,
    /// The best of those tried.
    pub best: Option<Variation>,
    /// The bound of a value that came from the table.
    pub recalled: Option<Bound>,
}

impl Node {
    /// How the value that the search gave this node relates to the true one.
    pub fn bound(&self, value: Value) -> Bound {
        match (self.window, &self.best) {
            (Some([alpha, beta]), Some(_)) => value::bound(value, alpha, beta),
            _ => self.recalled.unwrap_or(Bound::Exact),
        }
    }

    /// The node as textbooks draw it: from the view of the side to move at the root, `ply` moves
    /// above. It has no value if the search was stopped inside it.
    pub fn detail(&self, ply: usize, value: Option<Value>) -> TraceDetail {
        let view = RootView { ply };
        let Some(window) = self.window else {
            return TraceDetail::Minimax { value: value.map(|value| view.score(value)) };
        };
        let [alpha, beta] = view.window(window);
        let pruned = if value.is_some() { &self.untried[..] } else { &[] };
        TraceDetail::AlphaBeta {
            value: value.map(|value| (view.score(value), view.bound(self.bound(value)))),
            alpha,
            beta,
            pruned: pruned.iter().rev().copied().collect(),
            from_table: self.recalled.is_some(),
        }
    }

    /// The step in which it gives its value.
    pub fn returning(&self, ply: usize, value: Value, is_over: bool) -> StepKind {
        let view = RootView { ply };
        let by = match self {
            _ if is_over => ValueSource::Rules,
            Node { recalled: Some(_), .. } => ValueSource::Table,
            Node { best: Some(_), .. } => ValueSource::Children,
            _ => ValueSource::Evaluator,
        };
        StepKind::Return { value: view.score(value), bound: view.bound(self.bound(value)), by }
    }

    /// The step after which `best` is its best value. A root that ranks its moves does not narrow
    /// its window.
    pub fn updating(&self, ply: usize, best: Value, narrows: bool) -> StepKind {
        let view = RootView { ply };
        let window = self.window.filter(|_| narrows).map(|[alpha, beta]| [alpha.max(best), beta]);
        let [alpha, beta] = window.map(|window| view.window(window)).unwrap_or_default();
        StepKind::Update { best: view.score(best), alpha, beta }
    }

    /// If `best` closes its window: the node that set the other end, among those from the root down.
    pub fn cut_off_by(&self, best: Value, above: &[Node], root_ranks: bool) -> Option<usize> {
        let [_, beta] = self.window.filter(|&[_, beta]| best >= beta)?;
        let opponents = above[usize::from(root_ranks)..].iter().rev().step_by(2);
        opponents.rev().find(|node| node.best.as_ref().is_some_and(|it| it.value == -beta))?.id
    }
}

/// Turns what is for the side to move, so many plies down, into what it is for the root's side.
struct RootView {
    ply: usize,
}

impl RootView {
    fn is_turned(&self) -> bool {
        self.ply % 2 == 1
    }

    fn score(&self, value: Value) -> Score {
        value::to_score(if self.is_turned() { -value } else { value })
    }

    fn bound(&self, bound: Bound) -> Bound {
        match bound {
            Bound::Lower if self.is_turned() => Bound::Upper,
            Bound::Upper if self.is_turned() => Bound::Lower,
            bound => bound,
        }
    }

    fn window(&self, [alpha, beta]: [Value; 2]) -> [Option<Score>; 2] {
        let ends = if self.is_turned() { [beta, alpha] } else { [alpha, beta] };
        ends.map(|end| (end.abs() < INFINITY).then(|| self.score(end)))
    }
}
