//! Counting the games that reached a position.
//!
//! Most positions have a visit or two, which are counted when someone asks. The few with many have
//! their counts in `tallies`, which every change to `visits` keeps true.

use std::collections::HashSet;
use std::ops::AddAssign;

use lianzhu_rules::{Outcome, Side};
use rusqlite::Connection;
use serde::Serialize;

use crate::Result;
use crate::index::Visit;

/// A position with this many visits gets a tally.
const MANY: usize = 200;
/// In the order of their codes.
const OUTCOMES: [Option<Outcome>; 4] =
    [None, Some(Outcome::Win(Side::Black)), Some(Outcome::Win(Side::White)), Some(Outcome::Draw)];

/// Some games, and how they ended. One whose result is not known counts only among the games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tally {
    /// All of them.
    pub games: u64,
    /// Those that Black won.
    pub black_wins: u64,
    /// Those that White won.
    pub white_wins: u64,
    /// Those that nobody won.
    pub draws: u64,
}

impl Tally {
    pub(crate) fn add(&mut self, outcome: Option<Outcome>, games: u64) {
        self.games += games;
        match outcome {
            Some(Outcome::Win(Side::Black)) => self.black_wins += games,
            Some(Outcome::Win(Side::White)) => self.white_wins += games,
            Some(Outcome::Draw) => self.draws += games,
            None => {}
        }
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Tally) {
        self.games += other.games;
        self.black_wins += other.black_wins;
        self.white_wins += other.white_wins;
        self.draws += other.draws;
    }
}

pub(crate) fn outcome_code(outcome: Option<Outcome>) -> u8 {
    OUTCOMES.iter().position(|&known| known == outcome).unwrap_or(0) as u8
}

pub(crate) fn outcome_of(code: u8) -> Option<Outcome> {
    *OUTCOMES.get(usize::from(code))?
}

/// The games that went on from a position in one way, and ended alike.
pub(crate) struct Count {
    pub next: u16,
    pub outcome: Option<Outcome>,
    pub games: u64,
}

pub(crate) fn counts(connection: &Connection, position: i64) -> Result<Vec<Count>> {
    let query = |sql| -> rusqlite::Result<Vec<Count>> {
        let mut statement = connection.prepare_cached(sql)?;
        let rows = statement.query_map([position], |row| {
            Ok(Count { next: row.get(0)?, outcome: outcome_of(row.get(1)?), games: row.get(2)? })
        })?;
        rows.collect()
    };
    let kept = query("SELECT next, outcome, games FROM tallies WHERE position = ? AND games > 0")?;
    if !kept.is_empty() {
        return Ok(kept);
    }
    Ok(query("SELECT next, outcome, count(*) FROM visits WHERE position = ? GROUP BY 1, 2")?)
}

/// The positions that have a tally.
pub(crate) fn tallied(connection: &Connection) -> Result<HashSet<i64>> {
    let mut statement = connection.prepare_cached("SELECT DISTINCT position FROM tallies")?;
    let positions = statement.query_map([], |row| row.get(0))?;
    Ok(positions.collect::<rusqlite::Result<_>>()?)
}

/// Counts visits that have been added to a position with a tally, or with `-1` taken from it.
pub(crate) fn adjust(connection: &Connection, visits: &[Visit], sign: i64) -> Result<()> {
    let mut statement = connection.prepare_cached(
        "INSERT INTO tallies VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET games = games + ?4",
    )?;
    for visit in visits {
        statement.execute((visit.position, visit.next, visit.outcome, sign))?;
    }
    Ok(())
}

/// Gives a position that has no tally one, if it has many visits.
pub(crate) fn keep_if_many(connection: &Connection, position: i64) -> Result<()> {
    let mut nth =
        connection.prepare_cached("SELECT 1 FROM visits WHERE position = ? LIMIT 1 OFFSET ?")?;
    if nth.exists((position, MANY - 1))? {
        let mut count = connection.prepare_cached(
            "INSERT INTO tallies SELECT position, next, outcome, count(*) FROM visits
             WHERE position = ? GROUP BY next, outcome",
        )?;
        count.execute([position])?;
    }
    Ok(())
}

/// Counts afresh, after visits have been deleted in bulk.
pub(crate) fn recount(connection: &Connection) -> Result<()> {
    let positions = tallied(connection)?;
    connection.execute("DELETE FROM tallies", [])?;
    positions.into_iter().try_for_each(|position| keep_if_many(connection, position))
}
