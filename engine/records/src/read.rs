//! Reading games from a file or a text, whose format is told by its content.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use lianzhu_rules::{Game, GameTree, Rules};

use crate::reading::{Purpose, Reading, play};
use crate::{Encoding, Fault, Format, Limit, Oddity, Place, ReadError, Warning};
use crate::{c5, encoding, list, psq, sgf};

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
    /// The format that it turned out to be in. A C5 record counts as a list of moves.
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

/// Reads a file.
pub fn read_file(path: &Path, options: impl Into<ReadOptions>) -> Result<Collection, ReadError> {
    with_file(path, |bytes| read_bytes(bytes, options))
}

/// As [`read_file`], for bytes.
pub fn read_bytes(bytes: &[u8], options: impl Into<ReadOptions>) -> Result<Collection, ReadError> {
    let options = options.into();
    let mut reading = Reading::new(options.rules, Purpose::Games);
    let format = decode_and_read(bytes, options.encoding, &mut reading)?;
    Ok(collection(format, reading))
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
    let format = read(&tidy(text), &mut reading)?;
    Ok(collection(format, reading))
}

/// Reads a file of openings for a game: each line, or each record's main line, is one. None of
/// them is over, and there is at least one.
pub fn read_openings(
    path: &Path,
    rules: Rules,
    encoding: Option<Encoding>,
) -> Result<(Vec<Game>, Vec<Warning>), ReadError> {
    with_file(path, |bytes| {
        let mut reading = Reading::new(Some(rules), Purpose::Openings);
        decode_and_read(bytes, encoding, &mut reading)?;
        reading.warnings.retain(|warning| !matches!(warning.oddity, Oddity::OwnRules(_)));
        let openings = (reading.games.iter().zip(reading.places))
            .map(|(tree, place)| as_opening(tree, rules).map_err(|fault| fault.at(place)));
        Ok((openings.collect::<Result<_, _>>()?, reading.warnings))
    })
}

/// The tree's main line, played under the match's rules rather than its own.
fn as_opening(tree: &GameTree, rules: Rules) -> Result<Game, Fault> {
    if tree.rules().size() != rules.size() {
        return Err(Fault::OtherBoard { found: tree.rules().size(), wanted: rules });
    }
    let mut game = Game::from_fen(rules, &tree.start().fen())?;
    tree.main_game().moves().iter().try_for_each(|&next| play(&mut game, next))?;
    if game.is_over() { Err(Fault::Finished(rules)) } else { Ok(game) }
}

fn collection(format: Format, reading: Reading) -> Collection {
    let guessed = reading.guessed();
    let Reading { games, rule_named, warnings, .. } = reading;
    Collection { format, games, rule_named, guessed, warnings }
}

fn with_file<T>(
    path: &Path,
    read: impl FnOnce(&[u8]) -> Result<T, ReadError>,
) -> Result<T, ReadError> {
    (load(path).map_err(ReadError::from).and_then(|bytes| read(&bytes)))
        .map_err(|error| ReadError { path: Some(path.to_owned()), ..error })
}

/// The bytes, and one too many if a pipe or a device, which has no length, is over the limit.
fn load(path: &Path) -> Result<Vec<u8>, Fault> {
    let failed = |error: std::io::Error| Fault::Io(error.to_string());
    let file = File::open(path).map_err(failed)?;
    let length = usize::try_from(file.metadata().map_err(failed)?.len()).unwrap_or(usize::MAX);
    Limit::Bytes.check(length)?;
    let mut bytes = Vec::with_capacity(length);
    file.take(Limit::Bytes.most() as u64 + 1).read_to_end(&mut bytes).map_err(failed)?;
    Ok(bytes)
}

fn decode_and_read(
    bytes: &[u8],
    chosen: Option<Encoding>,
    reading: &mut Reading,
) -> Result<Format, ReadError> {
    Limit::Bytes.check(bytes.len())?;
    if bytes.starts_with(b"\xFFRenLib") {
        return Err(Fault::RenLib.into());
    }
    let decoded = encoding::decode(bytes, chosen);
    // Old Windows programs pad a file with NULs, or end it with Ctrl-Z.
    let text = tidy(decoded.text.trim_end_matches(['\0', '\x1A']));
    if text.contains('\0') || (text.is_empty() && bytes.contains(&0) && bytes.len() > 4) {
        return Err(Fault::Binary.into());
    }
    let first = |wanted: fn(char) -> bool| Place::of(&text, text.find(wanted).unwrap_or(0));
    if decoded.guessed {
        reading.warn(first(|c| !c.is_ascii()), Oddity::GuessedEncoding(decoded.encoding));
    } else if decoded.damaged {
        reading.warn(first(|c| c == '\u{FFFD}'), Oddity::WrongEncoding(decoded.encoding));
    }
    reading.fallible_encoding =
        Some(decoded.encoding).filter(|it| !it.is_unicode() || decoded.damaged);
    read(&text, reading).map_err(|error| ReadError { guessed: reading.guessed(), ..error })
}

/// The text with LF line ends, and without the byte-order marks that joining files leaves inside.
fn tidy(text: &str) -> Cow<'_, str> {
    if text.contains(['\r', '\u{FEFF}']) {
        text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{FEFF}', "").into()
    } else {
        text.into()
    }
}

/// Reads in the format whose opening comes first. A list of moves has none.
fn read(text: &str, reading: &mut Reading) -> Result<Format, ReadError> {
    let starts = [sgf::find_game(text), psq::find_header(text), c5::find_record(text)];
    let first = starts.into_iter().flatten().min();
    let format = match starts.map(|start| start.is_some() && start == first) {
        [true, _, _] => sgf::read(text, reading).map(|()| Format::Sgf),
        [_, true, _] => psq::read(text, reading).map(|()| Format::Psq),
        [_, _, true] => c5::read(text, reading).map(|()| Format::Moves),
        _ => list::read(text, reading),
    }?;
    if reading.games.is_empty() { Err(Fault::NoGame.into()) } else { Ok(format) }
}
