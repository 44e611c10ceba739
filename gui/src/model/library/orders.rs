//! What the model asks of the library, and what it hears back. Failures come in words.

use std::path::PathBuf;
use std::sync::Arc;

use lianzhu_library::{Filter, Import, ImportId, ImportOptions, Imported, Known, OpeningResults};
use lianzhu_library::{Page, RecordId, Revised, Version};
use lianzhu_rules::{Analysis, Game, GameTree, NodeId, Notes};

use super::Shelf;
use super::filing::Entry;
use crate::model::effects::Ticket;
use crate::model::history::Games;

/// A later question of the same kind takes the place of one that is still waiting.
#[derive(Debug)]
pub enum Lookup {
    /// With so many of the games that reached it.
    Position(Ticket, Game, usize),
    Shelf(Ticket, Shelf, Filter, usize),
    /// A record, turned to this position if one is given.
    Record(Ticket, RecordId, Option<Game>),
}

/// Changes are made in the order asked.
#[derive(Debug)]
pub enum Change {
    /// A line of practice, in place of what it was.
    Save(Entry, GameTree),
    /// The open record.
    Revise(Entry, GameTree),
    Annotate(Game, Notes),
    Remember(Game, Analysis),
    Delete(RecordId),
    Begin(Chore),
}

/// Work that may take long.
#[derive(Debug)]
pub enum Chore {
    Import(Vec<PathBuf>, ImportOptions),
    /// The open games, under a name.
    Add(String, Arc<Games>),
    UndoImport(ImportId),
    /// Everything, into a new folder.
    Export(PathBuf),
    ExportFound(Box<Filter>, PathBuf),
}

#[derive(Debug)]
pub enum LibraryNews {
    Position(Ticket, Result<Box<(Known, Option<Page>)>, String>),
    Shelf(Ticket, Result<Listing, String>),
    Record(Ticket, Result<(GameTree, NodeId, Version), String>),
    Revised(Entry, Result<Revised, String>),
    Saved(Entry, Result<RecordId, String>),
    Changed(Result<(), String>),
    /// From 0 to 1.
    Progress(f64),
    Finished(Outcome),
}

#[derive(Debug)]
pub enum Listing {
    Games(Page),
    Openings(Vec<OpeningResults>),
    Imports(Vec<Import>),
}

/// How a long piece of work ended.
#[derive(Debug)]
pub enum Outcome {
    Imported(Imported),
    ImportUndone,
    Exported(PathBuf),
    /// So many games have been reviewed.
    Reviewed(usize),
    Cancelled,
    Failed(String),
}
