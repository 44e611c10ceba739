//! The two records of one game, which hold its moves and nothing else.

use lianzhu_rules::{Game, GameTree, Move, Rules, Size};

use crate::reading::{Reading, play};
use crate::{Fault, Oddity, Place, ReadError};

const POS_SIZE: Size = Size::new(15, 15);
const POS_PASS: u8 = 0xF0;

/// A `.pos` is the number of moves, then a byte for each: its point's place in reading order.
pub(crate) fn read_pos(bytes: &[u8], reading: &mut Reading) -> Result<(), ReadError> {
    let (&count, rest) = bytes.split_first().ok_or(Fault::NoGame)?;
    let Some((points, after)) = rest.split_at_checked(count.into()) else {
        return Err(Fault::CutShort.at(Place::Byte(bytes.len())));
    };
    let mut moves = Vec::new();
    for (place, &byte) in (1..).map(Place::Byte).zip(points) {
        let next = match usize::from(byte) {
            index if index < POS_SIZE.area() => Move::Place(POS_SIZE.point(index)),
            _ if byte == POS_PASS => Move::Pass,
            _ => return Err(Fault::OffBoard(format!("{byte:02X}"), POS_SIZE).at(place)),
        };
        moves.push((place, next));
    }
    if !after.is_empty() {
        reading.warn(Place::Byte(1 + points.len()), Oddity::Trailing);
    }
    let rules = reading.rules(Place::Byte(0), Some((15, 15)), None)?;
    add_game(Place::Byte(0), rules, &moves, reading)
}

/// A `.sav` is the height, the width and the number of moves, then each move's row and column.
pub(crate) fn read_sav(text: &str, reading: &mut Reading) -> Result<(), ReadError> {
    let lines = (1..).map(Place::Line).zip(text.lines());
    let mut words = lines.flat_map(|(place, line)| {
        let words = line.split(|c: char| c.is_whitespace() || c == ',');
        words.filter(|word| !word.is_empty()).map(move |word| (place, word))
    });
    let mut number = || {
        let (place, word) = words.next().ok_or(Fault::CutShort)?;
        let number = word.parse::<u16>().map_err(|_| Fault::unexpected("a number", word).at(place));
        number.map(|number| (place, number))
    };
    let (start, height) = number()?;
    let (_, width) = number()?;
    let (_, count) = number()?;
    let rules = reading.rules(start, Some((width.into(), height.into())), None)?;
    let mut moves = Vec::new();
    for _ in 0..count {
        let (place, row) = number()?;
        let (_, column) = number()?;
        let point = rules.size().from_top_left(column.into(), row.into());
        let off_board = || Fault::OffBoard(format!("{row} {column}"), rules.size()).at(place);
        moves.push((place, point.ok_or_else(off_board)?.into()));
    }
    if let Some((place, _)) = words.next() {
        reading.warn(place, Oddity::Trailing);
    }
    add_game(start, rules, &moves, reading)
}

fn add_game(
    start: Place,
    rules: Rules,
    moves: &[(Place, Move)],
    reading: &mut Reading,
) -> Result<(), ReadError> {
    let game = reading.with_fitting_rules(start, rules, false, |_, rules| {
        let mut game = Game::new(rules);
        for &(place, next) in moves {
            play(&mut game, next).map_err(|fault| fault.at(place))?;
        }
        Ok(game)
    })?;
    reading.add_game(start, GameTree::from_game(&game), false)
}
