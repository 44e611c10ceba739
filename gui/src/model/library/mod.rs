//! The library: its window's search and long work, the explorer, and the filing of played games.

mod explorer;
mod filing;
pub mod memory;
mod orders;
mod work;

use std::path::PathBuf;

use lianzhu_library::{Filter, ImportId, ImportOptions, Kind, RecordId, Summary};
use lianzhu_rules::{Game, GameTree, NodeId};

pub use self::explorer::{Explorer, Findings};
use self::filing::Filing;
pub use self::filing::{Entry, Filed, Study};
pub use self::orders::{Change, Chore, LibraryNews, Listing, Lookup, Outcome};
pub use self::work::Work;
use super::analysis::Tab;
use super::document::Document;
use super::effects::{Effect, JobKind, Notice, Ticket};
use super::play::Play;
use super::shared::{Page, Shared};

/// The rows that a list starts with, and grows by.
const PAGE: usize = 50;

#[derive(Clone, Debug, PartialEq)]
pub enum LibraryEvent {
    Open,
    Close,
    Turn(Shelf),
    /// The filter's position is left to [`LibraryEvent::KeepToBoard`].
    Search(Box<Filter>),
    KeepToBoard(bool),
    /// Opens the library at the games that reached the position.
    ShowGamesHere,
    More,
    /// Opens a record, and at the board's position if it was found by that.
    Study {
        record: Box<Summary>,
        at_board: bool,
    },
    StudyOpening(Box<Game>),
    Delete(RecordId),
    Import(Vec<PathBuf>, ImportOptions),
    AddOpenGames,
    UndoImport(ImportId),
    Export(PathBuf),
    ExportFound(PathBuf),
    ReviewFound,
    Cancel,
    DismissOutcome,
    /// The user's note on the position at a node.
    Note(NodeId, String),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Shelf {
    #[default]
    Games,
    Openings,
    Imports,
}

#[derive(Default)]
pub struct Library {
    pub is_open: bool,
    pub shelf: Shelf,
    pub filter: Filter,
    pub keeps_to_board: bool,
    pub listing: Option<Result<Listing, String>>,
    /// One at a time, with its progress from 0 to 1.
    pub work: Option<(Work, f64)>,
    pub outcome: Option<Outcome>,
    /// Whether the last import had a RenLib file, and no rule for it.
    pub assumed_renju: bool,
    pub explorer: Explorer,
    further_pages: usize,
    /// Grows whenever the library has changed.
    pub(super) revision: u64,
    asked: Option<(Ticket, (Shelf, Filter, usize, u64))>,
    fetching: Option<(Ticket, Summary)>,
    /// The revision of the document that is being added.
    adding: Option<u64>,
    /// The import that holds the document, and the revision that it holds.
    added: Option<(ImportId, u64)>,
    filing: Filing,
    has_failed: bool,
}

impl Library {
    pub fn rows_wanted(&self) -> usize {
        PAGE * (1 + self.further_pages)
    }

    pub(super) fn update(&mut self, event: LibraryEvent, tab: &mut Tab, shared: &mut Shared) {
        match event {
            LibraryEvent::Open => self.is_open = true,
            LibraryEvent::Close => self.is_open = false,
            LibraryEvent::Turn(shelf) => self.turn_to(shelf),
            LibraryEvent::Search(filter) => {
                self.filter = *filter;
                self.further_pages = 0;
            }
            LibraryEvent::KeepToBoard(keeps) => self.keeps_to_board = keeps,
            LibraryEvent::ShowGamesHere => {
                self.is_open = true;
                self.keeps_to_board = true;
                self.turn_to(Shelf::Games);
            }
            LibraryEvent::More => self.further_pages += 1,
            LibraryEvent::Study { record, at_board } => {
                self.fetch(&record, at_board, shared);
                *tab = if record.kind == Kind::Position { Tab::Library } else { *tab };
            }
            LibraryEvent::StudyOpening(game) => {
                shared.propose(Document::of(GameTree::from_game(&game)));
                self.is_open = false;
                *tab = Tab::Library;
            }
            LibraryEvent::Delete(id) => {
                shared.document.filed.take_if(|filed| filed.entry.id == Some(id));
                shared.document.study.take_if(|study| study.entry.id == Some(id));
                shared.outbox.change(Change::Delete(id));
            }
            LibraryEvent::AddOpenGames if shared.document.study.is_some() => {
                filing::update_study(shared);
            }
            LibraryEvent::Cancel => {
                shared.outbox.push(Effect::CancelChore);
                shared.outbox.push(Effect::Cancel(JobKind::ReviewMany));
            }
            LibraryEvent::DismissOutcome => self.outcome = None,
            LibraryEvent::Note(node, text) if node == shared.document.cursor => {
                self.explorer.write_note(text, shared);
            }
            LibraryEvent::Note(..) => {}
            long => self.begin(long, shared),
        }
    }

    pub(super) fn hear(&mut self, news: LibraryNews, play: &mut Play, shared: &mut Shared) {
        match news {
            LibraryNews::Position(ticket, found) => self.explorer.learn(ticket, found),
            LibraryNews::Shelf(ticket, listing) => {
                if self.asked.as_ref().is_some_and(|(asked, _)| *asked == ticket) {
                    self.listing = Some(listing);
                }
            }
            LibraryNews::Record(ticket, found) => {
                let Some((_, record)) = self.fetching.take_if(|(asked, _)| *asked == ticket) else {
                    return;
                };
                let open = shared.document.filed.filter(|it| it.is_kept).map(|it| it.entry);
                match found {
                    Ok((.., version))
                        if open.is_some_and(|it| {
                            (it.id, it.version) == (Some(record.id), Some(version))
                        }) =>
                    {
                        shared.page = Page::Analyse;
                    }
                    Ok((tree, cursor, version)) => {
                        let entry =
                            Entry { version: Some(version), ..shared.new_entry(Some(record.id)) };
                        shared.propose(Document { cursor, ..filing::opened(record, tree, entry) });
                    }
                    Err(cause) => shared.outbox.notify(Notice::CannotOpen(cause)),
                }
            }
            LibraryNews::Saved(entry, saved) => {
                self.changed(saved.map(|id| filing::saved(entry.key, id, play)), shared);
            }
            LibraryNews::Revised(entry, revised) => {
                filing::revised(entry.key, revised.as_ref().ok(), shared);
                self.changed(revised.map(drop), shared);
            }
            LibraryNews::Changed(result) => self.changed(result, shared),
            LibraryNews::Progress(done) => self.work = self.work.map(|(work, _)| (work, done)),
            LibraryNews::Finished(outcome) => self.finish(outcome, shared),
        }
    }

    pub(super) fn settle(&mut self, tab: Tab, play: &Play, shared: &mut Shared) {
        self.filing.settle(play, shared);
        self.explorer.settle(tab == Tab::Library, self.revision, shared);
        if !self.is_open {
            return;
        }
        let question = (self.shelf, self.whole_filter(shared), self.rows_wanted(), self.revision);
        if self.asked.as_ref().is_none_or(|(_, asked)| *asked != question) {
            let ticket = shared.outbox.ticket();
            let (shelf, filter, rows, _) = question.clone();
            shared.outbox.look_up(Lookup::Shelf(ticket, shelf, filter, rows));
            self.asked = Some((ticket, question));
        }
    }

    fn whole_filter(&self, shared: &Shared) -> Filter {
        Filter { position: self.keeps_to_board.then(|| shared.shown_game()), ..self.filter.clone() }
    }

    fn turn_to(&mut self, shelf: Shelf) {
        self.listing.take_if(|_| shelf != self.shelf);
        self.shelf = shelf;
        self.further_pages = 0;
    }

    fn fetch(&mut self, record: &Summary, at_board: bool, shared: &mut Shared) {
        self.is_open = false;
        let ticket = shared.outbox.ticket();
        let position = at_board.then(|| shared.shown_game());
        shared.outbox.look_up(Lookup::Record(ticket, record.id, position));
        self.fetching = Some((ticket, record.clone()));
    }

    /// A library that cannot be written says so once, and not at every move.
    fn changed(&mut self, result: Result<(), String>, shared: &mut Shared) {
        let had_failed = std::mem::replace(&mut self.has_failed, result.is_err());
        match result {
            Ok(()) => self.revision += 1,
            Err(cause) if !had_failed => shared.outbox.notify(Notice::NotFiled(cause)),
            Err(_) => {}
        }
    }
}
