//! Keeps the settings, the progress and the current game on disk, so that they come back after a crash.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use etcetera::BaseStrategy;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::to_value;

use super::merge::merge;
use super::places::Place;
use crate::model::{Bookmark, Logbook, Notice, Restored, Session, Settings, Stored};

/// The format of all four files.
const VERSION: u64 = 1;

#[derive(Deserialize)]
struct Header {
    version: u64,
}

#[derive(Serialize)]
struct Versioned<T> {
    version: u64,
    #[serde(flatten)]
    content: T,
}

/// Where things are kept. A file that must not be written has no path.
#[derive(Clone, Debug)]
pub struct Storage {
    settings: Common<Settings>,
    progress: Common<Logbook>,
    session: Option<PathBuf>,
    bookmark: Option<PathBuf>,
    pub matches: PathBuf,
    pub library: PathBuf,
    place: Arc<Place>,
    has_failed: bool,
}

/// A file that every window writes to.
#[derive(Clone, Debug)]
struct Common<T> {
    path: Option<PathBuf>,
    /// This window's content when it read the file or last stored it.
    known: T,
}

impl<T: Clone + Default + Serialize + DeserializeOwned> Common<T> {
    fn at(path: PathBuf) -> Common<T> {
        Common { path: Some(path), known: T::default() }
    }

    fn restore(&mut self, notices: &mut Vec<Notice>) -> T {
        self.known = load(&mut self.path, notices).unwrap_or_default();
        self.known.clone()
    }

    /// Stores what this window has changed, among whatever other windows have.
    fn store(&mut self, content: &T) -> io::Result<()> {
        let folder = self.path.as_ref().and_then(|path| File::open(path.parent()?).ok());
        let _turn = folder.filter(|folder| folder.lock().is_ok());
        let stored: Option<T> = load(&mut self.path, &mut Vec::new());
        let mut merged = to_value(stored.as_ref().unwrap_or(content))?;
        merge(&mut merged, &to_value(&self.known)?, &to_value(content)?);
        write(&self.path, merged)?;
        self.known = content.clone();
        Ok(())
    }
}

impl Storage {
    pub fn of_user() -> Result<Storage, etcetera::HomeDirError> {
        let folders = etcetera::choose_base_strategy()?;
        let state = folders.state_dir().unwrap_or_else(|| folders.data_dir());
        let [config, state, data] =
            [folders.config_dir(), state, folders.data_dir()].map(|it| it.join("lianzhu"));
        Ok(Storage::new(&config, &state, &data))
    }

    pub(super) fn new(config: &Path, state: &Path, data: &Path) -> Storage {
        let place = Place::claim(state);
        Storage {
            settings: Common::at(config.join("settings.json")),
            progress: Common::at(data.join("progress.json")),
            session: Some(place.session()),
            bookmark: Some(place.bookmark()),
            matches: data.join("matches"),
            library: data.join(lianzhu_library::Library::FILE_NAME),
            place: Arc::new(place),
            has_failed: false,
        }
    }

    pub fn restore(&mut self) -> Restored {
        let mut notices = Vec::new();
        let settings = self.settings.restore(&mut notices);
        let logbook = self.progress.restore(&mut notices);
        let mut session: Option<Session> = load(&mut self.session, &mut notices);
        self.bookmark.take_if(|_| self.session.is_none());
        let later: Option<Bookmark> = load(&mut self.bookmark, &mut notices);
        if let Some((session, later)) = session.as_mut().zip(later)
            && later.revision == session.bookmark.revision
        {
            session.bookmark = later;
        }
        let marked = |it: Place| load::<Bookmark>(&mut Some(it.bookmark()), &mut Vec::new());
        if self.place.free_others().filter_map(marked).any(|bookmark| bookmark.holds_work()) {
            notices.push(Notice::OtherWindow);
        }
        Restored { settings, logbook, session, keeps_game: self.bookmark.is_some(), notices }
    }

    /// Returns the cause of the first failure, and of no later one.
    pub fn store(&mut self, stored: &Stored) -> Option<String> {
        let (path, written) = match stored {
            Stored::Settings(settings) => {
                (self.settings.path.clone()?, self.settings.store(settings))
            }
            Stored::Progress(logbook) => {
                (self.progress.path.clone()?, self.progress.store(logbook))
            }
            Stored::Session(session) => (self.session.clone()?, write(&self.session, session)),
            Stored::Bookmark(bookmark) => (self.bookmark.clone()?, write(&self.bookmark, bookmark)),
        };
        let error = written.err().filter(|_| !self.has_failed)?;
        self.has_failed = true;
        Some(format!("{}: {error}", path.display()))
    }
}

fn load<T: DeserializeOwned>(place: &mut Option<PathBuf>, notices: &mut Vec<Notice>) -> Option<T> {
    let path = place.clone()?;
    let bytes = match fs::read(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return None,
        other => other.unwrap_or_default(),
    };
    // Some editors add a byte-order mark.
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
    let version = serde_json::from_slice(bytes).ok().map(|header: Header| header.version);
    if version > Some(VERSION) {
        *place = None;
        notices.push(Notice::FromNewerRelease(path));
        return None;
    }
    if let (Some(_), Ok(content)) = (version, serde_json::from_slice(bytes)) {
        return Some(content);
    }
    notices.push(match set_aside(&path) {
        Ok(moved_to) => Notice::SetAside(moved_to),
        Err(error) => {
            *place = None;
            Notice::CannotWrite(format!("{}: {error}", path.display()))
        }
    });
    None
}

fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let mut names = (1..).map(|number| path.with_extension(format!("unreadable-{number}.json")));
    let free = names.find(|name| !name.exists()).expect("the names never run out");
    fs::rename(path, &free).map(|()| free)
}

fn write(place: &Option<PathBuf>, content: impl Serialize) -> io::Result<()> {
    let Some(path) = place else { return Ok(()) };
    let text = serde_json::to_string_pretty(&Versioned { version: VERSION, content })?;
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    lianzhu_records::write_atomically(path, text.as_bytes())
}
