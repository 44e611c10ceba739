//! SGF's brackets, whatever they mean. Nodes are read one at a time and never kept.

use lianzhu_rules::Notes;

use super::value::{is_name_character, read_value};
use crate::{Fault, Limit, Place, ReadError};

/// The properties that a game tree holds in other ways than as notes, or that describe the file
/// rather than the game.
pub(super) const STRUCTURAL: [&str; 13] =
    ["B", "W", "KO", "AB", "AW", "AE", "PL", "C", "FF", "GM", "CA", "AP", "SZ"];

/// What follows one semicolon.
pub(super) struct Node {
    pub place: Place,
    /// All of them, the moves and `C` included.
    pub properties: Notes,
}

/// Where the first game starts, past any prose with brackets of its own.
pub(crate) fn find_game(text: &str) -> Option<usize> {
    let opens_game = |after: &str| {
        let after = after.trim_start();
        let node = after.strip_prefix(';').map(str::trim_start);
        let body = node.unwrap_or(after);
        let past_name = body.trim_start_matches(|c: char| c.is_ascii_alphanumeric());
        let named = past_name.len() < body.len();
        match node {
            Some(_) if named => past_name.trim_start().chars().next().is_none_or(|c| c == '['),
            Some(_) => body.chars().next().is_none_or(|c| ";()[".contains(c)),
            None => {
                named
                    && !body.starts_with(|c: char| c.is_ascii_digit())
                    && body.len() - past_name.len() <= 2
                    && past_name.starts_with('[')
            }
        }
    };
    text.match_indices('(').map(|(at, _)| at).find(|&at| opens_game(&text[at + 1..]))
}

/// Whether the text opens a node with a property that only a game's first node has.
fn opens_header(text: &str) -> bool {
    const ROOT: [&str; 10] = ["FF[", "GM[", "SZ[", "CA[", "AP[", "RU[", "PB[", "PW[", "EV[", "DT["];
    let node = text.strip_prefix('(').and_then(|inside| inside.trim_start().strip_prefix(';'));
    node.is_some_and(|node| ROOT.iter().any(|name| node.trim_start().starts_with(name)))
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
    /// Whether the text may have been decoded wrongly, so that a value's end is in doubt.
    wary: bool,
    /// The first value whose end had to be mended for that reason.
    pub mended: Option<Place>,
}

impl Iterator for Scanner<'_> {
    type Item = Node;

    fn next(&mut self) -> Option<Node> {
        self.node().ok()?
    }
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str, wary: bool) -> Scanner<'a> {
        Scanner { rest: text, line: 1, column: 1, wary, mended: None }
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

    /// Passes the text up to where another game seems to start, and gives a scanner of that text
    /// alone. It does not count brackets, so it finds the way on after a game that has lost one.
    pub fn take_game(&mut self) -> Scanner<'a> {
        let is_bare = !opens_header(self.rest);
        let starts = self.rest.match_indices('(').map(|(at, _)| at).filter(|&at| at > 0);
        let mut starts = starts.filter(|&at| {
            opens_header(&self.rest[at..]) || (is_bare && self.rest[..at].ends_with('\n'))
        });
        let end = starts.next().unwrap_or(self.rest.len());
        let game = Scanner { rest: &self.rest[..end], ..self.clone() };
        self.skip(end);
        game
    }

    /// Whether another game seems to start between here and a later place.
    pub fn has_header_before(&self, later: &Scanner) -> bool {
        let text = &self.rest[..self.rest.len() - later.rest.len()];
        text.match_indices('(').skip(1).any(|(at, _)| opens_header(&text[at..]))
    }

    pub fn is_at_end(&self) -> bool {
        self.rest.is_empty()
    }

    /// Checks and passes the pair of round brackets that opens here.
    pub fn skip_variation(&mut self) -> Result<(), ReadError> {
        let mut open: Vec<Place> = Vec::new();
        let mut expected = "'('";
        loop {
            let place = self.place();
            if self.eat('(') {
                open.push(place);
                Limit::Nesting.check(open.len()).map_err(|fault| fault.at(place))?;
                while self.node()?.is_some() {}
                expected = "a property, ';', '(' or ')'";
            } else if self.eat(')') {
                open.pop();
                expected = "'(' or ')' after a variation";
            } else if let Some(&unclosed) = open.last().filter(|_| self.rest.is_empty()) {
                return Err(Fault::Unclosed('(').at(unclosed));
            } else {
                return Err(self.unexpected(expected));
            }
            if open.is_empty() {
                return Ok(());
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
        Place::Column { line: self.line, column: self.column }
    }

    fn node(&mut self) -> Result<Option<Node>, ReadError> {
        let mut node = Node { place: self.place(), properties: Notes::default() };
        let opened = self.eat(';');
        while self.rest.starts_with(is_name_character) {
            self.property(&mut node.properties)?;
        }
        // Some programs leave out the semicolon before the first node.
        Ok((opened || !node.properties.is_empty()).then_some(node))
    }

    fn property(&mut self, properties: &mut Notes) -> Result<(), ReadError> {
        let place = self.place();
        let word = self.rest.split(|c| !is_name_character(c)).next().unwrap_or_default();
        self.skip(word.len());
        if !self.rest.starts_with('[') {
            return Err(Fault::unexpected("a property with a value in [ ]", word).at(place));
        }
        // Old files spell names out around their capitals: `AddBlack` is `AB`.
        let name = match word.len() > 2 && word.contains(|c: char| c.is_ascii_uppercase()) {
            true => word.replace(|c: char| c.is_ascii_lowercase(), ""),
            false => word.to_ascii_uppercase(),
        };
        properties.add(&name, std::iter::from_fn(|| self.value()));
        if self.rest.starts_with('[') { Err(Fault::Unclosed('[').at(self.place())) } else { Ok(()) }
    }

    /// The value that comes next, if one does and is closed.
    fn value(&mut self) -> Option<String> {
        let value = read_value(self.rest.strip_prefix('[')?, self.wary)?;
        self.mended = self.mended.or(value.mended.then(|| self.place()));
        self.skip(self.rest.len() - value.rest.len());
        Some(value.text)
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
