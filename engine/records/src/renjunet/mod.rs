//! RenjuNet's database: XML that lists rules, players and tournaments, and then the games, which
//! refer to those by id. `entries` reads the XML, and `opening` the swaps and fifth moves.

mod entries;
mod opening;

use std::collections::HashMap;
use std::io::Read;

use lianzhu_rules::{GameTree, NodeId, OpeningRule, Outcome, Rules, Side};

use crate::input::Progress;
use crate::played::{self, describe, read_move, remarks};
use crate::problem::excerpt;
use crate::reading::Reading;
use crate::sgf::result_value;
use crate::{Encoding, Fault, Limit, Oddity, Place, ReadError, rule_names};
use entries::{Entries, Entry};

/// What an entry of a list takes beside its text, roughly.
const ENTRY_BYTES: usize = 200;
/// A name is copied into each of its games, so it is cut after this many characters.
const LONGEST_NAME: usize = 300;

pub(crate) fn has_signature(text: &str) -> bool {
    let text = text.trim_start();
    text.starts_with('<') && text.contains("<database")
}

pub(crate) fn read(
    bytes: impl Read,
    encoding: Option<Encoding>,
    progress: &Progress,
    reading: &mut Reading,
) -> Result<(), ReadError> {
    let mut entries = Entries::of(bytes, encoding);
    let mut lists = Lists::default();
    reading.extent = None;
    loop {
        let place = Place::Entry(reading.added + reading.skipped + 1);
        let entry = match entries.next() {
            Ok(Some(entry)) => entry,
            Ok(None) => return Ok(()),
            Err(Fault::CutShort) if reading.added > 0 => {
                reading.skip(|| "the rest".to_owned(), Fault::CutShort.at(place));
                return Ok(());
            }
            Err(fault) => return Err(fault.at(place)),
        };
        reading.done = progress.done();
        if entry.element != "game" {
            lists.add(&entry)?;
            continue;
        }
        match lists.game(&entry, place, reading) {
            Ok((tree, rule_named)) => reading.add_game(place, tree, rule_named)?,
            Err(fault) => {
                let [black, white] = ["black", "white"].map(|seat| lists.player(&entry, seat));
                let id = excerpt(entry.get("id"));
                reading.skip(|| played::name(id, black, white), fault.at(place));
            }
        }
    }
}

/// By element and id: the name, and a rule's category or a tournament's date.
#[derive(Default)]
struct Lists {
    listed: HashMap<(&'static str, String), [String; 2]>,
    bytes: usize,
}

impl Lists {
    fn add(&mut self, entry: &Entry) -> Result<(), Fault> {
        let name = entry.get("name");
        let facts = match entry.element {
            "player" => [player_name(entry), String::new()],
            "rule" => [name.to_owned(), entry.get("category").to_owned()],
            _ => [name.to_owned(), date(entry)],
        };
        let facts = facts.map(|fact| fact.chars().take(LONGEST_NAME).collect::<String>());
        let id = entry.get("id");
        self.bytes += ENTRY_BYTES + id.len() + facts[0].len() + facts[1].len();
        self.listed.insert((entry.element, id.to_owned()), facts);
        Limit::Names.check(self.bytes)
    }

    fn find(&self, element: &'static str, id: &str) -> Option<[&str; 2]> {
        let facts = self.listed.get(&(element, id.to_owned()))?;
        Some(facts.each_ref().map(String::as_str))
    }

    fn player(&self, game: &Entry, seat: &str) -> &str {
        self.find("player", game.get(seat)).unwrap_or_default()[0]
    }

    /// The game, and whether its rule is named.
    fn game(
        &self,
        game: &Entry,
        place: Place,
        reading: &mut Reading,
    ) -> Result<(GameTree, bool), Fault> {
        if let Some(fault) = &game.fault {
            return Err(fault.clone());
        }
        let mut find = |element: &'static str, attribute: &str| {
            let id = game.get(attribute);
            let facts = self.find(element, id);
            if facts.is_none() && !["", "0"].contains(&id) {
                reading.warn(place, Oddity::Unlisted(element, excerpt(id)));
            }
            facts.unwrap_or_default()
        };
        let [black, _] = find("player", "black");
        let [white, _] = find("player", "white");
        let [event, date] = find("tournament", "tournament");
        let [rule_name, category] = find("rule", "rule");
        let named = match category {
            "1" => Some(Rules::RENJU),
            "2" | "3" => Some(Rules::STANDARD),
            _ if rule_name.to_lowercase().contains("gomoku") => Some(Rules::STANDARD),
            _ => rule_names::parse(rule_name).filter(|rules| rules.size() == Rules::RENJU.size()),
        };
        let rules = named.unwrap_or_else(|| reading.renlib_rules());
        let mut tree = played::replay(rules, game.moves.split_whitespace().map(read_move))?;

        let rule = rule_names::parse_opening(rule_name);
        let mut about = String::new();
        if !opening::add_decisions(&mut tree, rule, game.get("swap"), game.get("alt")) {
            about = remarks([("swap", game.get("swap")), ("alt", game.get("alt"))]);
            let title = if rule == OpeningRule::None { rule_name } else { rule.title() };
            if named.is_some() && !title.is_empty() {
                tree.notes_mut(NodeId::ROOT)
                    .set("RU", format!("{}, {title}", rules.variant().name()));
            }
        }
        about.push_str(&game.info);
        let outcome = match game.get("bresult").parse::<f32>() {
            Ok(1.0) => Some(Outcome::Win(Side::Black)),
            Ok(0.5) => Some(Outcome::Draw),
            Ok(0.0) => Some(Outcome::Win(Side::White)),
            _ => None,
        };
        let facts = [
            ("PB", black),
            ("PW", white),
            ("RE", outcome.map(result_value).unwrap_or_default()),
            ("EV", event),
            ("RO", game.get("round")),
            ("DT", date),
            ("GN", game.get("id")),
            ("GC", &about),
        ];
        describe(tree.notes_mut(NodeId::ROOT), facts);
        Ok((tree, named.is_some()))
    }
}

/// `Name Surname (native name)`, so that a search finds the player by either.
fn player_name(player: &Entry) -> String {
    let latin = format!("{} {}", player.get("name"), player.get("surname"));
    match (latin.trim(), player.get("native_name")) {
        (name, "") | ("", name) => name.to_owned(),
        (latin, native) => format!("{latin} ({native})"),
    }
}

/// A game has no date of its own, so it gets its tournament's first day, month or year.
fn date(tournament: &Entry) -> String {
    let start = tournament.get("start");
    let number = |attribute: &str| tournament.get(attribute).parse::<u16>().unwrap_or(0);
    match (number("year"), number("month")) {
        _ if !start.is_empty() && !start.starts_with("0000") => start.to_owned(),
        (0, _) => String::new(),
        (year, month @ 1..=12) => format!("{year}-{month:02}"),
        (year, _) => year.to_string(),
    }
}
