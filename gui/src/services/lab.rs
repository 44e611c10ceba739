//! Runs the Lab's jobs and experiments.

use std::path::Path;
use std::time::Duration;

use lianzhu_arena::analysis::{self, AnalysisError, Comparison};
use lianzhu_arena::experiments::{self, ExperimentError, Learner};
use lianzhu_client::{Launch, Spec};
use lianzhu_rules::Game;

use crate::model::{ExperimentEvent, Found, LabEvent, LabJob, Marks, Report, Ticket, Trial};

/// The time for proving every point's result, and then for visiting the points if that fails.
const MARKING_TIME: Duration = Duration::from_millis(600);

pub struct Bench<'a> {
    pub ticket: Ticket,
    pub engine: Spec,
    pub launch: &'a Launch,
    pub report: &'a Report,
}

impl Bench<'_> {
    pub fn examine(&self, game: &Game, job: LabJob) -> Result<Found, AnalysisError> {
        let Bench { ticket, engine, launch, report } = self;
        Ok(match job {
            LabJob::Algorithms(names) => {
                Found::Algorithms(analysis::offered_algorithms(engine, &names, game, launch)?)
            }
            LabJob::Marks(search) => Found::Marks(self.marks(game, search).unwrap_or_default()),
            LabJob::Comparison(comparison) => {
                Found::Comparison(comparison.run(game, launch, |row| {
                    report(LabEvent::Searched(*ticket, Box::new(row.clone())).into());
                })?)
            }
            LabJob::Tree(search) => Found::Tree(search.run(game, launch, |_| {})?.rows.pop()),
            LabJob::Breakdowns(evaluators) => {
                Found::Breakdowns(analysis::breakdowns(engine, &evaluators, game, launch)?)
            }
        })
    }

    /// An engine that can neither solve nor count visits leaves the board unmarked.
    fn marks(&self, game: &Game, search: Option<Box<Spec>>) -> Option<Marks> {
        let points = game.legal_points().len();
        let solved = analysis::solve_points(game, &self.engine, MARKING_TIME, self.launch);
        if let Some(solved) = solved.ok().filter(|solved| solved.len() == points) {
            return Some(Marks::Solved(solved));
        }
        let mut search = *search?;
        search.go.movetime = Some(MARKING_TIME.as_millis() as u64);
        search.go.multipv = Some(points as u32);
        let search = Comparison { proof_time: Duration::ZERO, ..Comparison::new(vec![search]) };
        let row = search.run(game, self.launch, |_| {}).ok()?.rows.pop()?;
        let lines = row.answer.lines.iter();
        let visits = lines.filter_map(|line| Some((line.pv.first()?.point()?, line.visits?)));
        Some(Marks::Visits(row.name.clone(), visits.collect()))
    }

    /// Each game's networks are kept under `networks`.
    pub fn experiment(&self, trial: Trial, networks: &Path) -> Result<(), ExperimentError> {
        let tell = |measurement, network| {
            let event = ExperimentEvent::Measured(self.ticket, Box::new(measurement), network);
            (self.report)(LabEvent::Experiment(event).into());
        };
        let report = &mut |measurement| tell(measurement, None);
        match trial {
            Trial::Depth(game, searches) => {
                experiments::nodes_by_depth(&game, &searches, self.launch, report)
            }
            Trial::Strength(rules, searches, opponent) => experiments::strength_by_iterations(
                rules,
                &searches,
                &opponent,
                self.launch,
                report,
            ),
            Trial::Learning { rules, first, last } => {
                let folder = networks.join(rules.to_string());
                let learner =
                    Learner { engine: self.engine.clone(), rules, folder, generations: last };
                learner.run(first, self.launch, &mut |it| tell(it, Some(learner.best_network())))
            }
        }
    }
}
