//! What the model asks others to do.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use lianzhu_arena::analysis::{Mistake, Review};
use lianzhu_arena::matches;
use lianzhu_client::Spec;
use lianzhu_library::Filter;
use lianzhu_protocol::{Go, Query};
use lianzhu_records::{Encoding, Format};
use lianzhu_rules::{Foul, Game, Player, Point, RuleChangeError, Rules, TransformError, Turns};

use super::history::Games;
use super::lab::{LabJob, LabWork, Trial};
use super::learn::{Examination, Logbook};
use super::library::{Change, Lookup};
use super::reading::Reading;
use super::session::{Bookmark, Session};
use super::settings::Settings;
use super::source::{Fingerprint, Objection};

/// Ties an answer to its question. None is ever used twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ticket(u64);

/// The effects that have been asked for and not yet handed out.
#[derive(Default)]
pub struct Outbox {
    effects: Vec<Effect>,
    tickets: u64,
}

impl Outbox {
    pub fn push(&mut self, effect: impl Into<Effect>) {
        self.effects.push(effect.into());
    }

    pub fn notify(&mut self, notice: Notice) {
        self.push(Request::Notify(notice));
    }

    pub fn store(&mut self, stored: Stored) {
        self.push(FileOperation::Store(Box::new(stored)));
    }

    pub fn look_up(&mut self, lookup: Lookup) {
        self.push(Effect::LookUp(Box::new(lookup)));
    }

    pub fn change(&mut self, change: Change) {
        self.push(Effect::Change(Box::new(change)));
    }

    pub fn ticket(&mut self) -> Ticket {
        self.tickets += 1;
        Ticket(self.tickets)
    }

    /// Starts a job, which ends any other of its kind.
    pub fn start(&mut self, job: Job) -> Ticket {
        let ticket = self.ticket();
        self.push(Effect::Start(ticket, Box::new(job)));
        ticket
    }

    pub fn take(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }
}

#[derive(Debug, derive_more::From)]
pub enum Effect {
    Think(Box<Task>),
    StopThinking,
    /// Sets a button option, by name, on the running copies of an engine.
    Press(Box<Spec>, String),
    /// Ends the engines that play and analyse. The next search starts a fresh one.
    DismissEngines,
    Start(Ticket, Box<Job>),
    Cancel(JobKind),
    Read(Reading),
    ReadPuzzles(Reading),
    LookUp(Box<Lookup>),
    Change(Box<Change>),
    /// Stops the library's import or export.
    CancelChore,
    #[from]
    File(FileOperation),
    #[from]
    Window(Request),
}

/// Each slot has a process of its own, so that two players never share a memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Slot {
    Player(Player),
    Analyst,
    /// Our engine, for what another cannot do: an opening rule, or a query.
    Deputy,
}

#[derive(Clone, Debug)]
pub struct Task {
    pub ticket: Ticket,
    pub slot: Slot,
    pub engine: Spec,
    /// Changes with each new game.
    pub game_number: u64,
    pub turns: Turns,
    pub go: Go,
    /// Asked in place of `go`.
    pub query: Option<Query>,
    /// Whether the engine goes on thinking after its move, until it is told to stop.
    pub ponders: bool,
    /// When to call the engine silent; `None` if a clock or a count will end its search.
    pub patience: Option<Duration>,
}

/// Work that starts engines of its own, and reports as it goes.
#[derive(Debug)]
pub enum Job {
    Probe(Spec),
    /// Finds a balanced opening, from a seed.
    Opening(Spec, Rules, u64),
    Examine(Examination),
    Review(Spec, Turns),
    /// Reviews the games of the library that the filter finds, and writes the mistakes into them.
    ReviewMany {
        engine: Spec,
        filter: Box<Filter>,
        words: fn(&Review, &Mistake) -> String,
    },
    Lab(Spec, Game, Box<LabJob>),
    Experiment(Spec, Box<Trial>),
    ListMatches,
    /// Without `playing` it only reads the games that are stored.
    Match {
        settings: matches::Settings,
        playing: bool,
        /// Our engine, which plays the opening for one that does not know its rule.
        deputy: Spec,
    },
}

/// Only one job of each kind runs at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JobKind {
    Opening,
    Examine,
    Review,
    ReviewMany,
    Lab(LabWork),
    Experiment,
    Match,
}

impl Job {
    /// Probes and lists have no kind: any number may run.
    pub fn kind(&self) -> Option<JobKind> {
        match self {
            Job::Probe(_) | Job::ListMatches => None,
            Job::Opening(..) => Some(JobKind::Opening),
            Job::Examine(_) => Some(JobKind::Examine),
            Job::Review(..) => Some(JobKind::Review),
            Job::ReviewMany { .. } => Some(JobKind::ReviewMany),
            Job::Lab(_, _, job) => Some(JobKind::Lab(job.work())),
            Job::Experiment(..) => Some(JobKind::Experiment),
            Job::Match { .. } => Some(JobKind::Match),
        }
    }
}

#[derive(Debug)]
pub enum FileOperation {
    Write(Saving),
    Export(PathBuf, Vec<u8>),
    Store(Box<Stored>),
}

#[derive(Debug)]
pub struct Saving {
    pub path: PathBuf,
    pub format: Format,
    /// For a RenLib file, which cannot name its own: that which the open file was read in.
    pub encoding: Option<Encoding>,
    pub games: Arc<Games>,
    /// The game for a format that holds only one.
    pub index: usize,
    pub revision: u64,
    /// What the file must still hold, unless the user has agreed to replace whatever is there.
    pub expected: Option<Fingerprint>,
    /// A new file names every rule. One that is written back names no more than it did.
    pub names_assumed_rules: bool,
}

/// What the program keeps for itself, each in a file of its own.
#[derive(Debug)]
pub enum Stored {
    Settings(Box<Settings>),
    Progress(Box<Logbook>),
    Session(Session),
    Bookmark(Bookmark),
}

/// What only the window can do.
#[derive(Debug, PartialEq)]
pub enum Request {
    Notify(Notice),
    Ask(Question),
    AskForName,
    /// A file that made no sense in the encoding that was tried, and why.
    AskForEncoding(PathBuf, String),
    /// A name to suggest, and the file's content.
    Export(&'static str, Vec<u8>),
    Copy(String),
    Quit,
}

#[derive(Debug, PartialEq)]
pub enum Question {
    /// Whether to save the open game before another takes its place.
    SaveFirst,
    DiscardDraft,
    Replace(PathBuf, Objection),
}

#[derive(Debug, PartialEq)]
pub enum Notice {
    Copied,
    Saved(PathBuf),
    SavedMainLine(PathBuf),
    Foul(Point, Foul),
    TwoWinners,
    CannotTransform(TransformError),
    RuleDoesNotFit(Rules, RuleChangeError),
    /// The reader's warnings.
    PartlyRead(Vec<String>),
    GuessedEncoding(String),
    /// A window that is now closed has left unsaved work.
    OtherWindow,
    /// An unfinished game has made way for another, and is in the library.
    Filed,
    /// The library could not be written, and why.
    NotFiled(String),
    /// An edit took moves out of a finished game, and is not stored.
    KeptAsPlayed,
    StudyUpdated,
    LibraryBusy,
    LibraryFinished,
    CannotOpen(String),
    /// The name of a file that holds no position to solve.
    NoPuzzles(String),
    CannotPaste(String),
    CannotWrite(String),
    /// Where the unreadable file is now.
    SetAside(PathBuf),
    FromNewerRelease(PathBuf),
}
