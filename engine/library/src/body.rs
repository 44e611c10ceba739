//! A record as it is stored.

use std::borrow::Cow;

use lianzhu_records::{Encoding, InputFormat, KIND, Limit, sgf_text};
use lianzhu_rules::{GameTree, NodeId, Rules};
use rusqlite::Connection;
use sha2::{Digest, Sha256};

use crate::heading::Heading;
use crate::tally::outcome_code;
use crate::{ImportId, Kind, LibraryError, RecordId, Result};

pub(crate) struct Body<'a> {
    pub kind: Kind,
    pub format: InputFormat,
    pub encoding: Option<Encoding>,
    pub bytes: Cow<'a, [u8]>,
    /// The same for two records that say the same.
    pub fingerprint: [u8; 16],
}

impl<'a> Body<'a> {
    pub fn of_tree(tree: &GameTree, kind: Kind) -> Result<Body<'a>> {
        let mut tree = Cow::Borrowed(tree);
        if kind != Kind::of(&tree) {
            tree.to_mut().notes_mut(NodeId::ROOT).set(KIND, kind.to_string());
        }
        let sgf = sgf_text(&tree, true);
        if sgf.len() > Limit::Bytes.most() {
            return Err(LibraryError::TooLarge);
        }
        // What comes before the size names the release that wrote it.
        let fingerprint = fingerprint("", sgf.split_once("SZ[").unwrap_or_default().1.as_bytes());
        let bytes = sgf.into_bytes().into();
        Ok(Body { kind, format: InputFormat::Sgf, encoding: None, bytes, fingerprint })
    }

    /// A RenLib library under some rules, or a Yixin database, which names its own.
    pub fn of_file(
        format: InputFormat,
        bytes: &'a [u8],
        rules: Option<Rules>,
        encoding: Option<Encoding>,
    ) -> Body<'a> {
        let (kind, rules) = match format {
            InputFormat::Db => (Kind::Database, String::new()),
            _ => (Kind::Study, rules.unwrap_or(Rules::RENJU).variant().name().to_owned()),
        };
        let read_as = format!("{rules} {}", encoding.map(|it| it.to_string()).unwrap_or_default());
        let fingerprint = fingerprint(&read_as, bytes);
        Body { kind, format, encoding, bytes: bytes.into(), fingerprint }
    }

    /// Stores it, under a new number or in place of a record. Its rows in the index are the
    /// caller's to add.
    pub fn store(
        &self,
        connection: &Connection,
        id: Option<RecordId>,
        import: Option<ImportId>,
        heading: &Heading,
    ) -> Result<RecordId> {
        let mut list = connection.prepare_cached(
            "INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        )?;
        list.execute(rusqlite::params![
            id.map(|id| id.0),
            <&str>::from(self.kind),
            import.map(|import| import.0),
            self.fingerprint,
            heading.rules.to_string(),
            heading.name,
            heading.black,
            heading.white,
            heading.event,
            heading.black.to_lowercase(),
            heading.white.to_lowercase(),
            heading.event.to_lowercase(),
            heading.date,
            outcome_code(heading.outcome),
            heading.opening_rule.to_string(),
            heading.opening,
            heading.first_moves,
            heading.first_key,
            heading.moves,
        ])?;
        let id = u32::try_from(connection.last_insert_rowid());
        let id = id.map_err(|_| LibraryError::Storage("no record numbers are left".to_owned()))?;
        let encoding = self.encoding.map(|encoding| encoding.to_string());
        connection
            .prepare_cached("INSERT OR REPLACE INTO bodies VALUES (?, ?, ?, ?)")?
            .execute((id, self.format.to_string(), encoding, &self.bytes))?;
        Ok(RecordId(id))
    }
}

fn fingerprint(read_as: &str, bytes: &[u8]) -> [u8; 16] {
    let digest = Sha256::new().chain_update(read_as).chain_update(bytes).finalize();
    std::array::from_fn(|index| digest[index])
}
