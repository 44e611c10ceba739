//! All that the program knows and decides, with no widgets, threads or files: an event comes in,
//! the state changes, and effects go out for others to perform.
//!
//! Handlers only change state. [`Model::settle`] then works out what should be running and stored,
//! and asks for the difference. An answer to anything that is no longer wanted carries a stale
//! [`Ticket`], and is dropped.

mod analysis;
mod clock;
mod contest;
mod document;
mod engines;
mod files;
mod lab;
mod messages;
mod play;
mod review;
mod search_tree;
mod session;
mod settings;
mod setup;
#[cfg(test)]
mod tests;
mod turns;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::Instant;

use lianzhu_rules::Rules;

pub use self::analysis::{Analysis, AnalysisEvent, CANDIDATES, Step};
pub use self::contest::{Contest, ContestError, ContestEvent, Progress};
pub use self::document::Document;
pub use self::engines::{EngineEvent, Engines, Handshake, Slot, Task, likely_protocol};
pub use self::files::{Choice, FileEvent};
pub use self::lab::{Lab, LabEvent, LabSettings, Marks, Run};
pub use self::messages::{
    Effect, Event, FileOperation, Job, JobKind, Notice, Page, Request, Ticket,
};
pub use self::play::{Forfeit, Note, Play, PlayEvent};
pub use self::review::{Review, ReviewEvent};
pub use self::search_tree::{Branch, SearchTree, TreeStep};
pub use self::session::Session;
pub use self::settings::*;
pub use self::setup::{Brush, Setup, SetupEvent};

/// What was found on disk.
#[derive(Debug, Default)]
pub struct Restored {
    pub settings: Settings,
    pub session: Option<Session>,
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
    pub seed: u64,
}

pub struct Model {
    pub settings: Settings,
    pub page: Page,
    pub document: Document,
    pub play: Play,
    pub analysis: Analysis,
    pub setup: Option<Setup>,
    pub review: Review,
    pub lab: Lab,
    pub contest: Contest,
    pub engines: Engines,
    pub now: Instant,
    files: files::Files,
    stored: (Settings, Option<Session>),
    random: rand::rngs::Xoshiro256PlusPlus,
    tickets: u64,
    effects: Vec<Effect>,
}

impl Model {
    pub fn start(restored: Restored, startup: Startup, now: Instant) -> (Model, Vec<Effect>) {
        let Restored { settings, session, keeps_game, notices } = restored;
        let mut model = Model {
            page: Page::Play,
            document: Document::new(vec![lianzhu_rules::GameTree::new(settings.game.rules)]),
            play: Play::default(),
            analysis: Analysis::default(),
            setup: None,
            review: Review::default(),
            lab: Lab::default(),
            contest: Contest::default(),
            engines: Engines::new(startup.engine),
            now,
            files: files::Files::new(keeps_game),
            stored: (settings.clone(), session.clone()),
            settings,
            random: rand::SeedableRng::seed_from_u64(startup.seed),
            tickets: 0,
            effects: notices.into_iter().map(Request::Notify).map(Effect::Window).collect(),
        };
        match session {
            Some(session) => model.resume(&session),
            None => model.new_game(model.settings.game.clone()),
        }
        let playing = model.settings.game.players.iter().flatten().map(|bot| bot.engine);
        let needed: BTreeSet<_> = playing.chain([EngineId::OWN]).collect();
        needed.into_iter().for_each(|engine| model.probe(engine));
        match (startup.file, startup.rules) {
            (Some(path), rules) => {
                model.effects.push(Effect::File(FileOperation::Read(path, rules)))
            }
            (None, Some(rules)) if rules != model.document.rules() => {
                model.on_play(PlayEvent::Choose(rules));
            }
            _ => {}
        }
        let effects = model.settle();
        (model, effects)
    }

    pub fn update(&mut self, event: Event, now: Instant) -> Vec<Effect> {
        self.now = now;
        self.keep_time();
        match event {
            Event::Show(page) => self.show(page),
            Event::Play(event) => self.on_play(event),
            Event::Analysis(event) => self.on_analysis(event),
            Event::Setup(event) => self.on_setup(event),
            Event::Review(event) => self.on_review(event),
            Event::Lab(event) => self.on_lab(event),
            Event::Contest(event) => self.on_contest(event),
            Event::Engine(event) => self.on_engine(event),
            Event::File(event) => self.on_file(event),
            Event::Appearance(appearance) => self.settings.appearance = appearance,
            Event::Resized(window) => self.settings.window = window,
            Event::StorageFailed(cause) => {
                self.files.keeps_game = false;
                self.notify(Notice::CannotWrite(cause));
            }
            Event::Tick => {}
        }
        self.settle()
    }

    fn show(&mut self, page: Page) {
        if page != self.page {
            self.page = page;
            self.analysis.hovered = None;
        }
    }

    fn settle(&mut self) -> Vec<Effect> {
        self.settle_clock();
        self.settle_search();
        self.settle_lab();
        self.settle_contest();
        if self.stored.0 != self.settings {
            self.stored.0 = self.settings.clone();
            self.effects.push(Effect::StoreSettings(Box::new(self.settings.clone())));
        }
        let session = self.session();
        if self.stored.1.as_ref() != Some(&session) {
            self.stored.1 = Some(session.clone());
            self.effects.push(Effect::StoreSession(Box::new(session)));
        }
        std::mem::take(&mut self.effects)
    }

    fn ticket(&mut self) -> Ticket {
        self.tickets += 1;
        Ticket(self.tickets)
    }

    /// Starts a job, which ends any other of its kind.
    fn start_job(&mut self, job: Job) -> Ticket {
        let ticket = self.ticket();
        self.effects.push(Effect::Start(ticket, Box::new(job)));
        ticket
    }

    fn notify(&mut self, notice: Notice) {
        self.request(Request::Notify(notice));
    }

    fn request(&mut self, request: Request) {
        self.effects.push(Effect::Window(request));
    }
}
