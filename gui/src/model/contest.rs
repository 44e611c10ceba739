//! A match between two engines: its set-up, its progress and its finished games.

use lianzhu_arena::matches::{PlayedGame, Results, Settings};
use lianzhu_client::{Failure, Spec};
use lianzhu_rules::{Game, Rules};
use rand::RngExt;

use super::files::Replacement;
use super::{
    ContestRun, ContestSetup, Document, Effect, Job, JobKind, Model, Page, RulesName, Ticket,
};

#[derive(Debug)]
pub enum ContestEvent {
    New(Box<ContestSetup>),
    /// Resumes an unfinished match, or else starts one.
    Start,
    Cancel,
    /// Opens the finished game at this place in the list.
    Replay(usize),
    Progress(Ticket, Box<Progress>),
    Ended(Ticket, Option<ContestError>),
}

/// What has happened since the last report.
#[derive(Debug, Default)]
pub struct Progress {
    /// The game in play, with the players that have Black and White.
    pub live: Option<(Game, [usize; 2])>,
    pub finished: Vec<PlayedGame>,
    pub results: Option<Results>,
}

impl Progress {
    pub fn absorb(&mut self, later: Progress) {
        self.finished.extend(later.finished);
        self.live = later.live.or(self.live.take());
        self.results = later.results.or(self.results.take());
    }
}

#[derive(Debug, PartialEq)]
pub enum ContestError {
    /// Holds the engine's place in the match.
    Engine(usize, Failure),
    Other(String),
}

#[derive(Debug, Default)]
pub struct Contest {
    pub state: Progress,
    pub error: Option<ContestError>,
    pub playing: bool,
    job: Option<Ticket>,
    /// Whether the stored match, if there is one, has been read.
    known: bool,
}

impl Contest {
    pub fn is_complete(&self) -> bool {
        self.state.results.as_ref().is_some_and(Results::is_complete)
    }
}

impl Model {
    pub fn contest_rules(&self) -> Rules {
        let stored = self.settings.contest_run.as_ref().map(|run| run.rules);
        stored.or(self.settings.contest.rules).map_or(self.document.rules(), |name| name.0)
    }

    pub fn contestants(&self) -> [String; 2] {
        let [first, second] = self.settings.contest.bots.each_ref().map(|bot| self.bot_name(bot));
        if first == second { [first + " (1)", second + " (2)"] } else { [first, second] }
    }

    pub(super) fn on_contest(&mut self, event: ContestEvent) {
        match event {
            ContestEvent::New(setup) => {
                self.forget_contest();
                self.settings.contest = *setup;
                self.on_contest(ContestEvent::Start);
            }
            ContestEvent::Start if !self.contest.playing => {
                if self.contest.is_complete() || self.settings.contest_run.is_none() {
                    let (rules, seed) = (RulesName(self.contest_rules()), self.random.random());
                    self.settings.contest_run = Some(ContestRun { rules, seed });
                }
                self.run_contest(true);
            }
            // The job goes on to report the games that it had already stored.
            ContestEvent::Cancel => self.effects.push(Effect::Cancel(JobKind::Match)),
            ContestEvent::Replay(place) => {
                if let Some(played) = self.contest.state.finished.get(place) {
                    let tree = played.to_tree(&self.contestants());
                    self.replace(Replacement::Document(Document::new(vec![tree])));
                }
            }
            ContestEvent::Progress(ticket, news) if self.contest.job == Some(ticket) => {
                self.contest.state.absorb(*news)
            }
            ContestEvent::Ended(ticket, error) if self.contest.job == Some(ticket) => {
                (self.contest.job, self.contest.playing, self.contest.error) = (None, false, error);
            }
            _ => {}
        }
    }

    pub(super) fn settle_contest(&mut self) {
        if self.page == Page::Match && !self.contest.known {
            self.run_contest(false);
        }
    }

    pub(super) fn forget_contest(&mut self) {
        self.effects.push(Effect::Cancel(JobKind::Match));
        self.contest = Contest::default();
        self.settings.contest_run = None;
    }

    /// Reads what is stored of the match, and plays the rest if `playing`.
    fn run_contest(&mut self, playing: bool) {
        let Some(run) = self.settings.contest_run.clone() else { return };
        let setup = &self.settings.contest;
        let engines = setup.bots.iter().map(|bot| Spec { go: bot.go(), ..self.spec(bot.engine) });
        let settings = Settings::new(run.rules.0, engines.collect(), setup.games.into());
        let settings = Settings { seed: run.seed.into(), ..settings };
        let job = Some(self.start_job(Job::Match { settings, playing }));
        self.contest = Contest { job, playing, known: true, ..Contest::default() };
    }
}
