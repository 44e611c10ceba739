//! The record of China's computer games contests, on 15x15 with rows from the bottom:
//! `{[C5][first team][second team][result][time and place][event];B(H,8);W(I,9)MARK[1]}`.

use lianzhu_rules::{Game, GameTree, Move, NodeId, Notes, Outcome, Rules, Side};

use crate::reading::{Reading, play_as};
use crate::sgf::result_value;
use crate::typing::half_width;
use crate::{Fault, Place, ReadError};

const OPENING: &str = "[C5]";

/// Where the first record's brace is.
pub(crate) fn find_record(text: &str) -> Option<usize> {
    text.match_indices('{').map(|(at, _)| at).find(|&at| {
        let start = text[at + 1..].trim_start().get(..OPENING.len());
        start.is_some_and(|start| start.eq_ignore_ascii_case(OPENING))
    })
}

/// Reads every record in the text.
pub(crate) fn read(mut text: &str, reading: &mut Reading) -> Result<(), ReadError> {
    let mut line = 1;
    while let Some(start) = find_record(text) {
        line += text[..start].matches('\n').count();
        let place = Place::Line(line);
        let record = &text[start + 1..];
        let (fields, rest) = fields(record);
        // A record that is never closed must not swallow the next.
        let (moves, after) = rest.split_at(rest.find(['{', '}']).unwrap_or(rest.len()));
        let added = match after.starts_with('}') {
            true => add_game(place, &fields, moves, reading),
            false => Err(Fault::Unclosed('{').at(place)),
        };
        reading.survive(added)?;
        line += record[..record.len() - after.len()].matches('\n').count();
        text = after;
    }
    Ok(())
}

fn add_game(
    place: Place,
    fields: &[&str],
    moves: &str,
    reading: &mut Reading,
) -> Result<(), ReadError> {
    let rules = reading.rules(place, Some((15, 15)), None)?;
    let game = reading.with_fitting_rules(place, rules, false, |_, rules| {
        replay(moves, rules).map_err(|fault| fault.at(place))
    })?;
    let mut tree = GameTree::from_game(&game);
    *tree.notes_mut(NodeId::ROOT) = notes(fields);
    reading.add_game(place, tree, false)
}

/// The fields in square brackets, and what follows them.
fn fields(mut rest: &str) -> (Vec<&str>, &str) {
    let mut fields = Vec::new();
    while let Some(field) = rest.trim_start().strip_prefix('[')
        && let Some((field, after)) = field.split_once(']')
    {
        fields.push(field.trim());
        rest = after;
    }
    (fields, rest)
}

/// Later fields may be missing.
fn notes(fields: &[&str]) -> Notes {
    let field = |index: usize| fields.get(index).copied().unwrap_or_default();
    let result = match field(3) {
        "先手胜" => result_value(Outcome::Win(Side::Black)),
        "后手胜" => result_value(Outcome::Win(Side::White)),
        "平局" | "和棋" => result_value(Outcome::Draw),
        other => other,
    };
    let (time, place) =
        field(4).split_at(field(4).find(char::is_alphabetic).unwrap_or(field(4).len()));
    let names = ["PB", "PW", "RE", "DT", "PC", "EV"];
    let values = [field(1), field(2), result, time.trim(), place, field(5)];
    let mut notes = Notes::default();
    for (name, value) in names.into_iter().zip(values).filter(|(_, value)| !value.is_empty()) {
        notes.set(name, value);
    }
    notes
}

fn replay(moves: &str, rules: Rules) -> Result<Game, Fault> {
    let moves: String = moves.chars().map(half_width).filter(|c| !c.is_whitespace()).collect();
    let mut game = Game::new(rules);
    for word in moves.split(';').filter(|word| !word.is_empty()) {
        let (side, next) = read_move(&word.to_ascii_uppercase())
            .ok_or_else(|| Fault::unexpected("a move such as B(H,8)", word))?;
        play_as(&mut game, side, next)?;
    }
    Ok(game)
}

fn read_move(word: &str) -> Option<(Side, Move)> {
    let (colour, rest) = word.split_once('(')?;
    let (point, mark) = rest.split_once(')')?;
    let side = [Side::Black, Side::White][["B", "W"].iter().position(|&name| name == colour)?];
    let is_mark = mark.starts_with("MARK[") && mark.ends_with(']') && !mark.contains('(');
    Some((side, point.replacen(',', "", 1).parse().ok()?)).filter(|_| mark.is_empty() || is_mark)
}
