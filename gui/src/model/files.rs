//! Opening, saving, copying and pasting, and asking before work is thrown away or a file replaced.

use std::path::PathBuf;
use std::sync::Arc;

use lianzhu_records::{Collection, Encoding, Format};
use lianzhu_rules::Game;

use super::document::Document;
use super::effects::{Effect, FileOperation, Notice, Question, Request, Saving};
use super::reading::{self, Reading, RuleHint};
use super::shared::{Replacement, Shared};
use super::source::{Fingerprint, Objection, Source};

#[derive(Debug)]
pub enum FileEvent {
    /// With the user's choice of encoding, if they made one.
    Open(PathBuf, Option<Encoding>),
    Read(Reading, Result<(Collection, Fingerprint), NotRead>),
    Save,
    /// `None` if the user gave up choosing a name.
    SaveAs(Option<PathBuf>),
    /// With the document's revision when the saving began.
    Written(PathBuf, u64, Result<Written, NotWritten>),
    Export(PathBuf, Vec<u8>),
    Exported(PathBuf, Result<(), String>),
    /// The open games have been written, or that has failed.
    SessionStored,
    /// The settings or the open game could not be stored.
    StorageFailed(String),
    Copy,
    Paste(String),
    Decide(Choice),
    Quit,
}

#[derive(Debug)]
pub struct NotRead {
    pub cause: String,
    /// Whether the encoding was a guess, so that another might do.
    pub by_guess: bool,
}

#[derive(Debug)]
pub struct Written {
    /// Whether the format held everything.
    pub whole: bool,
    pub fingerprint: Fingerprint,
}

#[derive(Debug, PartialEq)]
pub enum NotWritten {
    Refused(Objection),
    Failed(String),
}

/// An answer to a [`Question`].
#[derive(Clone, Debug, PartialEq)]
pub enum Choice {
    Cancel,
    Discard,
    DiscardDraft,
    Save,
    SaveAs,
    /// Saves in spite of this.
    Replace(Objection),
}

#[derive(Default)]
pub(super) struct Files {
    /// If so, quitting loses nothing.
    keeps_game: bool,
    /// What waits for the user's choice, or for the saving that they chose.
    waiting: Option<Replacement>,
    agreed: Option<Replacement>,
    /// The last revision of the document before this one, whose saving may yet be reported.
    pub replaced_revision: u64,
}

impl Files {
    pub fn new(keeps_game: bool) -> Files {
        Files { keeps_game, ..Files::default() }
    }

    pub fn update(&mut self, event: FileEvent, shared: &mut Shared) {
        let outbox = &mut shared.outbox;
        match event {
            FileEvent::Open(path, encoding) => {
                let rule = RuleHint::for_file(&path, shared.document.rules());
                outbox.push(Effect::Read(Reading { encoding, ..Reading::new(path, rule) }));
            }
            FileEvent::Read(reading, Ok((collection, fingerprint))) => {
                shared.propose(reading.document(collection, fingerprint));
            }
            FileEvent::Read(reading, Err(NotRead { cause, by_guess: true })) => {
                outbox.push(Request::AskForEncoding(reading.path, cause));
            }
            FileEvent::Read(_, Err(NotRead { cause, .. })) => {
                outbox.notify(Notice::CannotOpen(cause))
            }
            FileEvent::Save => save(None, shared),
            FileEvent::SaveAs(Some(path)) => {
                let format = Format::for_path(&path).unwrap_or(Format::Sgf);
                write(path, format, None, shared);
            }
            FileEvent::SaveAs(None) => self.waiting = None,
            FileEvent::Written(path, revision, Ok(written)) => {
                self.saved(path, revision, written, shared);
            }
            FileEvent::Written(path, _, Err(NotWritten::Refused(objection))) => {
                outbox.push(Request::Ask(Question::Replace(path, objection)));
            }
            FileEvent::Written(_, _, Err(NotWritten::Failed(cause))) => {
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
            FileEvent::SessionStored => {}
            FileEvent::Copy => copy(shared),
            FileEvent::Paste(text) => paste(text.trim(), shared),
            FileEvent::Decide(choice) => self.decide(choice, shared),
            FileEvent::Quit if self.keeps_game => outbox.push(Request::Quit),
            FileEvent::Quit => shared.proposed = Some(Replacement::Nothing),
        }
    }

    /// What may take the open game's place now. If that would lose work, the user is asked first.
    pub fn agreed_replacement(&mut self, shared: &mut Shared) -> Option<Replacement> {
        let Some(proposed) = shared.proposed.take() else { return self.agreed.take() };
        let loses_draft =
            shared.document.has_drafted() && !matches!(proposed, Replacement::Draft(_));
        let already_asked = self.waiting.replace(proposed).is_some();
        let question = match shared.document.is_unsaved() {
            _ if loses_draft => Question::DiscardDraft,
            true => Question::SaveFirst,
            false => return self.waiting.take(),
        };
        if !already_asked {
            shared.outbox.push(Request::Ask(question));
        }
        None
    }

    fn decide(&mut self, choice: Choice, shared: &mut Shared) {
        match choice {
            Choice::Cancel => self.waiting = None,
            Choice::Discard => self.agreed = self.waiting.take(),
            Choice::DiscardDraft => {
                shared.document.draft = None;
                shared.proposed = self.waiting.take();
            }
            Choice::Save => save(None, shared),
            Choice::SaveAs => shared.outbox.push(Request::AskForName),
            Choice::Replace(objection) => save(Some(objection), shared),
        }
    }

    fn saved(&mut self, path: PathBuf, revision: u64, written: Written, shared: &mut Shared) {
        let Written { whole, fingerprint } = written;
        let document = &mut shared.document;
        let complete = whole && revision == document.revision;
        let own = document.source.as_ref().filter(|source| source.path == path);
        if revision > self.replaced_revision && (whole || own.is_some()) {
            let own_sgf = own.filter(|source| source.is_sgf);
            let is_named_sgf = Format::for_path(&path).is_none_or(|format| format == Format::Sgf);
            document.source = Some(Source {
                path: path.clone(),
                is_sgf: own_sgf.is_some() || is_named_sgf,
                fingerprint,
                names_assumed_rules: own_sgf.is_none_or(|source| source.names_assumed_rules),
                ..Source::default()
            });
        }
        if complete {
            document.mark_saved();
        }
        self.agreed = self.waiting.take().filter(|_| complete);
        shared.outbox.notify(if whole { Notice::Saved(path) } else { Notice::SavedMainLine(path) });
    }
}

/// Saves to the document's own file, if it has one that can hold it.
fn save(overruled: Option<Objection>, shared: &mut Shared) {
    match shared.document.source.as_ref().filter(|source| source.is_sgf) {
        Some(source) => write(source.path.clone(), Format::Sgf, overruled, shared),
        None => shared.outbox.push(Request::AskForName),
    }
}

/// The file chooser has already asked about replacing any file but the document's own SGF.
fn write(path: PathBuf, format: Format, overruled: Option<Objection>, shared: &mut Shared) {
    let own = shared.document.source.clone().filter(|it| it.is_sgf && it.path == path);
    if let Some(objection) = own.as_ref().and_then(|it| it.objection(overruled.as_ref())) {
        return shared.outbox.push(Request::Ask(Question::Replace(path, objection)));
    }
    let Document { index, revision, .. } = shared.document;
    let games = Arc::clone(&shared.document.games);
    let format = if own.is_some() { Format::Sgf } else { format };
    let names_assumed_rules = own.as_ref().is_none_or(|it| it.names_assumed_rules);
    let expected = own.filter(|_| overruled != Some(Objection::Changed)).map(|it| it.fingerprint);
    let encoding = shared.document.source.as_ref().and_then(|it| it.guessed.as_ref()?.parse().ok());
    let saving =
        Saving { path, format, encoding, games, index, revision, expected, names_assumed_rules };
    shared.outbox.push(FileOperation::Write(saving));
}

fn copy(shared: &mut Shared) {
    let game = shared.shown_game();
    let moves: Vec<_> = game.moves().iter().map(ToString::to_string).collect();
    let from_empty_board = game.start() == Game::new(game.rules()) && !moves.is_empty();
    shared.outbox.push(Request::Copy(if from_empty_board { moves.join(" ") } else { game.fen() }));
    shared.outbox.notify(Notice::Copied);
}

fn paste(text: &str, shared: &mut Shared) {
    match reading::pasted(text, shared.document.rules()) {
        Ok(collection) => {
            if !collection.warnings.is_empty() {
                shared.outbox.notify(Notice::PartlyRead(reading::warnings(&collection)));
            }
            shared.propose(reading::document(collection, RuleHint::Unknown));
        }
        Err(error) => shared.outbox.notify(Notice::CannotPaste(error.to_string())),
    }
}
