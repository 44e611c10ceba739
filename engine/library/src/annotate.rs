//! Writing down what the user and the engine make of one position.

use lianzhu_rules::{Analysis, Game, GameTree, Notes};
use rusqlite::Connection;

use crate::index::Rank;
use crate::key::Hashes;
use crate::said::Said;
use crate::{Kind, Library, RecordId, Result, store};

impl Library {
    /// Sets the user's comment, labels and marks on a position, in place of
    /// [`Known::own`](crate::Known::own). Empty notes remove them.
    pub fn annotate(&mut self, position: &Game, notes: &Notes) -> Result<()> {
        let mut kept = Notes::default();
        kept.append_comment(&notes.comment);
        for (name, values) in notes.entries().filter(|(name, _)| Notes::is_markup(name)) {
            kept.add(name, values);
        }
        let transaction = self.write()?;
        let own = said(&transaction, position)?.record(Rank::Own);
        if !kept.is_empty() {
            put(&transaction, own, Kind::Position, position, &kept)?;
        } else if let Some(id) = own {
            store::delete(&transaction, id)?;
        }
        Ok(transaction.commit()?)
    }

    /// Keeps an analysis of a position if it is the best so far, and says whether it is.
    pub fn remember(&mut self, position: &Game, analysis: &Analysis) -> Result<bool> {
        let size = position.rules().size();
        let is_best =
            |said: &Said| said.analysis().is_none_or(|best| analysis.is_better_than(&best));
        // Most are not, and need not wait for another writer.
        if !is_best(&said(&self.connection, position)?) {
            return Ok(false);
        }
        let transaction = self.write()?;
        let said = said(&transaction, position)?;
        if !is_best(&said) {
            return Ok(false);
        }
        let mut notes = Notes::default();
        notes.set_analysis(size, analysis);
        put(&transaction, said.record(Rank::Analysis), Kind::Analysis, position, &notes)?;
        transaction.commit()?;
        Ok(true)
    }
}

fn said(connection: &Connection, position: &Game) -> Result<Said> {
    Said::of(connection, position.rules().size(), Hashes::of(position).key())
}

fn put(
    connection: &Connection,
    id: Option<RecordId>,
    kind: Kind,
    position: &Game,
    notes: &Notes,
) -> Result<()> {
    let mut tree = GameTree::from_game(position);
    tree.annotate(tree.main_end(), notes);
    store::replace(connection, id, kind, &tree).map(drop)
}
