//! What to search for, and the SQL that says it. The user's words are only ever parameters.

use lianzhu_rules::{Game, NamedOpening, OpeningRule, Rules, Side};
use rusqlite::types::Value;
use rusqlite::{Connection, Row};

use crate::key::Hashes;
use crate::{Date, Kind, Result};

/// Which records are wanted. The default is every game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Filter {
    /// Games, or records of another kind.
    pub kind: Kind,
    /// A player's name in any letter case; or, if no player has that name, part of one.
    pub player: String,
    /// The colour that the player ended up with.
    pub side: Option<Side>,
    /// Part of the event's name.
    pub event: String,
    /// Part of a comment on one of the record's positions.
    pub comment: String,
    /// The first day, month or year.
    pub from: Option<Date>,
    /// The last.
    pub to: Option<Date>,
    /// The rule set and the board.
    pub rules: Option<Rules>,
    /// The opening rule.
    pub opening_rule: Option<OpeningRule>,
    /// The named opening.
    pub opening: Option<NamedOpening>,
    /// How the game ended.
    pub result: Option<GameResult>,
    /// A position on a game's main line, or anywhere in another record.
    pub position: Option<Game>,
    /// Whether the latest played comes first, rather than the latest added.
    pub by_date: bool,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameResult {
    /// Black won.
    BlackWon,
    /// White won.
    WhiteWon,
    /// Nobody won.
    Draw,
    /// It was not finished, or its record does not say.
    Unknown,
    /// The filter's player won; without one, its side; without either, Black.
    PlayerWon,
    /// That player lost.
    PlayerLost,
}

/// A filter as SQL.
pub(crate) struct Query {
    /// `FROM` and `WHERE`.
    pub source: String,
    /// The column that holds the record's number, by which the source is already sorted.
    pub id: &'static str,
    /// Whether the filter's player won a game, and lost it.
    pub won: String,
    pub lost: String,
    parameters: Vec<(&'static str, Value)>,
}

impl Query {
    pub fn of(filter: &Filter, connection: &Connection) -> Result<Query> {
        let player = filter.player.trim().to_lowercase();
        let [black, white] = seats(&player, filter.side, connection)?;
        let won = format!("({black} AND records.outcome = 1 OR {white} AND records.outcome = 2)");
        let lost = format!("({black} AND records.outcome = 2 OR {white} AND records.outcome = 1)");
        let mut conditions = vec![format!("({black} OR {white})")];
        conditions.extend(filter.result.map(|result| match result {
            GameResult::Unknown => "records.outcome = 0".to_owned(),
            GameResult::BlackWon => "records.outcome = 1".to_owned(),
            GameResult::WhiteWon => "records.outcome = 2".to_owned(),
            GameResult::Draw => "records.outcome = 3".to_owned(),
            GameResult::PlayerWon => won.clone(),
            GameResult::PlayerLost => lost.clone(),
        }));
        let mut parameters = vec![(":player", Value::Text(player))];
        for (name, value, condition) in text_conditions(filter) {
            if let Some(value) = value.filter(|value| !value.is_empty()) {
                conditions.push(condition.to_owned());
                parameters.push((name, value.into()));
            }
        }
        let (mut tables, mut id) = ("records", "id");
        if let Some(position) = &filter.position {
            parameters.push((":position", Hashes::of(position).key().number.into()));
            if filter.kind == Kind::Game {
                tables = "visits CROSS JOIN records ON id = record";
                id = "record";
                conditions.push("position = :position".to_owned());
            } else {
                conditions
                    .push("id IN (SELECT record FROM notes WHERE position = :position)".to_owned());
            }
        }
        let source = format!("FROM {tables} WHERE {}", conditions.join(" AND "));
        Ok(Query { source, id, won, lost, parameters })
    }

    /// The rows of a statement that is made of this query's parts.
    pub fn rows<T>(
        &self,
        connection: &Connection,
        sql: &str,
        read: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        let mut statement = connection.prepare(sql)?;
        for (name, value) in &self.parameters {
            if let Some(index) = statement.parameter_index(name)? {
                statement.raw_bind_parameter(index, value)?;
            }
        }
        let rows = statement.raw_query().mapped(read);
        Ok(rows.collect::<rusqlite::Result<_>>()?)
    }
}

/// Whether the player of a filter holds Black in a game, and White.
fn seats(player: &str, side: Option<Side>, connection: &Connection) -> Result<[&'static str; 2]> {
    let is_whole_name = || {
        let sql = "SELECT 1 FROM records WHERE lower_black = ?1 OR lower_white = ?1";
        connection.prepare_cached(sql)?.exists([player])
    };
    let [black, white] = if player.is_empty() {
        ["TRUE", if side.is_some() { "TRUE" } else { "FALSE" }]
    } else if is_whole_name()? {
        ["lower_black = :player", "lower_white = :player"]
    } else {
        ["instr(lower_black, :player)", "instr(lower_white, :player)"]
    };
    Ok(match side {
        None => [black, white],
        Some(Side::Black) => [black, "FALSE"],
        Some(Side::White) => ["FALSE", white],
    })
}

/// Each parameter's name, its value if the filter has one, and the condition that uses it.
fn text_conditions(filter: &Filter) -> [(&'static str, Option<String>, &'static str); 8] {
    fn text(value: Option<impl ToString>) -> Option<String> {
        value.map(|value| value.to_string())
    }
    [
        (":kind", text(Some(filter.kind)), "kind = :kind"),
        (":rules", text(filter.rules), "rules = :rules"),
        (":rule", text(filter.opening_rule), "opening_rule = :rule"),
        (":opening", text(filter.opening.map(NamedOpening::code)), "opening = :opening"),
        (":event", Some(filter.event.trim().to_lowercase()), "instr(lower_event, :event)"),
        // A game of which only the year is known may lie in any month of it.
        (":from", text(filter.from.as_ref()), "date != '' AND date || '~' >= :from"),
        (":to", text(filter.to.as_ref()), "date != '' AND date <= :to || '~'"),
        (
            ":comment",
            Some(any_case(filter.comment.trim())),
            "id IN (SELECT record FROM notes WHERE comment != '' AND comment GLOB :comment)",
        ),
    ]
}

/// A pattern for `GLOB` that finds a text in any letter case. `LIKE` knows only those of ASCII.
fn any_case(text: &str) -> String {
    let either = |c: char| match c {
        '*' | '?' | '[' => format!("[{c}]"),
        _ if c.is_alphabetic() => format!("[{}{}]", c.to_lowercase(), c.to_uppercase()),
        _ => c.to_string(),
    };
    let letters: String = text.chars().map(either).collect();
    if text.is_empty() { letters } else { format!("*{letters}*") }
}
