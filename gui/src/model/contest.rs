//! A match between two engines: its set-up, its progress and its finished games.

use lianzhu_arena::matches::{PlayedGame, Results, Settings, StoredMatch};
use lianzhu_client::{Failure, Spec};
use lianzhu_rules::{Game, OpeningRule, Rules};
use rand::RngExt;

use super::document::Document;
use super::effects::{Effect, Job, JobKind, Ticket};
use super::settings::{ContestRun, ContestSetup, EngineId, RulesName};
use super::shared::{Page, Shared};

#[derive(Debug)]
pub enum ContestEvent {
    New(Box<ContestSetup>),
    /// Resumes an unfinished match, or else starts one.
    Start,
    Cancel,
    /// Opens the finished game at this place in the list.
    Replay(usize),
    /// Takes up the earlier match at this place in the list, whose engines have these names.
    Reopen(usize, [String; 2]),
    Listed(Ticket, Vec<StoredMatch>),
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
    /// An earlier match that is shown in its place.
    pub reopened: Option<Reopened>,
    /// All that are stored, the newest first.
    pub earlier: Vec<StoredMatch>,
    /// The job that lists them, unless they may have changed since.
    listing: Option<Ticket>,
}

/// It is played on with the engines that it was begun with, whatever is set up now.
#[derive(Debug)]
pub struct Reopened {
    pub settings: Settings,
    pub names: [String; 2],
}

impl Contest {
    pub fn is_complete(&self) -> bool {
        self.state.results.as_ref().is_some_and(Results::is_complete)
    }

    /// What the match plays: what it was begun with or set up for, or else the game on the board.
    pub fn game(Shared { settings, .. }: &Shared) -> (Rules, OpeningRule) {
        match (&settings.contest_run, settings.contest.rules) {
            (Some(run), _) => (run.rules.0, run.opening_rule),
            (None, Some(rules)) => (rules.0, settings.contest.opening_rule),
            (None, None) => (settings.game.rules, settings.game.opening_rule),
        }
    }

    pub fn names(&self, shared: &Shared) -> [String; 2] {
        let reopened = self.reopened.as_ref().map(|it| it.names.clone());
        reopened.unwrap_or_else(|| (shared.words.contestants)(shared))
    }

    pub(super) fn update(&mut self, event: ContestEvent, shared: &mut Shared) {
        match event {
            ContestEvent::New(setup) => {
                shared.settings.contest = *setup;
                shared.settings.contest_run = None;
                self.reopened = None;
                self.start(shared);
            }
            ContestEvent::Start if !self.playing => self.start(shared),
            // The job goes on to report the games that it had already stored.
            ContestEvent::Cancel => shared.outbox.push(Effect::Cancel(JobKind::Match)),
            ContestEvent::Replay(place) if place < self.state.finished.len() => {
                let tree = self.state.finished[place].to_tree(&self.names(shared));
                shared.propose(Document::of(tree));
            }
            ContestEvent::Reopen(place, names) if place < self.earlier.len() && !self.playing => {
                let settings = self.earlier[place].settings.clone();
                self.reopened = Some(Reopened { settings, names });
                self.run(false, shared);
            }
            ContestEvent::Listed(ticket, mut stored) if self.listing == Some(ticket) => {
                stored.retain(is_ours);
                self.earlier = stored;
            }
            ContestEvent::Progress(ticket, news) if self.job == Some(ticket) => {
                self.state.absorb(*news)
            }
            ContestEvent::Ended(ticket, error) if self.job == Some(ticket) => {
                self.job = None;
                self.listing.take_if(|_| self.playing);
                self.playing = false;
                self.error = error;
            }
            _ => {}
        }
    }

    pub(super) fn settle(&mut self, shared: &mut Shared) {
        if self.known && shared.settings.contest_run.is_none() && self.reopened.is_none() {
            shared.outbox.push(Effect::Cancel(JobKind::Match));
            *self = Contest::default();
        } else if !self.known && shared.page == Page::Match {
            self.run(false, shared);
        }
        if self.listing.is_none() && shared.page == Page::Match {
            self.listing = Some(shared.outbox.start(Job::ListMatches));
        }
    }

    fn start(&mut self, shared: &mut Shared) {
        let is_complete = self.is_complete();
        if let Some(Reopened { settings, .. }) = &mut self.reopened {
            if is_complete {
                settings.seed = shared.random.random::<u32>().into();
            }
        } else if is_complete || shared.settings.contest_run.is_none() {
            let (rules, opening_rule) = Contest::game(shared);
            let seed = shared.random.random();
            shared.settings.contest_run =
                Some(ContestRun { rules: RulesName(rules), opening_rule, seed });
        }
        self.run(true, shared);
    }

    /// Reads what is stored of the match, and plays the rest if `playing`.
    fn run(&mut self, playing: bool, shared: &mut Shared) {
        let reopened = self.reopened.as_ref().map(|it| it.settings.clone());
        let Some(settings) = reopened.or_else(|| set_up(shared)) else { return };
        // One launch serves all the engines of a match, so the log cannot tell them apart.
        let name = Some("match".to_owned());
        let deputy = Spec { name, ..shared.settings.spec(EngineId::DEPUTY) };
        self.job = Some(shared.outbox.start(Job::Match { settings, playing, deputy }));
        self.playing = playing;
        self.known = true;
        self.state = Progress::default();
        self.error = None;
    }
}

/// The match that was last begun from its form.
fn set_up(Shared { settings, .. }: &Shared) -> Option<Settings> {
    let run = settings.contest_run.as_ref()?;
    let setup = &settings.contest;
    let engines = setup.bots.iter().map(|it| Spec { go: it.go(), ..settings.spec(it.engine) });
    let settings = Settings::new(run.rules.0, engines.collect(), setup.games.into());
    Some(Settings { seed: run.seed.into(), opening_rule: run.opening_rule, ..settings })
}

/// Whether it has two engines, and lies where the window keeps a match with its seed.
fn is_ours(StoredMatch { path, settings, .. }: &StoredMatch) -> bool {
    settings.engines.len() == 2 && path.ends_with(settings.seed.to_string())
}
