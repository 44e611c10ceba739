//! Answers questions to the library.

use std::mem::discriminant;
use std::sync::mpsc::Receiver;

use lianzhu_library::{Filter, Known, LibraryError, Page, RecordId, Version};
use lianzhu_rules::{Game, GameTree, NodeId};

use super::Connection;
use crate::model::{LibraryNews, Listing, Lookup, Report, Shelf};

pub(super) fn run(mut connection: Connection, questions: &Receiver<Lookup>, report: &Report) {
    while let Ok(first) = questions.recv() {
        let mut waiting = vec![first];
        for later in questions.try_iter() {
            waiting.retain(|earlier| discriminant(earlier) != discriminant(&later));
            waiting.push(later);
        }
        waiting.into_iter().for_each(|lookup| report(connection.answer(lookup).into()));
    }
}

impl Connection {
    fn answer(&mut self, lookup: Lookup) -> LibraryNews {
        let told = |error: LibraryError| error.to_string();
        match lookup {
            Lookup::Position(ticket, game, games) => LibraryNews::Position(
                ticket,
                self.position(game, games).map(Box::new).map_err(told),
            ),
            Lookup::Shelf(ticket, shelf, filter, rows) => {
                LibraryNews::Shelf(ticket, self.shelf(shelf, &filter, rows).map_err(told))
            }
            Lookup::Record(ticket, id, position) => {
                LibraryNews::Record(ticket, self.record(id, position).map_err(told))
            }
        }
    }

    fn position(
        &mut self,
        game: Game,
        games: usize,
    ) -> Result<(Known, Option<Page>), LibraryError> {
        let library = self.library()?;
        let known = library.look_up(&game)?;
        let filter = Filter { position: Some(game), ..Filter::default() };
        Ok((known, (games > 0).then(|| library.search(&filter, 0, games)).transpose()?))
    }

    fn shelf(
        &mut self,
        shelf: Shelf,
        filter: &Filter,
        rows: usize,
    ) -> Result<Listing, LibraryError> {
        let library = self.library()?;
        match shelf {
            Shelf::Games => library.search(filter, 0, rows).map(Listing::Games),
            Shelf::Openings => library.openings(filter).map(Listing::Openings),
            Shelf::Imports => library.imports().map(Listing::Imports),
        }
    }

    fn record(
        &mut self,
        id: RecordId,
        position: Option<Game>,
    ) -> Result<(GameTree, NodeId, Version), LibraryError> {
        let library = self.library()?;
        let version = library.version(id)?;
        if let Some(game) = position {
            return library.tree_at(id, &game).map(|(tree, node)| (tree, node, version));
        }
        let tree = library.tree(id)?;
        let end = tree.main_end();
        Ok((tree, end, version))
    }
}
