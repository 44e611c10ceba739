//! Piskvork's PSQ: a header, one-based `x,y,ms` lines from the top left, then perhaps two names,
//! a status number and a line such as `2,Renju`.

use std::fmt::Write;

use lianzhu_rules::{Game, GameTree, NodeId, Rules, Size};

use crate::problem::excerpt;
use crate::reading::{Reading, play};
use crate::sgf::{MOVE_TIME, result_value};
use crate::{Fault, Oddity, Place, ReadError, rule_names};

const HEADER: &str = "Piskvorky";
/// What Piskvork calls players who are not programs.
const PEOPLE: [&str; 2] = ["homo-1", "homo-2"];

/// Where the first header line starts.
pub(crate) fn find_header(text: &str) -> Option<usize> {
    crate::text::find_line(text, |line| header(line).is_some())
}

/// What follows the first word, if the line is a header rather than prose about Piskvorky.
fn header(line: &str) -> Option<&str> {
    let (word, rest) = line.trim().trim_start_matches('"').split_at_checked(HEADER.len())?;
    let rest = rest.trim_start();
    let sized = rest.trim_start_matches(|c: char| c.is_ascii_digit()).trim_start();
    let is_header = rest.is_empty() || (sized.len() < rest.len() && sized.starts_with(['x', 'X']));
    (word.eq_ignore_ascii_case(HEADER) && (is_header || rest.parse::<u32>().is_ok()))
        .then_some(rest)
}

/// The fields of a line, which a spreadsheet may have quoted, padded or separated otherwise.
fn fields(line: &str) -> Vec<&str> {
    let mut fields: Vec<_> =
        line.split([',', ';', '\t']).map(|field| field.trim().trim_matches('"').trim()).collect();
    while fields.last() == Some(&"") {
        fields.pop();
    }
    fields
}

#[derive(Default)]
struct Record<'a> {
    size: Option<(u32, u32)>,
    counts_from_zero: bool,
    moves: Vec<(Place, [i64; 2], Option<i64>)>,
    /// In Piskvork's order, which is that of the colours unless its second player began.
    names: Vec<&'a str>,
    second_began: bool,
    rule: Option<Rules>,
    past_moves: bool,
}

/// Reads every record in the text: files are often joined end to end.
pub(crate) fn read(text: &str, reading: &mut Reading) -> Result<(), ReadError> {
    let mut lines = (1..).map(Place::Line).zip(text.lines()).peekable();
    while let Some((place, line)) = lines.next() {
        let Some(rest) = header(line) else { continue };
        let body = std::iter::from_fn(|| lines.next_if(|(_, line)| header(line).is_none()));
        let size = read_size(rest);
        let second_began = fields(rest).get(2) == Some(&"1");
        let added = match size {
            Some(_) => {
                Record { size, second_began, ..Record::default() }.read(place, body, reading)
            }
            None => Err(Fault::unexpected("a size such as 15x15", rest).at(place)),
        };
        reading.survive(added)?;
    }
    Ok(())
}

/// Reads Piskvork's older record, a `.rec`: two names, then the moves, counted from 0. It has no size.
pub(crate) fn read_rec(text: &str, reading: &mut Reading) -> Result<(), ReadError> {
    let mut lines = (1..).map(Place::Line).zip(text.trim_start().lines());
    let mut record = Record { counts_from_zero: true, ..Record::default() };
    for (place, name) in lines.by_ref().take(2) {
        let is_move = |fields: Vec<&str>| fields.len() > 1 && fields[0].parse::<i64>().is_ok();
        if is_move(fields(name)) {
            return Err(Fault::unexpected("a player's name", name).at(place));
        }
        record.names.push(name.trim());
    }
    if record.names.len() < 2 {
        return Err(Fault::CutShort.into());
    }
    record.read(Place::Line(1), lines, reading)
}

fn read_size(text: &str) -> Option<(u32, u32)> {
    let (width, height) = fields(text).first()?.split_once(['x', 'X'])?;
    Some((width.trim().parse().ok()?, height.trim().parse().ok()?))
}

impl<'a> Record<'a> {
    fn read(
        mut self,
        start: Place,
        lines: impl Iterator<Item = (Place, &'a str)>,
        reading: &mut Reading,
    ) -> Result<(), ReadError> {
        for (place, line) in lines {
            self.read_line(place, line.trim(), reading)?;
        }
        self.finish(start, reading)
    }

    fn read_line(
        &mut self,
        place: Place,
        line: &'a str,
        reading: &mut Reading,
    ) -> Result<(), ReadError> {
        const MOVE: &str = "a move as x,y or x,y,milliseconds";
        let fields = fields(line);
        let numbers: Vec<Option<i64>> = fields.iter().map(|field| field.parse().ok()).collect();
        match numbers[..] {
            [] => return Ok(()),
            [Some(x), Some(y)] | [Some(x), Some(y), Some(_)] if !self.past_moves => {
                // One move more than the largest board holds is enough to be refused.
                if self.moves.len() <= usize::from(Size::MAX_SIDE).pow(2) {
                    self.moves.push((place, [x, y], numbers.get(2).copied().flatten()));
                }
                return Ok(());
            }
            // Whatever ended the moves was a damaged move, and must not pass for a name.
            [Some(_), Some(_)] | [Some(_), Some(_), Some(_)] => {
                let name = self.names.first().filter(|_| !self.counts_from_zero);
                let found = name.copied().unwrap_or(line);
                let place =
                    self.moves.last().map_or(place, |last| Place::Line(last.0.number() + 1));
                return Err(Fault::unexpected(MOVE, found).at(place));
            }
            // The status is -1 or 0 where there are no names; a larger number is half a move.
            [Some(status)] if self.past_moves || (status <= 2 && !line.ends_with(',')) => {}
            [Some(0..=2), None] => {
                self.rule = rule_names::parse(fields[1]);
                match self.rule {
                    None if self.past_moves => {
                        reading.warn(place, Oddity::UnknownRule(excerpt(fields[1])));
                    }
                    None => return Err(Fault::unexpected(MOVE, line).at(place)),
                    Some(_) => {}
                }
            }
            _ if !self.past_moves && numbers.iter().any(Option::is_some) => {
                return Err(Fault::unexpected(MOVE, line).at(place));
            }
            [_] if self.names.len() < 2 => self.names.push(fields[0]),
            _ if self.names.len() < 2 => self.names.push(line),
            _ => reading.warn(place, Oddity::SkippedText(excerpt(line))),
        }
        self.past_moves = true;
        Ok(())
    }

    fn finish(self, place: Place, reading: &mut Reading) -> Result<(), ReadError> {
        let rules = reading.rules(place, self.size, self.rule)?;
        let game = reading
            .with_fitting_rules(place, rules, self.rule.is_some(), |_, rules| self.replay(rules))?;
        let mut tree = GameTree::from_game(&game);
        let nodes: Vec<NodeId> = tree.line_from(NodeId::ROOT).skip(1).collect();
        for (node, (_, _, time)) in nodes.into_iter().zip(&self.moves) {
            if let Some(time @ 1..) = time {
                tree.notes_mut(node).set(MOVE_TIME, time.to_string());
            }
        }
        let root = tree.notes_mut(NodeId::ROOT);
        let properties = if self.second_began { ["PW", "PB"] } else { ["PB", "PW"] };
        for (property, name) in properties.into_iter().zip(self.names) {
            if !["", "?"].contains(&name) && !PEOPLE.contains(&name) {
                root.set(property, name);
            }
        }
        game.outcome().into_iter().for_each(|outcome| root.set("RE", result_value(outcome)));
        reading.add_game(place, tree, self.rule.is_some())
    }

    fn replay(&self, rules: Rules) -> Result<Game, ReadError> {
        let mut game = Game::new(rules);
        let first = i64::from(!self.counts_from_zero);
        for &(place, [x, y], _) in &self.moves {
            (rules.size().from_top_left(x.saturating_sub(first), y.saturating_sub(first)))
                .ok_or_else(|| Fault::OffBoard(format!("{x},{y}"), rules.size()))
                .and_then(|point| play(&mut game, point.into()))
                .map_err(|fault| fault.at(place))?;
        }
        Ok(game)
    }
}

/// The main line of a game that starts on an empty board; `None` if it has a pass.
pub(crate) fn write(tree: &GameTree) -> Option<String> {
    let (rules, size) = (tree.rules(), tree.rules().size());
    let mut text = format!("{HEADER} {size}, 11:11, 0\n");
    for node in tree.line_from(NodeId::ROOT).skip(1) {
        let (x, y) = size.to_top_left(tree.move_at(node)?.point()?);
        let time: u32 = tree.notes(node).get(MOVE_TIME).and_then(|ms| ms.parse().ok()).unwrap_or(0);
        let _ = writeln!(text, "{},{},{time}", x + 1, y + 1);
    }
    // Piskvork takes the next two lines for the players, whatever they are.
    for (property, nobody) in ["PB", "PW"].into_iter().zip(PEOPLE) {
        let name = tree.notes(NodeId::ROOT).get(property).and_then(plain_name);
        let _ = writeln!(text, "{}", name.as_deref().unwrap_or(nobody));
    }
    text.push_str("-1\n");
    if rules.rule_set() != Rules::GOMOKU.rule_set() {
        let mut name = rule_names::name(rules);
        name[..1].make_ascii_uppercase();
        let _ = writeln!(text, "0,{name}");
    }
    Some(text)
}

/// PSQ has no escapes, so a name is changed until it cannot be taken for another kind of line.
fn plain_name(name: &str) -> Option<String> {
    let name = name.replace(|c: char| c.is_control() || ",;\"".contains(c), " ");
    match name.trim() {
        "" => None,
        name if name.parse::<i64>().is_ok() || header(name).is_some() => Some(format!("'{name}'")),
        name => Some(name.to_owned()),
    }
}
