//! What comes into the model, and what goes out.

use std::path::PathBuf;
use std::sync::Arc;

use lianzhu_arena::analysis::Comparison;
use lianzhu_arena::matches;
use lianzhu_client::Spec;
use lianzhu_records::Format;
use lianzhu_rules::{Foul, Game, GameTree, Point, Rules};

use super::{AnalysisEvent, Appearance, ContestEvent, EngineEvent, FileEvent, LabEvent, PlayEvent};
use super::{ReviewEvent, Session, Settings, SetupEvent, Task, WindowSize};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Play,
    Analyse,
    Lab,
    Match,
}

impl Page {
    pub const ALL: [Page; 4] = [Page::Play, Page::Analyse, Page::Lab, Page::Match];

    pub fn name(self) -> &'static str {
        ["play", "analyse", "lab", "match"][self as usize]
    }
}

/// Ties an answer to its question. None is ever used twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ticket(pub(super) u64);

#[derive(Debug)]
pub enum Event {
    Show(Page),
    Play(PlayEvent),
    Analysis(AnalysisEvent),
    Setup(SetupEvent),
    Review(ReviewEvent),
    Lab(LabEvent),
    Contest(ContestEvent),
    Engine(EngineEvent),
    File(FileEvent),
    Appearance(Appearance),
    Resized(WindowSize),
    StorageFailed(String),
    /// The time that [`super::Model::alarm`] named has come.
    Tick,
}

macro_rules! events_from {
    ($($variant:ident($part:ty)),+) => {
        $(impl From<$part> for Event {
            fn from(event: $part) -> Event {
                Event::$variant(event)
            }
        })+
    };
}

events_from!(
    Play(PlayEvent),
    Analysis(AnalysisEvent),
    Setup(SetupEvent),
    Review(ReviewEvent),
    Lab(LabEvent),
    Contest(ContestEvent),
    Engine(EngineEvent),
    File(FileEvent)
);

#[derive(Debug)]
pub enum Effect {
    Think(Box<Task>),
    StopThinking,
    /// Sets a button option, by name, on the running copies of an engine.
    Press(Box<Spec>, String),
    /// Ends the engines that play and analyse. The next search starts a fresh one.
    DismissEngines,
    Start(Ticket, Box<Job>),
    Cancel(JobKind),
    File(FileOperation),
    StoreSettings(Box<Settings>),
    StoreSession(Box<Session>),
    Window(Request),
}

/// Work that starts engines of its own, and reports as it goes.
#[derive(Debug)]
pub enum Job {
    Probe(Spec),
    Opening {
        engine: Spec,
        rules: Rules,
        seed: u64,
    },
    Review {
        engine: Spec,
        game: Game,
    },
    /// Marks the points, then compares the algorithms.
    Compare {
        engine: Spec,
        game: Game,
        comparison: Box<Comparison>,
    },
    /// A comparison of one, whose search records its tree.
    Trace {
        game: Game,
        comparison: Comparison,
    },
    /// Without `playing` it only reads the games that are stored.
    Match {
        settings: matches::Settings,
        playing: bool,
    },
}

/// Only one job of each kind runs at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JobKind {
    Opening,
    Review,
    Compare,
    Trace,
    Match,
}

impl Job {
    /// Probes have no kind: any number may run.
    pub fn kind(&self) -> Option<JobKind> {
        match self {
            Job::Probe(_) => None,
            Job::Opening { .. } => Some(JobKind::Opening),
            Job::Review { .. } => Some(JobKind::Review),
            Job::Compare { .. } => Some(JobKind::Compare),
            Job::Trace { .. } => Some(JobKind::Trace),
            Job::Match { .. } => Some(JobKind::Match),
        }
    }
}

#[derive(Debug)]
pub enum FileOperation {
    /// With the rules for a record that names none.
    Read(PathBuf, Option<Rules>),
    /// A format that holds only one game gets the one at `index`.
    Write {
        path: PathBuf,
        format: Format,
        games: Arc<Vec<GameTree>>,
        index: usize,
    },
    Export(PathBuf, Vec<u8>),
}

/// What only the window can do.
#[derive(Debug, PartialEq)]
pub enum Request {
    Notify(Notice),
    AskToSave,
    AskForName,
    /// A name to suggest, and the file's content.
    Export(&'static str, Vec<u8>),
    Copy(String),
    Quit,
}

#[derive(Debug, PartialEq)]
pub enum Notice {
    Copied,
    Saved(PathBuf),
    SavedMainLine(PathBuf),
    Foul(Point, Foul),
    TwoWinners,
    /// The first warning, and how many there were.
    PartlyRead(String, usize),
    CannotOpen(String),
    CannotPaste(String),
    CannotWrite(String),
    /// Where the unreadable file is now.
    SetAside(PathBuf),
    FromNewerRelease(PathBuf),
}
