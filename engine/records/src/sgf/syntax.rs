//! SGF's brackets, read in one loop into flat lists, whatever they mean.

use lianzhu_rules::Property;

use crate::read::Reading;
use crate::{Fault, Limit, Place, ReadError};

/// What one pair of round brackets holds. A game is a list of them, its trunk first.
pub(super) struct Variation {
    pub place: Place,
    pub nodes: Vec<Node>,
    /// The places in that list of the variations that follow the last node.
    pub branches: Vec<usize>,
}

/// What follows one semicolon.
pub(super) struct Node {
    pub place: Place,
    /// Each name once: the values of a repeated property are joined.
    pub properties: Vec<Property>,
}

impl Node {
    pub fn values(&self, name: &str) -> &[String] {
        (self.properties.iter().find(|property| property.name == name))
            .map_or(&[], |property| &property.values)
    }
}

/// Where the first game starts, past any prose with brackets of its own.
pub(crate) fn find_game(text: &str) -> Option<usize> {
    let opens_game = |after: &str| {
        let after = after.trim_start();
        let node = after.strip_prefix(';').map(str::trim_start);
        let body = node.unwrap_or(after);
        let past_name = body.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        let named = past_name.len() < body.len();
        match node {
            Some(_) if named => past_name.trim_start().chars().next().is_none_or(|c| c == '['),
            Some(_) => body.chars().next().is_none_or(|c| ";()[".contains(c)),
            None => named && body.len() - past_name.len() <= 2 && past_name.starts_with('['),
        }
    };
    text.match_indices('(').map(|(at, _)| at).find(|&at| opens_game(&text[at + 1..]))
}

pub(super) struct Scanner<'a> {
    rest: &'a str,
    line: usize,
    column: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Scanner<'a> {
        Scanner { rest: text, line: 1, column: 1 }
    }

    /// The next game's variations, or `None` if only prose is left.
    pub fn next_game(
        &mut self,
        reading: &mut Reading,
    ) -> Result<Option<Vec<Variation>>, ReadError> {
        let start = find_game(self.rest).unwrap_or(self.rest.len());
        // Moves outside any game mean that a bracket is missing or closes too early.
        let stray = [";B[", ";W["].iter().filter_map(|node| self.rest[..start].find(node)).min();
        self.skip(stray.unwrap_or(start));
        if stray.is_some() {
            return Err(self.unexpected("'(' to start a game"));
        }
        if self.rest.is_empty() { Ok(None) } else { self.game(reading).map(Some) }
    }

    fn game(&mut self, reading: &mut Reading) -> Result<Vec<Variation>, ReadError> {
        let mut variations: Vec<Variation> = Vec::new();
        let mut open: Vec<usize> = Vec::new();
        loop {
            self.skip_spaces();
            let place = self.place();
            reading.count_items(place, 1)?;
            let index = variations.len();
            let current = open.last().map(|&index| &mut variations[index]);
            match (self.rest.chars().next(), current) {
                (Some('('), parent) => {
                    if let Some(parent) = parent {
                        parent.branches.push(index);
                    }
                    open.push(index);
                    Limit::Nesting.check(open.len()).map_err(|fault| fault.at(place))?;
                    variations.push(Variation { place, nodes: Vec::new(), branches: Vec::new() });
                    self.skip(1);
                }
                (Some(')'), _) => {
                    self.skip(1);
                    open.pop();
                    if open.is_empty() {
                        return Ok(variations);
                    }
                }
                (None, Some(current)) => return Err(Fault::Unclosed('(').at(current.place)),
                (_, Some(current)) if !current.branches.is_empty() => {
                    return Err(self.unexpected("'(' or ')' after a variation"));
                }
                (Some(';'), Some(current)) => {
                    current.nodes.push(Node { place, properties: Vec::new() });
                    self.skip(1);
                }
                (Some(letter), Some(current)) if letter.is_ascii_alphabetic() => {
                    // Some programs leave out the semicolon before the first node.
                    let first = Node { place, properties: Vec::new() };
                    let mut node = current.nodes.pop().unwrap_or(first);
                    self.property(&mut node.properties, reading)?;
                    current.nodes.push(node);
                }
                _ => return Err(self.unexpected("a property, ';', '(' or ')'")),
            }
        }
    }

    fn property(
        &mut self,
        all: &mut Vec<Property>,
        reading: &mut Reading,
    ) -> Result<(), ReadError> {
        let place = self.place();
        let length = self.rest.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(self.rest.len());
        let word = self.skip(length);
        // Old files spell names out around their capitals: `AddBlack` is `AB`.
        let name = match word.replace(|c: char| c.is_ascii_lowercase(), "") {
            capitals if capitals.is_empty() || word.len() <= 2 => word.to_ascii_uppercase(),
            capitals => capitals,
        };
        let index = all.iter().position(|known| known.name == name).unwrap_or_else(|| {
            all.push(Property { name, values: Vec::with_capacity(1) });
            all.len() - 1
        });
        Limit::Properties.check(all.len()).map_err(|fault| fault.at(place))?;
        self.skip_spaces();
        if !self.rest.starts_with('[') {
            return Err(Fault::unexpected("a property with a value in [ ]", word).at(place));
        }
        all[index].values.push(self.value()?);
        while self.rest.starts_with('[') {
            reading.count_items(place, 1)?;
            all[index].values.push(self.value()?);
        }
        Ok(())
    }

    /// The text in square brackets, with its escapes undone.
    fn value(&mut self) -> Result<String, ReadError> {
        let mut value = String::new();
        let mut characters = self.rest.char_indices().skip(1);
        while let Some((at, character)) = characters.next() {
            match character {
                ']' => {
                    self.skip(at + 1);
                    self.skip_spaces();
                    return Ok(value);
                }
                '\\' => value.extend(characters.next().map(|(_, c)| c).filter(|&c| c != '\n')),
                _ => value.push(character),
            }
        }
        Err(Fault::Unclosed('[').at(self.place()))
    }

    fn skip(&mut self, bytes: usize) -> &'a str {
        let (skipped, rest) = self.rest.split_at(bytes);
        for character in skipped.chars() {
            (self.line, self.column) =
                if character == '\n' { (self.line + 1, 1) } else { (self.line, self.column + 1) };
        }
        self.rest = rest;
        skipped
    }

    fn skip_spaces(&mut self) {
        self.skip(self.rest.len() - self.rest.trim_start().len());
    }

    fn place(&self) -> Place {
        Place { line: self.line, column: Some(self.column) }
    }

    fn unexpected(&self, expected: &'static str) -> ReadError {
        Fault::unexpected(expected, self.rest.lines().next().unwrap_or_default()).at(self.place())
    }
}
