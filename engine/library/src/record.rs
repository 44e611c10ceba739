//! What the library holds, and the row by which each is listed.

use lianzhu_records::KIND;
use lianzhu_rules::{GameTree, NamedOpening, NodeId, OpeningRule, Outcome, Rules};
use rusqlite::Row;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, IntoStaticStr};

use crate::tally::outcome_of;

/// A record's number. It is never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct RecordId(pub u32);

/// What a record is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Kind {
    /// Its main line counts in the results of positions.
    #[default]
    Game,
    /// A tree of variations, such as a RenLib library. It counts in no results.
    Study,
    /// A Yixin database.
    Database,
    /// The user's comment, labels and marks on one position.
    Position,
    /// The best analysis of one position.
    Analysis,
}

impl Kind {
    /// The kind that an exported record says it is.
    pub(crate) fn of(tree: &GameTree) -> Kind {
        let named = tree.notes(NodeId::ROOT).get(KIND).and_then(|name| name.parse().ok());
        named.filter(|&kind| kind != Kind::Database).unwrap_or_default()
    }
}

/// A record in a list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    /// Its number.
    pub id: RecordId,
    /// What it is.
    pub kind: Kind,
    /// Its game. A database may hold several, and has that of its first position.
    pub rules: Rules,
    /// A game's name, the file of a study or a database, or the first line of a note.
    pub name: String,
    /// Who ended up with Black.
    pub black: String,
    /// Who ended up with White.
    pub white: String,
    /// The tournament.
    pub event: String,
    /// `2020-05-17`, or as much of that as is known.
    pub date: String,
    /// Who won, if that is known.
    pub outcome: Option<Outcome>,
    /// The opening rule.
    pub opening_rule: OpeningRule,
    /// The opening, if it is one of the 26.
    pub opening: Option<NamedOpening>,
    /// The length of the main line.
    pub moves: usize,
    /// Whether undoing an import would remove it.
    pub imported: bool,
}

impl Summary {
    pub(crate) const COLUMNS: &str = "id, kind, rules, name, black, white, event, date, \
        records.outcome, opening_rule, opening, moves, import IS NOT NULL";

    pub(crate) fn from_row(row: &Row) -> rusqlite::Result<Summary> {
        let text = |column| row.get::<_, String>(column);
        Ok(Summary {
            id: RecordId(row.get(0)?),
            kind: text(1)?.parse().unwrap_or_default(),
            rules: text(2)?.parse().unwrap_or(Rules::GOMOKU),
            name: text(3)?,
            black: text(4)?,
            white: text(5)?,
            event: text(6)?,
            date: text(7)?,
            outcome: outcome_of(row.get(8)?),
            opening_rule: text(9)?.parse().unwrap_or_default(),
            opening: NamedOpening::with_code(&text(10)?),
            moves: row.get(11)?,
            imported: row.get(12)?,
        })
    }
}
