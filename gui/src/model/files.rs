//! Opening, saving, copying and pasting, and asking before unsaved work is thrown away.

use std::path::PathBuf;
use std::sync::Arc;

use lianzhu_records::{Collection, Format};
use lianzhu_rules::Game;

use super::document::Document;
use super::effects::{Effect, FileOperation, Notice, Request};
use super::play::Play;
use super::shared::{Replacement, Shared};

#[derive(Debug)]
pub enum FileEvent {
    Open(PathBuf),
    Read(PathBuf, Result<Collection, String>),
    Save,
    /// `None` if the user gave up choosing a name.
    SaveAs(Option<PathBuf>),
    /// The document's revision when the saving began, and whether all of it was written.
    Written(PathBuf, u64, Result<bool, String>),
    Export(PathBuf, Vec<u8>),
    Exported(PathBuf, Result<(), String>),
    /// The settings or the open game could not be stored.
    StorageFailed(String),
    Copy,
    Paste(String),
    Decide(Choice),
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Choice {
    Cancel,
    Discard,
    Save,
}

#[derive(Default)]
pub(super) struct Files {
    /// If so, quitting loses nothing.
    keeps_game: bool,
    /// What waits for the user's choice, or for the saving that they chose.
    waiting: Option<Replacement>,
    agreed: Option<Replacement>,
}

impl Files {
    pub fn new(keeps_game: bool) -> Files {
        Files { keeps_game, ..Files::default() }
    }

    pub fn update(&mut self, event: FileEvent, play: &Play, shared: &mut Shared) {
        let outbox = &mut shared.outbox;
        match event {
            FileEvent::Open(path) => outbox.push(Effect::Read(path, None)),
            FileEvent::Read(path, Ok(collection)) => {
                // Writing back anything else would change the file's format, or lose a part of it.
                let faithful = collection.format == Format::Sgf && collection.warnings.is_empty();
                receive(collection, faithful.then_some(path), shared);
            }
            FileEvent::Read(_, Err(cause)) => outbox.notify(Notice::CannotOpen(cause)),
            FileEvent::Save | FileEvent::Decide(Choice::Save) => match &shared.document.file {
                Some(path) => save(path.clone(), Format::Sgf, play, shared),
                None => outbox.push(Request::AskForName),
            },
            FileEvent::SaveAs(Some(path)) => {
                let format = Format::for_path(&path).unwrap_or(Format::Sgf);
                save(path, format, play, shared);
            }
            FileEvent::Written(path, revision, Ok(whole)) => {
                let complete = whole && revision == shared.document.revision;
                self.agreed = self.waiting.take().filter(|_| complete);
                shared.document.unsaved &= !complete;
                if complete && Format::for_path(&path).is_none_or(|format| format == Format::Sgf) {
                    shared.document.file = Some(path.clone());
                }
                outbox.notify(if whole {
                    Notice::Saved(path)
                } else {
                    Notice::SavedMainLine(path)
                });
            }
            FileEvent::Written(_, _, Err(cause)) => {
                self.waiting = None;
                outbox.notify(Notice::CannotWrite(cause));
            }
            FileEvent::Export(path, bytes) => outbox.push(FileOperation::Export(path, bytes)),
            FileEvent::Exported(path, written) => {
                outbox.notify(written.map_or_else(Notice::CannotWrite, |()| Notice::Saved(path)));
            }
            FileEvent::StorageFailed(cause) => {
                self.keeps_game = false;
                outbox.notify(Notice::CannotWrite(cause));
            }
            FileEvent::Copy => copy(shared),
            FileEvent::Paste(text) => paste(text.trim(), shared),
            FileEvent::Decide(Choice::Discard) => self.agreed = self.waiting.take(),
            FileEvent::Decide(Choice::Cancel) | FileEvent::SaveAs(None) => self.waiting = None,
            FileEvent::Quit if self.keeps_game => outbox.push(Request::Quit),
            FileEvent::Quit => shared.proposed = Some(Replacement::Nothing),
        }
    }

    /// What may take the open game's place now. If that would lose work, the user is asked first.
    pub fn agreed_replacement(&mut self, shared: &mut Shared) -> Option<Replacement> {
        let Some(proposed) = shared.proposed.take() else { return self.agreed.take() };
        let already_asked = self.waiting.replace(proposed).is_some();
        if shared.document.unsaved && !already_asked {
            shared.outbox.push(Request::AskToSave);
        }
        self.waiting.take_if(|_| !shared.document.unsaved)
    }
}

fn receive(collection: Collection, file: Option<PathBuf>, shared: &mut Shared) {
    if let Some(first) = collection.warnings.first() {
        shared.outbox.notify(Notice::PartlyRead(first.to_string(), collection.warnings.len()));
    }
    shared.propose(Document { file, ..Document::new(collection.games) });
}

fn save(path: PathBuf, format: Format, play: &Play, shared: &mut Shared) {
    play.sign(shared);
    let Document { index, revision, .. } = shared.document;
    let games = Arc::clone(&shared.document.games);
    shared.outbox.push(FileOperation::Write { path, format, games, index, revision });
}

fn copy(shared: &mut Shared) {
    let game = shared.shown_game();
    let moves: Vec<_> = game.moves().iter().map(ToString::to_string).collect();
    let from_empty_board = game.start() == Game::new(game.rules()) && !moves.is_empty();
    shared.outbox.push(Request::Copy(if from_empty_board { moves.join(" ") } else { game.fen() }));
    shared.outbox.notify(Notice::Copied);
}

/// Text that names no rules is read under those of the open game, if it fits them.
fn paste(text: &str, shared: &mut Shared) {
    let rules = shared.document.rules();
    let as_is = lianzhu_records::read_text(text, None);
    let is_list =
        as_is.as_ref().map_or(true, |read| !matches!(read.format, Format::Sgf | Format::Psq));
    let ours = is_list.then(|| lianzhu_records::read_text(text, Some(rules)).ok()).flatten();
    match ours.map_or(as_is, Ok) {
        Ok(collection) => receive(collection, None, shared),
        Err(error) => shared.outbox.notify(Notice::CannotPaste(error.to_string())),
    }
}
