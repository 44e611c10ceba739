//! Files with a game a line: moves (`h8 i9`), a FEN with or without moves, or Gomocup's offsets.
//! `line` reads the words of one line, and `entry` joins lines into a game.

mod entry;
mod line;
mod prose;
mod write;

use lianzhu_rules::GameTree;

use crate::problem::excerpt;
use crate::reading::{Purpose, Reading};
use crate::{Fault, Format, Oddity, Place, ReadError};
use entry::Entry;
use line::Line;
pub(crate) use write::{moves_line, offsets_line};

pub(crate) fn read(text: &str, reading: &mut Reading) -> Result<Format, ReadError> {
    // The words for the colours are too few to guess an encoding by, but the moves are ASCII.
    let recoloured = reading.guessed().and_then(|_| prose::with_unknown_colours(text));
    let text = recoloured.as_deref().unwrap_or(text);
    let purpose = reading.purpose;
    let is_column = purpose == Purpose::Games;
    let mut list = List { reading, format: None, held: Vec::new(), is_column };
    let mut current = Entry::default();
    let mut lines = (1..).map(Place::Line).zip(text.lines()).peekable();
    while let Some((place, text)) = lines.next() {
        if text.trim().is_empty() {
            continue;
        }
        let read = Line::read(text).and_then(|line| {
            let continues = current.is_continued_by(&line, purpose);
            let doubt = current.doubt_about(&line, purpose).filter(|_| !continues);
            let mut entry = if continues { current.clone() } else { current.next(place) };
            entry.add(place, line).map(|()| (entry, continues, doubt))
        });
        match read {
            Ok((entry, continues, doubt)) => {
                let earlier = std::mem::replace(&mut current, entry);
                if !continues {
                    list.finish(earlier)?;
                }
                if let Some(doubt) = doubt {
                    list.reading.warn(place, doubt);
                }
            }
            Err(fault) => {
                let words = prose::plain(prose::without_comment(text));
                let is_command =
                    matches!(fault, Fault::Decision(_)) && text.starts_with("position");
                let is_prose = prose::is_prose(&words) && !is_command;
                let is_title = list.format.is_none() && current.is_empty() && is_prose;
                // Between games only a heading is passed over: other text may be a damaged game.
                if !is_title && !prose::is_heading(&words) {
                    list.reading.survive(Err(fault.at(place)))?;
                    if list.is_column && current.only_move().is_some() {
                        return Ok(Format::Moves);
                    }
                    // The other lines of a numbered game go with the faulty one.
                    let continues = current.is_numbered() && !starts_numbering(text);
                    let earlier = std::mem::take(&mut current);
                    if !continues {
                        list.finish(earlier)?;
                    }
                    if continues || (starts_numbering(text) && text.contains("2.")) {
                        while lines.next_if(|(_, next)| continues_numbering(next)).is_some() {}
                    }
                    continue;
                }
                list.reading.warn(place, Oddity::SkippedText(excerpt(text)));
                // A rule such as `=====` may lie within a game, but `Game 2` ends one.
                if is_title || words.contains(char::is_alphabetic) {
                    list.finish(std::mem::take(&mut current))?;
                }
            }
        }
    }
    list.finish(current)?;
    if let Some(column) = std::mem::take(&mut list.held).into_iter().reduce(Entry::join) {
        list.add_game(&column)?;
    }
    Ok(list.format.unwrap_or(Format::Moves))
}

fn starts_numbering(line: &str) -> bool {
    matches!(line.trim_start().as_bytes(), [b'1', after, ..] if !after.is_ascii_digit())
}

fn continues_numbering(line: &str) -> bool {
    !line.trim().is_empty() && !starts_numbering(line)
}

struct List<'a, 's> {
    reading: &'a mut Reading<'s>,
    /// That of the first game.
    format: Option<Format>,
    /// Whether every line so far is a different single move, so that all may be one game.
    is_column: bool,
    /// Those lines.
    held: Vec<Entry>,
}

impl List<'_, '_> {
    fn finish(&mut self, entry: Entry) -> Result<(), ReadError> {
        if entry.is_empty() {
            return Ok(());
        }
        self.format.get_or_insert(entry.format());
        let only = entry.only_move();
        self.is_column &= only.is_some() && self.held.iter().all(|held| held.only_move() != only);
        self.held.push(entry);
        if !self.is_column {
            std::mem::take(&mut self.held).iter().try_for_each(|entry| self.add_game(entry))?;
        }
        Ok(())
    }

    fn add_game(&mut self, entry: &Entry) -> Result<(), ReadError> {
        let added = self.replay(entry);
        self.reading.survive(added)
    }

    fn replay(&mut self, entry: &Entry) -> Result<(), ReadError> {
        let place = entry.place;
        let named = entry.start.named;
        let rules = self.reading.rules(place, entry.start.size(), named)?;
        let game =
            (self.reading).with_fitting_rules(place, rules, named.is_some(), |_, rules| {
                entry.replay(rules)
            })?;
        self.reading.add_game(place, GameTree::from_game(&game), named.is_some())
    }
}
