//! RenLib's games, one a line: `EVENT=[BLACK,WHITE,RESULT,MOVES,FIFTH,SWAP,COMMENT]`. A move is two
//! hexadecimal digits from 1, the column and the row from the bottom; `00` passes.

use lianzhu_rules::{GameTree, Move, NodeId, Outcome, Point, Rules, Side};

use crate::played::{self, describe, remarks};
use crate::reading::Reading;
use crate::sgf::result_value;
use crate::{Fault, Place, ReadError};

const GAME: &str = "a game as EVENT=[BLACK,WHITE,RESULT,MOVES,FIFTH,SWAP,COMMENT]";

struct Line<'a> {
    event: &'a str,
    fields: [&'a str; 7],
}

/// Where the first game's line starts.
pub(crate) fn find_game(text: &str) -> Option<usize> {
    let is_game = |line: &str| {
        Line::read(line).is_some_and(|Line { fields: [_, _, result, moves, ..], .. }| {
            ["+", "-", "=", ""].contains(&result) && moves.bytes().all(|it| it.is_ascii_hexdigit())
        })
    };
    crate::text::find_line(text, is_game)
}

pub(crate) fn read(text: &str, reading: &mut Reading) -> Result<(), ReadError> {
    let lines = (1..).map(Place::Line).zip(text.lines());
    let rules = reading.renlib_rules();
    for (number, (place, text)) in (1..).zip(lines.filter(|(_, text)| !text.trim().is_empty())) {
        let Some(line) = Line::read(text) else {
            reading.skip(|| played::name(number, "", ""), Fault::unexpected(GAME, text).at(place));
            continue;
        };
        let [black, white, ..] = line.fields;
        match line.tree(rules) {
            Ok(tree) => reading.add_game(place, tree, false)?,
            Err(fault) => reading.skip(|| played::name(number, black, white), fault.at(place)),
        }
    }
    Ok(())
}

impl<'a> Line<'a> {
    /// The fields after the moves may be missing.
    fn read(text: &'a str) -> Option<Line<'a>> {
        let (event, inside) = text.trim_end().strip_suffix(']')?.split_once("=[")?;
        let mut given = inside.splitn(7, ',').map(str::trim);
        given.clone().nth(3)?;
        Some(Line { event, fields: std::array::from_fn(|_| given.next().unwrap_or_default()) })
    }

    fn tree(&self, rules: Rules) -> Result<GameTree, Fault> {
        let [black, white, result, moves, fifth, swap, comment] = self.fields;
        let result = match result {
            "+" => result_value(Outcome::Win(Side::Black)),
            "-" => result_value(Outcome::Win(Side::White)),
            "=" => result_value(Outcome::Draw),
            "" | "?" => "",
            other => return Err(Fault::unexpected("a result as +, - or =", other)),
        };
        let mut tree = played::replay(rules, moves.as_bytes().chunks(2).map(read_move))?;
        let event = self.event.trim_matches([',', ' ']);
        let about = remarks([("fifth", fifth), ("swap", swap)]) + comment;
        let facts = [("PB", black), ("PW", white), ("RE", result), ("EV", event), ("GC", &about)];
        describe(tree.notes_mut(NodeId::ROOT), facts);
        Ok(tree)
    }
}

fn read_move(digits: &[u8]) -> Result<Move, Fault> {
    let digit = |at: usize| char::from(*digits.get(at)?).to_digit(16).map(|digit| digit as u8);
    match (digit(0), digit(1)) {
        (Some(0), Some(0)) => Ok(Move::Pass),
        (Some(col @ 1..), Some(row @ 1..)) => Ok(Point::new(col - 1, row - 1).into()),
        _ => Err(Fault::unexpected("a move such as 88", &String::from_utf8_lossy(digits))),
    }
}
