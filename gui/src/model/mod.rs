//! All that the program knows and decides, with no widgets, words, threads or files: an event comes
//! in, the state changes, and effects go out for others to perform.
//!
//! Each page owns its state, and has an `update` that may change that and what is [`Shared`].
//! After every event the pages `settle`: they work out what should be running, and ask for the
//! difference. An answer to anything that is no longer wanted carries a stale [`Ticket`], and is
//! dropped.

mod analysis;
mod autosave;
mod contest;
mod course;
mod document;
mod draft;
mod editing;
mod effects;
mod engines;
mod files;
mod history;
mod lab;
mod learn;
mod library;
mod outlooks;
mod play;
mod reading;
mod record;
mod replacing;
mod review;
mod scoresheet;
mod session;
mod settings;
mod setup;
mod shared;
mod source;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use lianzhu_rules::{OpeningRule, Rules};

pub use self::analysis::{Analysis, AnalysisEvent, Ask, Inquiry, Mode, Step, Tab, Tool};
use self::autosave::Autosave;
pub use self::contest::{Contest, ContestError, ContestEvent, Progress};
pub use self::document::Document;
use self::document::GameId;
pub use self::draft::Brush;
pub use self::effects::{
    Effect, FileOperation, Job, JobKind, Notice, Question, Request, Saving, Slot, Stored, Task,
    Ticket,
};
pub use self::engines::{EngineEvent, Handshake, alternatives, is_lianzhu};
use self::files::Files;
pub use self::files::{Choice, FileEvent, NotRead, NotWritten, Written};
#[cfg(test)]
pub use self::history::Games;
pub use self::lab::{Branch, Experiment, ExperimentEvent, Found, Lab, LabEvent, LabJob};
pub use self::lab::{LabSettings, LabTab, LabWork, Marks, Run, SearchTree, TreeStep, Trial};
pub use self::learn::*;
pub use self::library::{
    Change, Chore, Findings, Library, LibraryEvent, LibraryNews, Listing, Lookup,
};
pub use self::library::{Outcome, Shelf, Work, memory};
pub use self::play::{Check, CheckStage, threats};
pub use self::play::{Note, Play, PlayEvent, Refusal};
pub use self::reading::Reading;
use self::reading::RuleHint;
pub use self::record::RecordEvent;
pub use self::review::{Review, ReviewEvent};
pub use self::scoresheet::Tally;
pub use self::session::{Bookmark, Session};
pub use self::settings::*;
pub use self::setup::SetupEvent;
use self::shared::Replacement;
pub use self::shared::{Page, Shared, Words};
pub use self::source::{Fingerprint, Objection, Source};

#[derive(Debug, derive_more::From)]
pub enum Event {
    Show(Page),
    Play(PlayEvent),
    Learn(LearnEvent),
    LearnNews(LearnNews),
    Analysis(AnalysisEvent),
    Setup(SetupEvent),
    Review(ReviewEvent),
    Lab(LabEvent),
    Contest(ContestEvent),
    Library(LibraryEvent),
    LibraryNews(LibraryNews),
    Engine(EngineEvent),
    File(FileEvent),
    Record(RecordEvent),
    Appearance(Appearance),
    Resized(WindowSize),
    /// The time that [`Model::alarm`] named has come.
    Tick,
}

/// Takes an event to the model, from any thread.
pub type Report = Arc<dyn Fn(Event) + Send + Sync>;

/// What was found on disk.
#[derive(Debug, Default)]
pub struct Restored {
    pub settings: Settings,
    pub session: Option<Session>,
    pub logbook: Logbook,
    /// Whether the game will be stored as it changes.
    pub keeps_game: bool,
    pub notices: Vec<Notice>,
}

/// What the command line and the environment say.
#[derive(Clone, Debug, Default)]
pub struct Startup {
    pub rules: Option<Rules>,
    pub file: Option<PathBuf>,
    pub engine: EngineEntry,
    /// The engine that came with the program.
    pub deputy: PathBuf,
    pub seed: u64,
}

pub struct Model {
    pub shared: Shared,
    pub play: Play,
    pub learn: Learn,
    pub analysis: Analysis,
    pub review: Review,
    pub lab: Lab,
    pub contest: Contest,
    pub library: Library,
    /// The game that the pages know about.
    game_id: Option<GameId>,
    files: Files,
    autosave: Autosave,
}

impl Model {
    /// The first [`Model::update`] gives the effects of starting.
    pub fn start(restored: Restored, startup: Startup, words: Words, now: Instant) -> Model {
        let settings =
            Settings { own: startup.engine, deputy: startup.deputy, ..restored.settings };
        let mut model = Model {
            autosave: Autosave::new(&settings, restored.session.as_ref()),
            files: Files::new(restored.keeps_game),
            shared: Shared::new(settings, words, startup.seed, now),
            play: Play::default(),
            learn: Learn::new(restored.logbook),
            analysis: Analysis::default(),
            review: Review::default(),
            lab: Lab::default(),
            contest: Contest::default(),
            library: Library::default(),
            game_id: None,
        };
        let left_in_file = restored.session.as_ref().and_then(Session::reading);
        match restored.session {
            Some(session) => {
                let document = session.document();
                let sheet = &session.bookmark.sheet;
                let is_played = sheet.counts || sheet.practice.is_some();
                let is_studied = document.draft.is_some() || !is_played;
                let page = if is_studied { Page::Analyse } else { Page::Play };
                if let Some(setup) = &session.bookmark.game_setup {
                    model.shared.settings.game = setup.clone();
                }
                model.open(document, page);
                model.play.resume(&session.bookmark, &mut model.shared);
            }
            None => model.replace(Replacement::Game(model.shared.settings.game.clone())),
        }
        let Shared { settings, engines, outbox, document, .. } = &mut model.shared;
        restored.notices.into_iter().for_each(|notice| outbox.notify(notice));
        let playing = settings.game.bots().map(|bot| bot.engine);
        let needed: BTreeSet<_> = playing.chain([EngineId::OWN, settings.analyst]).collect();
        needed.into_iter().for_each(|engine| engines.probe(engine, settings, outbox));
        match (startup.file, startup.rules) {
            (Some(path), rules) => {
                let rule =
                    rules.map_or(RuleHint::for_file(&path, document.rules()), RuleHint::Named);
                outbox.push(Effect::Read(Reading::new(path, rule)));
            }
            (None, Some(rules)) if rules != document.rules() => {
                model.play.update(PlayEvent::Choose(rules, OpeningRule::None), &mut model.shared);
            }
            _ => left_in_file.into_iter().for_each(|reading| outbox.push(Effect::Read(reading))),
        }
        model
    }

    pub fn update(&mut self, event: Event, now: Instant) -> Vec<Effect> {
        self.shared.now = now;
        self.play.watch_clock(&self.shared);
        self.route(event);
        if let Some(replacement) = self.files.agreed_replacement(&mut self.shared) {
            self.replace(replacement);
        }
        self.settle();
        self.shared.outbox.take()
    }

    /// When the next [`Event::Tick`] is due. With none due, the program sleeps.
    pub fn alarm(&self) -> Option<Instant> {
        let alarms = [self.play.alarm(&self.shared), self.learn.alarm(), self.autosave.alarm()];
        alarms.into_iter().flatten().min()
    }

    /// The effects that must be performed before the program ends.
    pub fn close(&mut self) -> Vec<Effect> {
        self.autosave.store(&mut self.shared);
        self.shared.outbox.take()
    }

    fn route(&mut self, event: Event) {
        let shared = &mut self.shared;
        match event {
            Event::Show(page) => shared.page = page,
            Event::Analysis(AnalysisEvent::Click(point)) if shared.is_setting_up() => {
                setup::update(SetupEvent::Paint(point), shared);
            }
            Event::Analysis(_) | Event::Review(ReviewEvent::Start) if shared.is_setting_up() => {}
            Event::Play(event) => self.play.update(event, shared),
            Event::Learn(event) => self.learn.update(event, shared),
            Event::LearnNews(news) => self.learn.hear(news, shared),
            Event::Analysis(event) => self.analysis.update(event, shared),
            Event::Setup(event) => setup::update(event, shared),
            Event::Review(event) => {
                if matches!(event, ReviewEvent::Start) {
                    self.analysis.tab = Tab::Mistakes;
                }
                self.review.update(event, shared);
            }
            Event::Lab(event) => self.lab.update(event, shared),
            Event::Contest(event) => self.contest.update(event, shared),
            Event::File(FileEvent::SessionStored) => self.autosave.is_writing = false,
            Event::File(event) => self.files.update(event, shared),
            Event::Library(event) => self.library.update(event, &mut self.analysis.tab, shared),
            Event::LibraryNews(news) => self.library.hear(news, &mut self.play, shared),
            Event::Engine(event) => {
                // A search runs only while the page that wanted it is shown.
                match shared.engines.update(event, &mut shared.settings, &mut shared.outbox) {
                    Some(found) if shared.page == Page::Play => self.play.learn(found),
                    Some(found) if shared.page == Page::Learn => self.learn.learn(found),
                    Some(found) => self.analysis.learn(found, shared),
                    None => {}
                }
            }
            Event::Record(event) => {
                self.play.sheet.is_described |= event.names_players_or_result();
                record::update(event, shared);
            }
            Event::Appearance(appearance) => shared.settings.appearance = appearance,
            Event::Resized(window) => shared.settings.window = window,
            Event::Tick => {}
        }
    }

    fn settle(&mut self) {
        self.play.settle(&mut self.shared);
        if self.game_id != Some(self.shared.document.game_id()) {
            self.forget_game();
        }
        let shared = &mut self.shared;
        self.analysis.settle(shared);
        self.review.settle(shared);
        if self.analysis.tab == Tab::Mistakes && self.review.line.is_empty() {
            self.analysis.tab = Tab::Moves;
        }
        self.lab.settle(shared);
        self.contest.settle(shared);
        self.library.settle(self.analysis.tab, &self.play, shared);
        self.learn.settle(self.library.revision, &mut self.play, shared);
        let wanted = match shared.page {
            Page::Play => self.play.search(shared),
            Page::Learn => self.learn.search(),
            Page::Analyse if !self.review.is_running() || self.analysis.inquiry().is_some() => {
                self.analysis.search(shared)
            }
            _ => None,
        };
        let referee = self.play.referee(shared);
        let is_playing = shared.page == Page::Play && referee.outcome().is_none();
        let turns_taken = is_playing.then_some(referee.turns().history().len());
        shared.engines.limit_pondering(turns_taken, &mut shared.outbox);
        shared.engines.run(wanted, &shared.settings, &mut shared.outbox);
        let bookmark = Bookmark::of(&shared.document, &self.play.sheet, &shared.settings.game);
        self.autosave.settle(bookmark, shared);
    }
}
