//! Keeps the settings and the current game on disk, so that they come back after a crash.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::{fs, io};

use etcetera::BaseStrategy;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::model::{Bookmark, Notice, Restored, Session, Stored};

/// The format of all three files.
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
#[derive(Clone, Debug, Default)]
pub struct Storage {
    settings: Option<PathBuf>,
    session: Option<PathBuf>,
    bookmark: Option<PathBuf>,
    pub matches: PathBuf,
    has_failed: bool,
}

impl Storage {
    pub fn of_user() -> Result<Storage, etcetera::HomeDirError> {
        let folders = etcetera::choose_base_strategy()?;
        let state = folders.state_dir().unwrap_or_else(|| folders.data_dir());
        Ok(Storage {
            settings: Some(folders.config_dir().join("lianzhu/settings.json")),
            session: Some(state.join("lianzhu/game.json")),
            bookmark: Some(state.join("lianzhu/cursor.json")),
            matches: folders.data_dir().join("lianzhu/matches"),
            has_failed: false,
        })
    }

    pub fn restore(&mut self) -> Restored {
        let mut notices = Vec::new();
        let settings = load(&mut self.settings, &mut notices).unwrap_or_default();
        let mut session: Option<Session> = load(&mut self.session, &mut notices);
        self.bookmark.take_if(|_| self.session.is_none());
        let later: Option<Bookmark> = load(&mut self.bookmark, &mut notices);
        if let Some((session, later)) = session.as_mut().zip(later)
            && later.revision == session.bookmark.revision
        {
            session.bookmark = later;
        }
        Restored { settings, session, keeps_game: self.bookmark.is_some(), notices }
    }

    /// Returns the cause of the first failure, and of no later one.
    pub fn store(&mut self, stored: &Stored) -> Option<String> {
        let path = match stored {
            Stored::Settings(_) => self.settings.as_ref()?,
            Stored::Session(_) => self.session.as_ref()?,
            Stored::Bookmark(_) => self.bookmark.as_ref()?,
        };
        let error = write(path, stored).err().filter(|_| !self.has_failed)?;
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

fn write(path: &Path, content: impl Serialize) -> io::Result<()> {
    let text = serde_json::to_string_pretty(&Versioned { version: VERSION, content })?;
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    lianzhu_records::write_atomically(path, text.as_bytes())
}

#[cfg(test)]
mod tests {
    use lianzhu_rules::Rules;

    use super::*;
    use crate::model::Settings;

    fn storage_with(folder: &Path, settings: &str, session: &str) -> Storage {
        let [settings, session] =
            [("settings.json", settings), ("game.json", session)].map(|(name, text)| {
                fs::write(folder.join(name), text).unwrap();
                Some(folder.join(name))
            });
        let bookmark = Some(folder.join("cursor.json"));
        Storage { settings, session, bookmark, ..Storage::default() }
    }

    fn write_settings(mut storage: Storage, settings: Settings) {
        assert_eq!(storage.store(&Stored::Settings(Box::new(settings))), None);
    }

    const SETTINGS: &str = include_str!("../../../tests/gui/samples/settings-1.json");
    const GAME: &str = include_str!("../../../tests/gui/samples/game-1.json");

    #[test]
    fn files_of_version_1_open_and_survive_rewriting() {
        let folder = tempfile::tempdir().unwrap();
        let mut storage = storage_with(folder.path(), SETTINGS, GAME);
        let restored = storage.restore();
        assert_eq!(restored.notices, []);
        assert_eq!(restored.settings.game.rules, Rules::RENJU);
        assert_eq!(restored.settings.engines.values().next().unwrap().options["Threads"], "2");
        assert_eq!(restored.session.unwrap().document().game().moves().len(), 3);

        write_settings(storage.clone(), restored.settings.clone());
        assert_eq!(storage.restore().settings, restored.settings);
    }

    #[test]
    fn a_bookmark_counts_only_for_the_trees_that_it_was_made_for() {
        let folder = tempfile::tempdir().unwrap();
        let mut storage = storage_with(folder.path(), SETTINGS, GAME);
        let mut session = storage.restore().session.unwrap();
        session.bookmark.revision = 7;
        assert_eq!(storage.store(&Stored::Session(session.clone())), None);
        for (revision, cursor) in [(7, "h8"), (8, "h8 i9 g7")] {
            let mut later = session.bookmark.clone();
            later.revision = revision;
            later.cursor = "h8".to_owned();
            assert_eq!(storage.store(&Stored::Bookmark(later)), None);
            assert_eq!(storage.restore().session.unwrap().bookmark.cursor, cursor);
        }
    }

    #[test]
    fn settings_edited_on_windows_read_the_same() {
        let folder = tempfile::tempdir().unwrap();
        let read = |text: &str| storage_with(folder.path(), text, GAME).restore().settings;
        assert_eq!(read(&format!("\u{feff}{}", SETTINGS.replace('\n', "\r\n"))), read(SETTINGS));
    }

    #[test]
    fn an_unreadable_file_is_set_aside_each_time_and_never_overwritten() {
        let folder = tempfile::tempdir().unwrap();
        let bad_rules = r#"{"version": 1, "game": {"rules": "chess"}}"#;
        for broken in ["", "{\"version\": 1, \"ga", "[]", "{}", bad_rules] {
            let mut storage = storage_with(folder.path(), broken, GAME);
            let restored = storage.restore();
            assert_eq!(restored.settings, Settings::default());
            let [Notice::SetAside(kept)] = &restored.notices[..] else { panic!("{broken}") };
            write_settings(storage, Settings::default());
            assert_eq!(fs::read_to_string(kept).unwrap(), broken);
        }
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2 + 5);
    }

    #[test]
    fn a_game_whose_record_is_broken_is_set_aside() {
        let folder = tempfile::tempdir().unwrap();
        let restored = storage_with(folder.path(), SETTINGS, &GAME.replace("hh", "zz")).restore();
        assert!(restored.session.is_none());
        assert!(matches!(restored.notices[..], [Notice::SetAside(_)]));
    }

    #[test]
    fn files_of_a_newer_release_are_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let newer = r#"{"version": 2, "game": 7}"#;
        let mut storage = storage_with(folder.path(), newer, newer);
        let restored = storage.restore();
        assert!(matches!(restored.notices[..], [Notice::FromNewerRelease(_), _]));
        assert!(!restored.keeps_game);
        write_settings(storage, Settings::default());
        assert_eq!(fs::read_to_string(folder.path().join("settings.json")).unwrap(), newer);
    }
}
