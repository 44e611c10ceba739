//! Opening, saving, copying and pasting, and asking before unsaved work is thrown away.

use std::path::PathBuf;
use std::sync::Arc;

use lianzhu_records::{Collection, Format};
use lianzhu_rules::{Game, GameTree, NodeId, Outcome, Side};

use super::{Document, Effect, FileOperation, Forfeit, GameSetup, Model, Notice, Page, Request};

#[derive(Debug)]
pub enum FileEvent {
    Open(PathBuf),
    Read(PathBuf, Result<Collection, String>),
    Save,
    /// `None` if the user gave up choosing a name.
    SaveAs(Option<PathBuf>),
    /// The games as they were when the saving began, and whether all of them was written.
    Written(PathBuf, Arc<Vec<GameTree>>, Result<bool, String>),
    Export(PathBuf, Vec<u8>),
    Exported(PathBuf, Result<(), String>),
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

/// Something that ends the open game.
pub(super) enum Replacement {
    Game(GameSetup),
    Document(Document),
    Nothing,
}

pub(super) struct Files {
    /// If so, quitting loses nothing.
    pub keeps_game: bool,
    /// What waits for the user's choice, or for the saving that they chose.
    waiting: Option<Replacement>,
}

impl Files {
    pub fn new(keeps_game: bool) -> Files {
        Files { keeps_game, waiting: None }
    }
}

impl Model {
    /// The position that the page shows.
    pub fn shown_game(&self) -> Game {
        if self.page == Page::Play { self.game() } else { self.document.game() }
    }

    pub(super) fn on_file(&mut self, event: FileEvent) {
        match event {
            FileEvent::Open(path) => {
                self.effects.push(Effect::File(FileOperation::Read(path, None)))
            }
            FileEvent::Read(path, Ok(collection)) => {
                // Writing back anything else would change the file's format, or lose a part of it.
                let faithful = collection.format == Format::Sgf && collection.warnings.is_empty();
                self.receive(collection, faithful.then_some(path));
            }
            FileEvent::Read(_, Err(cause)) => self.notify(Notice::CannotOpen(cause)),
            FileEvent::Save => match self.document.file.clone() {
                Some(path) => self.save(path, Format::Sgf),
                None => self.request(Request::AskForName),
            },
            FileEvent::SaveAs(Some(path)) => {
                let format = Format::for_path(&path).unwrap_or(Format::Sgf);
                self.save(path, format);
            }
            FileEvent::Written(path, games, Ok(whole)) => self.saved(path, &games, whole),
            FileEvent::Written(_, _, Err(cause)) => {
                self.files.waiting = None;
                self.notify(Notice::CannotWrite(cause));
            }
            FileEvent::Export(path, bytes) => {
                self.effects.push(Effect::File(FileOperation::Export(path, bytes)));
            }
            FileEvent::Exported(path, written) => {
                self.notify(written.map_or_else(Notice::CannotWrite, |()| Notice::Saved(path)));
            }
            FileEvent::Copy => {
                let game = self.shown_game();
                let moves: Vec<_> = game.moves().iter().map(ToString::to_string).collect();
                let from_empty_board = game.start() == Game::new(game.rules()) && !moves.is_empty();
                let text = if from_empty_board { moves.join(" ") } else { game.fen() };
                self.request(Request::Copy(text));
                self.notify(Notice::Copied);
            }
            FileEvent::Paste(text) => self.paste(text.trim()),
            FileEvent::Decide(Choice::Save) => self.on_file(FileEvent::Save),
            FileEvent::Decide(Choice::Discard) => self.go_ahead(),
            FileEvent::Decide(Choice::Cancel) | FileEvent::SaveAs(None) => {
                self.files.waiting = None
            }
            FileEvent::Quit if self.files.keeps_game => self.request(Request::Quit),
            FileEvent::Quit => self.replace(Replacement::Nothing),
        }
    }

    pub(super) fn replace(&mut self, replacement: Replacement) {
        let already_asked = self.files.waiting.replace(replacement).is_some();
        if !self.document.unsaved {
            self.go_ahead();
        } else if !already_asked {
            self.request(Request::AskToSave);
        }
    }

    /// Forgets all that was known of the last game, and turns to this one.
    pub(super) fn open(&mut self, document: Document, page: Page) {
        self.new_sitting();
        self.analysis.forget();
        self.forget_review();
        self.forget_lab();
        self.setup = None;
        self.play.standing.earlier = self.score();
        self.play.standing.counts = false;
        self.play.head = NodeId::ROOT;
        self.document = document;
        self.take_over(self.document.cursor);
        self.settings.game.rules = self.document.rules();
        self.show(page);
    }

    fn go_ahead(&mut self) {
        match self.files.waiting.take() {
            Some(Replacement::Game(setup)) => self.new_game(setup),
            Some(Replacement::Document(document)) => self.open(document, Page::Analyse),
            Some(Replacement::Nothing) => self.request(Request::Quit),
            None => {}
        }
    }

    fn receive(&mut self, collection: Collection, file: Option<PathBuf>) {
        if let Some(first) = collection.warnings.first() {
            self.notify(Notice::PartlyRead(first.to_string(), collection.warnings.len()));
        }
        if !collection.games.is_empty() {
            self.replace(Replacement::Document(Document {
                file,
                ..Document::new(collection.games)
            }));
        }
    }

    /// Text that names no rules is read under those of the open game, if it fits them.
    fn paste(&mut self, text: &str) {
        let rules = self.document.rules();
        let as_is = lianzhu_records::read_text(text, None);
        let is_list =
            as_is.as_ref().map_or(true, |read| !matches!(read.format, Format::Sgf | Format::Psq));
        let ours = is_list.then(|| lianzhu_records::read_text(text, Some(rules)).ok()).flatten();
        match ours.map_or(as_is, Ok) {
            Ok(collection) => self.receive(collection, None),
            Err(error) => self.notify(Notice::CannotPaste(error.to_string())),
        }
    }

    fn save(&mut self, path: PathBuf, format: Format) {
        if self.play.standing.counts {
            self.sign_record();
        }
        let Document { games, index, .. } = &self.document;
        let write = FileOperation::Write { path, format, games: Arc::clone(games), index: *index };
        self.effects.push(Effect::File(write));
    }

    fn saved(&mut self, path: PathBuf, games: &Arc<Vec<GameTree>>, whole: bool) {
        let unchanged = Arc::ptr_eq(games, &self.document.games);
        if whole && unchanged {
            self.document.unsaved = false;
            if Format::for_path(&path).is_none_or(|format| format == Format::Sgf) {
                self.document.file = Some(path.clone());
            }
            self.go_ahead();
        }
        self.files.waiting = None;
        self.notify(if whole { Notice::Saved(path) } else { Notice::SavedMainLine(path) });
    }

    /// Writes the players and the result of a game played here into its record.
    fn sign_record(&mut self) {
        let names = Side::BOTH.map(|side| self.player_name(self.play.player_of(side)));
        let how = match self.play.standing.forfeit {
            Some(Forfeit::Resigned(_)) => "R",
            Some(Forfeit::OutOfTime(_)) => "T",
            None => "",
        };
        let outcome = self.outcome(&self.document.tree().main_game());
        let notes = self.document.tree_mut().notes_mut(NodeId::ROOT);
        ["PB", "PW"].into_iter().zip(names).for_each(|(key, name)| notes.set(key, name));
        match outcome {
            Some(Outcome::Win(Side::Black)) => notes.set("RE", format!("B+{how}")),
            Some(Outcome::Win(Side::White)) => notes.set("RE", format!("W+{how}")),
            Some(Outcome::Draw) => notes.set("RE", "0"),
            None => notes.remove("RE"),
        }
    }
}
