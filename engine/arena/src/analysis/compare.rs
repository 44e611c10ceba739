//! Algorithms side by side, on one position and one budget.

use std::collections::HashMap;
use std::time::Duration;

use lianzhu_client::{Answer, Identity, Launch, Spec};
use lianzhu_protocol::{Go, Info};
use lianzhu_rules::{Action, Game, Move, Turns, Verdict};

use super::solved::solving;
use super::{AnalysisError, Analyst, Outlook};
use crate::labels::labels;

/// Up to this many empty points, even minimax searches to the end in a moment.
const EXHAUSTIBLE: usize = 9;

/// The engines to compare, and what they are given.
#[derive(Clone, Debug)]
pub struct Comparison {
    /// One row each.
    pub engines: Vec<Spec>,
    /// The keys for every row. An engine with any limit of its own takes none of these limits. If
    /// neither has one, a small position is searched to the end, or for 1,000 iterations, and any
    /// other for a second.
    pub budget: Go,
    /// When to stop a row that has no `movetime`.
    pub timeout: Duration,
    /// The time for each proof of a value; zero for no proofs.
    pub proof_time: Duration,
}

/// What one engine made of the position: a move or, under an opening rule, an [`Action`].
#[derive(Clone, Debug, PartialEq)]
pub struct Row<T = Move> {
    /// The engine's name, which no other row has.
    pub name: String,
    /// Its move, lines, time and tree.
    pub answer: Answer<T>,
    /// Whether the timeout ended its search.
    pub stopped: bool,
    /// The proven result of its move, if the position could be solved.
    pub verdict: Option<Verdict>,
}

impl<T> Row<T> {
    /// Its score, depth and counts; empty if it gave none.
    pub fn info(&self) -> Info {
        self.answer.lines.first().cloned().unwrap_or_default()
    }
}

/// A finished comparison.
#[derive(Clone, Debug, PartialEq)]
pub struct Compared {
    /// The position's proven result for the side to move, if it could be solved.
    pub verdict: Option<Verdict>,
    /// In the order of the engines.
    pub rows: Vec<Row>,
}

impl Compared {
    /// Whether a row's move keeps the position's value, if that is known.
    pub fn keeps_value(&self, row: &Row) -> Option<bool> {
        Some(row.verdict? == self.verdict?)
    }
}

/// The algorithms of the textbooks, as our own engine plays them.
pub fn classic_algorithms() -> Vec<Spec> {
    let algorithm = |name: &str| Spec {
        go: Go { algo: Some(name.to_owned()), ..Go::default() },
        ..Spec::default()
    };
    ["minimax", "alphabeta", "mcts", "heuristic", "random"].map(algorithm).into()
}

impl Comparison {
    /// These engines with the default budget and a fixed seed.
    pub fn new(engines: Vec<Spec>) -> Comparison {
        let budget = Go { seed: Some(1), ..Go::default() };
        let (timeout, proof_time) = (Duration::from_secs(5), Duration::from_secs(1));
        Comparison { engines, budget, timeout, proof_time }
    }

    /// Runs each engine in turn, in a process of its own, then lets our solver judge the moves.
    /// `progress` hears of each row as it ends, before it has a verdict.
    pub fn run(
        &self,
        game: &Game,
        launch: &Launch,
        mut progress: impl FnMut(&Row),
    ) -> Result<Compared, AnalysisError> {
        let mut compared = Compared { verdict: None, rows: Vec::new() };
        let small = game.legal_points().len() <= EXHAUSTIBLE;
        for (spec, name) in self.engines.iter().zip(labels(&self.engines)) {
            let mut analyst = Analyst::start(spec, launch)?;
            let go = self.request(spec, analyst.identity(), game, small);
            let (answer, stopped) = analyst.search(game, &go, self.timeout)?;
            progress(compared.rows.push_mut(Row { name, answer, stopped, verdict: None }));
        }
        if !self.proof_time.is_zero() {
            self.judge(game, launch, &mut compared)?;
        }
        Ok(compared)
    }

    /// As [`Comparison::run`], for the next word of an opening, which no solver judges.
    pub fn run_turn(
        &self,
        turns: &Turns,
        launch: &Launch,
        mut progress: impl FnMut(),
    ) -> Result<Vec<Row<Action>>, AnalysisError> {
        let mut rows = Vec::new();
        for (spec, name) in self.engines.iter().zip(labels(&self.engines)) {
            rows.push(self.row(&mut Analyst::start(spec, launch)?, spec, name, turns)?);
            progress();
        }
        Ok(rows)
    }

    pub(super) fn row(
        &self,
        analyst: &mut Analyst,
        spec: &Spec,
        name: String,
        turns: &Turns,
    ) -> Result<Row<Action>, AnalysisError> {
        let small = turns.game().legal_points().len() <= EXHAUSTIBLE;
        let go = self.request(spec, analyst.identity(), turns.game(), small);
        let (answer, stopped) = analyst.search_turn(turns, &go, self.timeout)?;
        Ok(Row { name, answer, stopped, verdict: None })
    }

    pub(super) fn request(&self, spec: &Spec, identity: &Identity, game: &Game, small: bool) -> Go {
        let mut budget = self.budget.clone();
        let limit_options = ["depth", "nodes", "iters", "movetime", "level"];
        if spec.option("seed").is_some() {
            budget.seed = None;
        }
        if spec.go.has_limit() || limit_options.iter().any(|name| spec.option(name).is_some()) {
            budget = Go { depth: None, nodes: None, iters: None, movetime: None, ..budget };
        } else if !budget.has_limit() && small && identity.version.is_some() {
            // With a depth alone, minimax and alpha-beta make the one pass that textbooks count.
            budget.depth = Some(game.legal_points().len() as u32);
            budget.iters = Some(1000);
        } else if !budget.has_limit() {
            budget.movetime = Some(1000);
        }
        spec.go.clone().or(&budget)
    }

    fn judge(
        &self,
        game: &Game,
        launch: &Launch,
        compared: &mut Compared,
    ) -> Result<(), AnalysisError> {
        let mut solver = Analyst::start(&Spec::default(), launch)?;
        let mut prove = |game: &Game| -> Result<Option<Outlook>, AnalysisError> {
            match solver.outlook(game, &solving(self.proof_time)) {
                Err(AnalysisError::NoScore) => Ok(None),
                outlook => outlook.map(Some),
            }
        };
        let Some(Outlook { verdict: Some(verdict), line, .. }) = prove(game)? else {
            return Ok(());
        };
        compared.verdict = Some(verdict);
        let mut known: HashMap<Move, _> =
            line.first().map(|&best| (best, Some(verdict))).into_iter().collect();
        for row in &mut compared.rows {
            row.verdict = match known.get(&row.answer.best) {
                _ if verdict == Verdict::Loss => Some(verdict),
                Some(&known) => known,
                None => {
                    let mut after = game.clone();
                    after.play(row.answer.best).map_err(AnalysisError::Illegal)?;
                    prove(&after)?.and_then(|outlook| outlook.verdict).map(|verdict| -verdict)
                }
            };
            known.insert(row.answer.best, row.verdict);
        }
        Ok(())
    }
}
