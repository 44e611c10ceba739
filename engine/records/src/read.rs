//! Reading the games of a file or a text: all at once, one by one, or as openings.

use std::path::Path;

use lianzhu_rules::{Game, GameTree, Rules};

use crate::reading::{Purpose, Reading, Sink, play};
use crate::{Encoding, Fault, Format, Input, Limit, Oddity, ReadError, Warning, text};

/// What the user knows of a file. An `Option<Rules>` converts to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ReadOptions {
    /// The size and the rule where a record names none; without it they are those of gomoku.
    pub rules: Option<Rules>,
    /// The encoding, whatever the file says or seems to be.
    pub encoding: Option<Encoding>,
}

impl From<Option<Rules>> for ReadOptions {
    fn from(rules: Option<Rules>) -> ReadOptions {
        ReadOptions { rules, encoding: None }
    }
}

/// What a file holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Collection {
    /// The format that it turned out to be in. One that is only ever read counts as a list of moves.
    pub format: Format,
    /// Its games. Never empty.
    pub games: Vec<GameTree>,
    /// For each game, whether its record names the rule.
    pub rule_named: Vec<bool>,
    /// The encoding that the text was read in, if that was a guess or does not fit the bytes. The
    /// text may then be wrong, and must not replace the file unasked.
    pub guessed: Option<Encoding>,
    /// What was dropped or guessed.
    pub warnings: Vec<Warning>,
}

/// What became of a file whose games were handed over one by one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Streamed {
    /// How many faulty games were left out.
    pub skipped: usize,
    /// The fault of the first of them.
    pub first_fault: Option<ReadError>,
    /// What was dropped or guessed.
    pub warnings: Vec<Warning>,
}

/// Reads a file.
pub fn read_file(path: &Path, options: impl Into<ReadOptions>) -> Result<Collection, ReadError> {
    Input::open(path, None)?.collect(options.into())
}

/// As [`read_file`], for bytes.
pub fn read_bytes(bytes: &[u8], options: impl Into<ReadOptions>) -> Result<Collection, ReadError> {
    Input::from_reader(None, bytes, None)?.collect(options.into())
}

/// As [`read_file`], for text such as a clipboard's.
///
/// ```
/// let record = lianzhu_records::read_text("1. H8, I9  2. I7", None).unwrap();
/// assert_eq!(record.games[0].main_game().moves().len(), 3);
/// ```
pub fn read_text(text: &str, expected: Option<Rules>) -> Result<Collection, ReadError> {
    Limit::Bytes.check(text.len())?;
    let mut reading = Reading::new(expected, Purpose::Games);
    let format = text::read(&text::tidy(text), None, None, &mut reading)?;
    collection(format, reading)
}

/// Reads a file of openings for a game: each line, or each record's main line, is one. None of
/// them is over, and there is at least one.
pub fn read_openings(
    path: &Path,
    rules: Rules,
    encoding: Option<Encoding>,
) -> Result<(Vec<Game>, Vec<Warning>), ReadError> {
    let mut input = Input::open(path, None)?;
    let mut reading = Reading::new(Some(rules), Purpose::Openings);
    let read = input.read(encoding, &mut reading).and_then(|_| require_game(&reading));
    read.map_err(|error| input.name(error))?;
    reading.warnings.retain(|warning| !matches!(warning.oddity, Oddity::OwnRules(_)));
    let mut openings = Vec::new();
    for (tree, &place) in reading.games.iter().zip(&reading.places) {
        openings.push(as_opening(tree, rules).map_err(|fault| input.name(fault.at(place)))?);
    }
    Ok((openings, reading.all_warnings()))
}

impl Input<'_> {
    /// Reads all its games. A faulty game is an error in SGF, PSQ, C5 and lists; in the other
    /// formats it is skipped with a warning, as long as some game is sound.
    pub fn collect(mut self, options: ReadOptions) -> Result<Collection, ReadError> {
        let mut reading = Reading::new(options.rules, Purpose::Games);
        let format = self.read(options.encoding, &mut reading);
        format.and_then(|format| collection(format, reading)).map_err(|error| self.name(error))
    }

    /// Hands over its games one by one, and keeps none. A faulty game of any format is skipped.
    pub fn stream<'s>(
        &mut self,
        options: ReadOptions,
        sink: &'s mut Sink<'s>,
    ) -> Result<Streamed, ReadError> {
        let mut reading = Reading::new(options.rules, Purpose::Games);
        reading.sink = Some(sink);
        self.read(options.encoding, &mut reading).map_err(|error| self.name(error))?;
        if reading.added + reading.skipped == 0 {
            return Err(self.name(Fault::NoGame.into()));
        }
        Ok(Streamed {
            skipped: reading.skipped,
            first_fault: reading.faulty.first().map(|(_, error)| self.name(error.clone())),
            warnings: reading.all_warnings(),
        })
    }
}

/// The tree's main line, played under the match's rules rather than its own.
fn as_opening(tree: &GameTree, rules: Rules) -> Result<Game, Fault> {
    if tree.rules().size() != rules.size() {
        return Err(Fault::OtherBoard { found: tree.rules().size(), wanted: rules });
    }
    let mut game = Game::from_fen(rules, &tree.start().fen())?;
    tree.main_line().try_for_each(|next| play(&mut game, next))?;
    if game.is_over() { Err(Fault::Finished(rules)) } else { Ok(game) }
}

fn require_game(reading: &Reading) -> Result<(), ReadError> {
    match reading.faulty.first() {
        _ if reading.added > 0 => Ok(()),
        Some((_, error)) => Err(error.clone()),
        None => Err(ReadError { guessed: reading.guessed(), ..Fault::NoGame.into() }),
    }
}

fn collection(format: Format, reading: Reading) -> Result<Collection, ReadError> {
    require_game(&reading)?;
    let guessed = reading.guessed();
    let warnings = reading.all_warnings();
    let Reading { games, rule_named, .. } = reading;
    Ok(Collection { format, games, rule_named, guessed, warnings })
}
