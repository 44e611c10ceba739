//! What a record says of its game: the size, the rule, and whether it is our kind of game at all.

use lianzhu_rules::{GameTree, NodeId, Point, Rules};

use super::syntax::Scanner;
use crate::problem::excerpt;
use crate::reading::Reading;
use crate::{Fault, Oddity, Place, ReadError, rule_names};

/// The first value in the trunk of each of these properties, with its place.
#[derive(Default)]
pub(super) struct Header {
    game: Option<(Place, String)>,
    size: Option<(Place, String)>,
    rule: Option<(Place, String)>,
}

impl Header {
    pub fn read(trunk: Scanner) -> Header {
        let mut header = Header::default();
        for node in trunk {
            let fields =
                [("GM", &mut header.game), ("SZ", &mut header.size), ("RU", &mut header.rule)];
            for (name, field) in fields.into_iter().filter(|(_, field)| field.is_none()) {
                *field =
                    node.properties.get(name).map(|value| (node.place, value.trim().to_owned()));
            }
        }
        header
    }

    pub fn size(&self) -> Result<Option<(u32, u32)>, ReadError> {
        let Some((place, text)) = &self.size else { return Ok(None) };
        let (width, height) = text.split_once([':', 'x', 'X']).unwrap_or((text, text));
        match (width.trim().parse(), height.trim().parse()) {
            (Ok(width), Ok(height)) => Ok(Some((width, height))),
            _ => Err(Fault::unexpected("a size such as SZ[15]", text).at(*place)),
        }
    }

    pub fn rule(&self, reading: &mut Reading) -> Option<Rules> {
        let (place, name) = self.rule.as_ref().filter(|(_, name)| !name.is_empty())?;
        let rules = rule_names::parse(name);
        if rules.is_none() {
            reading.warn(*place, Oddity::UnknownRule(excerpt(name)));
        }
        rules
    }

    /// The game that the record seems to be of, if it is not ours. Ours is `GM[4]`, but is often
    /// saved as 5, or by a Go editor as 1 and with a komi.
    pub fn other_game(&self, tree: &GameTree) -> Option<&'static str> {
        match self.game.as_ref().and_then(|(_, number)| number.parse::<u32>().ok()) {
            None | Some(1) => looks_like_go(tree, self.game.is_some()).then_some("Go"),
            Some(0 | 4 | 5) => None,
            Some(_) => Some("another game"),
        }
    }
}

fn looks_like_go(tree: &GameTree, claims_go: bool) -> bool {
    let root = tree.notes(NodeId::ROOT);
    let number = |text: &str| text.trim().parse::<f32>().ok();
    // A win by 1 is how some programs write any win.
    let margin = root.get("RE").and_then(|result| number(result.split_once('+')?.1));
    let has_territory = |node| ["TB", "TW"].iter().any(|name| tree.notes(node).get(name).is_some());
    let is_counted = margin.is_some_and(|margin| margin != 0.0 && margin != 1.0)
        || root.get("RE").is_some_and(|result| result.contains('目') || result.ends_with('子'))
        || has_territory(tree.main_end());
    let has_handicap = root.get("HA").and_then(number).is_some_and(|stones| stones >= 2.0);
    // Go begins in the corners, and five in a row in a huddle.
    let moves = tree.line_from(NodeId::ROOT).filter_map(|node| tree.move_at(node)?.point());
    let first: Vec<Point> = moves.take(4).collect();
    let is_apart = |at: usize| first[..at].iter().all(|other| other.distance(first[at]) >= 4);
    let is_spread = first.len() == 4 && (1..4).all(is_apart);
    let is_outer = |line: u8| line.abs_diff(9) >= 5;
    let starts_in_corner = first.first().is_some_and(|at| is_outer(at.col) && is_outer(at.row));
    let has_komi = root.get("KM").and_then(number).is_some_and(|komi| komi != 0.0);
    let is_set_for_go = match tree.rules().size().width {
        9 | 13 => has_komi,
        19 => is_spread || (has_komi && starts_in_corner),
        _ => is_spread && has_komi,
    };
    (is_counted || has_handicap || (claims_go && is_set_for_go))
        && tree.main_game().winning_line().is_empty()
}
