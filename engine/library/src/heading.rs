//! The facts about a record that it is searched by.

use lianzhu_records::{opening_rule_of, result_of};
use lianzhu_rules::{Game, GameTree, Move, NamedOpening, NodeId, OpeningRule, Outcome, Rules};

use crate::index::is_puzzle;
use crate::key::Hashes;
use crate::{Date, Kind};

/// An opening is this many stones.
const OPENING: usize = 3;

pub(crate) struct Heading<'a> {
    pub rules: Rules,
    pub name: &'a str,
    pub black: &'a str,
    pub white: &'a str,
    pub event: &'a str,
    pub date: String,
    pub outcome: Option<Outcome>,
    pub opening_rule: OpeningRule,
    pub opening: &'static str,
    pub first_moves: String,
    pub first_key: Option<i64>,
    pub moves: usize,
}

impl<'a> Heading<'a> {
    pub fn of(tree: &'a GameTree, kind: Kind) -> Heading<'a> {
        let root = tree.notes(NodeId::ROOT);
        let fact = |name| root.get(name).unwrap_or_default().trim();
        let note = tree.notes(tree.main_end()).comment.lines().next().unwrap_or_default();
        let first = opening(tree)
            .filter(|_| matches!(kind, Kind::Game | Kind::Position) && !is_puzzle(tree));
        let first_moves = first.iter().flat_map(Game::moves).map(Move::to_string);
        Heading {
            rules: tree.rules(),
            name: if kind == Kind::Position { note } else { fact("GN") },
            black: fact("PB"),
            white: fact("PW"),
            event: fact("EV"),
            date: Date::of_record(fact("DT")).map(|date| date.to_string()).unwrap_or_default(),
            outcome: outcome(tree, kind),
            opening_rule: opening_rule_of(tree),
            opening: first.as_ref().and_then(NamedOpening::of).map_or("", NamedOpening::code),
            first_moves: first_moves.collect::<Vec<_>>().join(" "),
            first_key: first.map(|first| Hashes::of(&first).key().number),
            moves: tree.main_line().count(),
        }
    }
}

/// A game's result as its record gives it, or else as its moves do.
pub(crate) fn outcome(tree: &GameTree, kind: Kind) -> Option<Outcome> {
    if kind != Kind::Game {
        return None;
    }
    let given = tree.notes(NodeId::ROOT).get("RE").and_then(result_of);
    given.or_else(|| tree.main_game().outcome())
}

/// The first three moves of a game from the empty board.
fn opening(tree: &GameTree) -> Option<Game> {
    let game = Game::from_moves(tree.rules(), tree.main_line().take(OPENING)).ok()?;
    (game.moves().len() == OPENING && game.start() == *tree.start()).then_some(game)
}
