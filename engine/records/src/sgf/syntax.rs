//! SGF's brackets, whatever they mean. Nodes are read one at a time and never kept.

use lianzhu_rules::Property;

use crate::{Fault, Limit, Place, ReadError};

/// The properties that a game tree holds in other ways than as notes, or that describe the file
/// rather than the game.
pub(super) const STRUCTURAL: [&str; 12] =
    ["B", "W", "AB", "AW", "AE", "PL", "C", "FF", "GM", "CA", "AP", "SZ"];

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

/// A place in the text, never at a space. A copy is a bookmark.
///
/// Within a game whose brackets [`Scanner::skip_variation`] has found sound, it is an iterator over
/// the nodes up to the next round bracket.
#[derive(Clone)]
pub(super) struct Scanner<'a> {
    rest: &'a str,
    line: usize,
    column: usize,
}

impl Iterator for Scanner<'_> {
    type Item = Node;

    fn next(&mut self) -> Option<Node> {
        self.node().ok()?
    }
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Scanner<'a> {
        Scanner { rest: text, line: 1, column: 1 }
    }

    /// Passes over prose, and says whether a game follows.
    pub fn reach_game(&mut self) -> Result<bool, ReadError> {
        let start = find_game(self.rest).unwrap_or(self.rest.len());
        // Moves outside any game mean that a bracket is missing or closes too early.
        let stray = [";B[", ";W["].iter().filter_map(|node| self.rest[..start].find(node)).min();
        self.skip(stray.unwrap_or(start));
        match stray {
            Some(_) => Err(self.unexpected("'(' to start a game")),
            None => Ok(!self.rest.is_empty()),
        }
    }

    /// Checks and passes the pair of round brackets that opens here, and counts the items in it.
    pub fn skip_variation(&mut self) -> Result<usize, ReadError> {
        let mut open: Vec<Place> = Vec::new();
        let mut expected = "'('";
        let mut items = 0;
        loop {
            let place = self.place();
            if self.eat('(') {
                open.push(place);
                Limit::Nesting.check(open.len()).map_err(|fault| fault.at(place))?;
                while let Some(node) = self.node()? {
                    items += 1 + node.properties.iter().map(|p| p.values.len()).sum::<usize>();
                }
                expected = "a property, ';', '(' or ')'";
            } else if self.eat(')') {
                open.pop();
                expected = "'(' or ')' after a variation";
            } else if let Some(&unclosed) = open.last().filter(|_| self.rest.is_empty()) {
                return Err(Fault::Unclosed('(').at(unclosed));
            } else {
                return Err(self.unexpected(expected));
            }
            items += 1;
            if open.is_empty() {
                return Ok(items);
            }
        }
    }

    /// Passes the rest of the variation that it is in, up to its closing bracket.
    pub fn skip_to_close(&mut self) -> Result<(), ReadError> {
        while self.node()?.is_some() {}
        while self.rest.starts_with('(') {
            self.skip_variation()?;
        }
        Ok(())
    }

    /// The nodes from here on, through the first branch of every fork.
    pub fn main_line(mut self) -> impl Iterator<Item = Node> {
        std::iter::from_fn(move || {
            while self.eat('(') {}
            self.next()
        })
    }

    /// Passes this character, if it comes next.
    pub fn eat(&mut self, character: char) -> bool {
        let found = self.rest.starts_with(character);
        self.skip(usize::from(found));
        found
    }

    pub fn place(&self) -> Place {
        Place { line: self.line, column: Some(self.column) }
    }

    fn node(&mut self) -> Result<Option<Node>, ReadError> {
        let mut node = Node { place: self.place(), properties: Vec::new() };
        let opened = self.eat(';');
        while self.rest.starts_with(|c: char| c.is_ascii_alphabetic()) {
            self.property(&mut node.properties)?;
        }
        // Some programs leave out the semicolon before the first node.
        Ok((opened || !node.properties.is_empty()).then_some(node))
    }

    fn property(&mut self, all: &mut Vec<Property>) -> Result<(), ReadError> {
        let place = self.place();
        let length = self.rest.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(self.rest.len());
        let word = &self.rest[..length];
        self.skip(length);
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
        if !self.rest.starts_with('[') {
            return Err(Fault::unexpected("a property with a value in [ ]", word).at(place));
        }
        while self.rest.starts_with('[') {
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
                    return Ok(value);
                }
                '\\' => value.extend(characters.next().map(|(_, c)| c).filter(|&c| c != '\n')),
                _ => value.push(character),
            }
        }
        Err(Fault::Unclosed('[').at(self.place()))
    }

    /// Passes some bytes, and the spaces after them.
    fn skip(&mut self, bytes: usize) {
        let rest = self.rest[bytes..].trim_start();
        for character in self.rest[..self.rest.len() - rest.len()].chars() {
            self.line += usize::from(character == '\n');
            self.column = if character == '\n' { 1 } else { self.column + 1 };
        }
        self.rest = rest;
    }

    fn unexpected(&self, expected: &'static str) -> ReadError {
        Fault::unexpected(expected, self.rest.lines().next().unwrap_or_default()).at(self.place())
    }
}
