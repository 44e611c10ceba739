//! Long work that starts engines of its own: each job on a thread, each of them cancellable.

use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use lianzhu_arena::analysis;
use lianzhu_arena::matches::{self, Match, MatchError};
use lianzhu_arena::openings::{Balancer, Recipe};
use lianzhu_client::{Client, Launch, Remote, Spec};

use super::lab::Bench;
use super::library::{examine, review_many};
use super::log::ProtocolLog;
use super::storage::Storage;
use crate::model::{ContestError, ContestEvent, EngineEvent, Event, Job, JobKind, LabEvent};
use crate::model::{
    ExperimentEvent, LearnNews, LibraryNews, PlayEvent, Progress, Report, ReviewEvent, Ticket,
};

/// However fast a match runs, the window hears of it no more often than this.
const REPORT_EVERY: Duration = Duration::from_millis(100);

pub struct Jobs {
    running: Vec<(Option<JobKind>, Remote, JoinHandle<()>)>,
    matches: PathBuf,
    library: PathBuf,
    log: ProtocolLog,
    report: Report,
}

impl Jobs {
    pub fn new(storage: &Storage, log: ProtocolLog, report: Report) -> Jobs {
        let (matches, library) = (storage.matches.clone(), storage.library.clone());
        Jobs { running: Vec::new(), matches, library, log, report }
    }

    pub fn start(&mut self, ticket: Ticket, job: Job) {
        let kind = job.kind();
        kind.into_iter().for_each(|kind| self.cancel(kind));
        self.running.retain(|(.., thread)| !thread.is_finished());
        // It waits for the job that it replaces, which may hold the same folder.
        let replaced: Vec<_> =
            self.running.extract_if(.., |(it, ..)| kind.is_some() && *it == kind).collect();
        let none = Spec::default();
        let launch = self.log.launch(match &job {
            Job::Examine(examination) => &examination.engine,
            Job::Probe(engine) | Job::Opening(engine, ..) => engine,
            Job::Review(engine, ..) | Job::Lab(engine, ..) => engine,
            Job::ReviewMany { engine, .. } | Job::Experiment(engine, _) => engine,
            Job::ListMatches => &none,
            Job::Match { deputy, .. } => deputy,
        });
        let (remote, matches, report) =
            (launch.remote.clone(), self.matches.clone(), self.report.clone());
        let library = self.library.clone();
        let thread = thread::spawn(move || {
            replaced.into_iter().for_each(|(.., thread)| drop(thread.join()));
            report(Running { ticket, launch, report: report.clone() }.run(job, &matches, &library));
        });
        self.running.push((kind, remote, thread));
    }

    pub fn cancel(&self, kind: JobKind) {
        let doomed = self.running.iter().filter(|(it, ..)| *it == Some(kind));
        doomed.for_each(|(_, remote, _)| remote.cancel());
    }

    pub fn finish(self) {
        self.running.iter().for_each(|(_, remote, _)| remote.cancel());
        self.running.into_iter().for_each(|(.., thread)| drop(thread.join()));
    }
}

struct Running {
    ticket: Ticket,
    launch: Launch,
    report: Report,
}

impl Running {
    /// Returns the event that says how the job ended.
    fn run(&self, job: Job, matches: &Path, library: &Path) -> Event {
        let Running { ticket, launch, report } = self;
        match job {
            Job::Probe(engine) => {
                let identity = Client::launch(&engine, launch).map(|client| {
                    let identity = client.identity().clone();
                    client.quit();
                    identity
                });
                EngineEvent::Identified(*ticket, identity).into()
            }
            Job::Opening(engine, rules, seed) => {
                let recipe = Recipe { judge: engine, ..Recipe::new(rules, seed) };
                let found = Balancer::new(recipe, launch).and_then(|mut balancer| balancer.find());
                PlayEvent::Opened(*ticket, found).into()
            }
            Job::Examine(examination) => {
                let result = examine(library, &examination, launch, report);
                LearnNews::ExaminationEnded(*ticket, result.map_err(|it| it.to_string())).into()
            }
            Job::Review(engine, turns) => {
                let findings = analysis::review_turns(&turns, &engine, launch, |done, all| {
                    report(ReviewEvent::Progress(*ticket, done as f64 / all.max(1) as f64).into());
                });
                ReviewEvent::Ended(*ticket, findings.map(Box::new)).into()
            }
            Job::ReviewMany { engine, filter, words } => {
                LibraryNews::Finished(review_many(library, &filter, &engine, words, launch, report))
                    .into()
            }
            Job::Lab(engine, game, job) => {
                let found = Bench { ticket: *ticket, engine, launch, report }.examine(&game, *job);
                LabEvent::Found(*ticket, found.map(Box::new)).into()
            }
            Job::Experiment(engine, trial) => {
                let bench = Bench { ticket: *ticket, engine, launch, report };
                let error = bench.experiment(*trial, &matches.with_file_name("networks")).err();
                LabEvent::Experiment(ExperimentEvent::Ended(*ticket, error)).into()
            }
            Job::ListMatches => {
                ContestEvent::Listed(*ticket, matches::stored_matches(matches)).into()
            }
            Job::Match { settings, playing, .. } => {
                if !playing {
                    launch.remote.cancel();
                }
                let folder = Some(matches.join(settings.seed.to_string()));
                let error = self.play_match(&Match { folder, ..Match::new(settings) }).err();
                let error = error.map(|error| match error {
                    MatchError::Engine { engine, failure, .. } => {
                        ContestError::Engine(engine, failure)
                    }
                    other => ContestError::Other(other.to_string()),
                });
                ContestEvent::Ended(*ticket, error).into()
            }
        }
    }

    fn play_match(&self, contest: &Match) -> Result<(), MatchError> {
        let (news, inbox) = mpsc::channel::<Progress>();
        thread::scope(|scope| {
            scope.spawn(move || {
                while let Ok(mut progress) = inbox.recv() {
                    inbox.try_iter().for_each(|later| progress.absorb(later));
                    (self.report)(ContestEvent::Progress(self.ticket, Box::new(progress)).into());
                    thread::sleep(REPORT_EVERY);
                }
            });
            let results = contest.run(&self.launch, &|event| drop(news.send(progress_of(event))));
            let sent = results
                .map(|results| drop(news.send(progress_of(matches::Event::Started(&results)))));
            drop(news);
            sent
        })
    }
}

fn progress_of(event: matches::Event) -> Progress {
    let mut progress = Progress::default();
    match event {
        matches::Event::Resumed(played) => progress.finished.push(played.clone()),
        matches::Event::Started(results) => progress.results = Some(results.clone()),
        matches::Event::Position { fixture, turns } => {
            progress.live = Some((turns.game().clone(), fixture.by_side(turns).0))
        }
        matches::Event::Finished { played, results, .. } => {
            progress.finished.push(played.clone());
            progress.results = Some(results.clone());
        }
        matches::Event::Warning { .. } => {}
    }
    progress
}
