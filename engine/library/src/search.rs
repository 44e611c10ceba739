//! Lists of records, openings and players.

use lianzhu_rules::{Game, NamedOpening, Rules};

use crate::filter::Query;
use crate::key::Hashes;
use crate::{Filter, Library, Result, Summary, Tally, tally};

/// Part of a list of records.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Page {
    /// The length of the whole list.
    pub total: u64,
    /// The part that was asked for.
    pub records: Vec<Summary>,
}

/// The games that began with the same three stones, in any orientation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OpeningResults {
    /// The stones, as the latest of those games had them.
    pub position: Game,
    /// Their name, if they are one of the 26 openings.
    pub name: Option<NamedOpening>,
    /// The results by colour.
    pub tally: Tally,
    /// The games that the filter's player won. See [`GameResult::PlayerWon`](crate::GameResult).
    pub wins: u64,
    /// Those that the player lost.
    pub losses: u64,
}

impl Library {
    /// The records that a filter lets through, the latest first: `limit` of them, after `offset`.
    pub fn search(&self, filter: &Filter, offset: usize, limit: usize) -> Result<Page> {
        let connection = self.read()?;
        let query = Query::of(filter, &connection)?;
        let Query { source, id, .. } = &query;
        let order = if filter.by_date { "date DESC," } else { "" };
        let [offset, limit] = [offset, limit].map(|it| i64::try_from(it).unwrap_or(i64::MAX));
        let columns = Summary::COLUMNS;
        let sql =
            format!("SELECT {columns} {source} ORDER BY {order} {id} DESC LIMIT {offset}, {limit}");
        let records = query.rows(&connection, &sql, Summary::from_row)?;

        let only_position = Filter {
            position: filter.position.clone(),
            by_date: filter.by_date,
            ..Filter::default()
        };
        let total = match &filter.position {
            Some(position) if *filter == only_position => {
                let counts = tally::counts(&connection, Hashes::of(position).key().number)?;
                counts.iter().map(|count| count.games).sum()
            }
            _ => {
                query.rows(&connection, &format!("SELECT count(*) {source}"), |row| row.get(0))?[0]
            }
        };
        Ok(Page { total, records })
    }

    /// The results of the filter's games by opening: first the one that its player lost most often.
    pub fn openings(&self, filter: &Filter) -> Result<Vec<OpeningResults>> {
        let connection = self.read()?;
        let query = Query::of(filter, &connection)?;
        let Query { source, won, lost, .. } = &query;
        let sql = format!(
            "SELECT rules, first_moves, count(*) AS games, sum(records.outcome = 1),
                 sum(records.outcome = 2), sum(records.outcome = 3), sum({won}) AS wins,
                 sum({lost}) AS losses, max(id) AS latest
             {source} AND first_key IS NOT NULL
             GROUP BY first_key ORDER BY losses DESC, wins, games DESC, latest DESC"
        );
        let openings = query.rows(&connection, &sql, |row| {
            let rules = row.get::<_, String>(0)?.parse().ok();
            let moves: String = row.get(1)?;
            let Some(position) = rules.and_then(|rules| Game::from_text(rules, &moves).ok()) else {
                return Ok(None);
            };
            let tally = Tally {
                games: row.get(2)?,
                black_wins: row.get(3)?,
                white_wins: row.get(4)?,
                draws: row.get(5)?,
            };
            let name = NamedOpening::of(&position);
            Ok(Some(OpeningResults {
                position,
                name,
                tally,
                wins: row.get(6)?,
                losses: row.get(7)?,
            }))
        })?;
        Ok(openings.into_iter().flatten().collect())
    }

    /// The players with most games, each with the number of them.
    pub fn players(&self, limit: usize) -> Result<Vec<(String, u64)>> {
        let mut statement = self.connection.prepare(
            "SELECT player, count(*) FROM (
                 SELECT black AS player FROM records WHERE kind = 'game'
                 UNION ALL SELECT white FROM records WHERE kind = 'game' AND white != black
             ) WHERE player != '' GROUP BY player ORDER BY 2 DESC, 1",
        )?;
        let players = statement.query_map([], |row| Ok((row.get(0)?, row.get(1)?)))?;
        Ok(players.take(limit).collect::<rusqlite::Result<_>>()?)
    }

    /// The rule sets that have records, that of the latest record first.
    pub fn rule_sets(&self) -> Result<Vec<Rules>> {
        // It steps from one name in the index to the next, and so reads no others.
        let mut statement = self.connection.prepare_cached(
            "WITH RECURSIVE held(game) AS (
                 SELECT min(rules) FROM records
                 UNION SELECT (SELECT min(rules) FROM records WHERE rules > game) FROM held
             )
             SELECT game FROM held WHERE game IS NOT NULL
             ORDER BY (SELECT max(id) FROM records WHERE rules = game) DESC",
        )?;
        let names = statement.query_map([], |row| row.get(0))?;
        let names: Vec<String> = names.collect::<rusqlite::Result<_>>()?;
        Ok(names.iter().filter_map(|name| name.parse().ok()).collect())
    }
}
