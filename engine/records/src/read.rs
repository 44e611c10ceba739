//! Reading games from a file or a text, whose format is told by its content.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use lianzhu_rules::{Game, GameTree, Rules};

use crate::reading::{Purpose, Reading, play};
use crate::{Fault, Format, Limit, Oddity, ReadError, Warning, encoding, list, psq, sgf};

/// What a file holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Collection {
    /// The format that it turned out to be in.
    pub format: Format,
    /// Its games. Never empty.
    pub games: Vec<GameTree>,
    /// What was dropped or guessed.
    pub warnings: Vec<Warning>,
}

/// Reads a file. `expected` supplies the size and the rule where a record names none; without it
/// they are those of gomoku.
pub fn read_file(path: &Path, expected: Option<Rules>) -> Result<Collection, ReadError> {
    with_file(path, |bytes| read_bytes(bytes, expected))
}

/// As [`read_file`], for bytes in any encoding.
pub fn read_bytes(bytes: &[u8], expected: Option<Rules>) -> Result<Collection, ReadError> {
    Limit::Bytes.check(bytes.len())?;
    read_text(&encoding::decode(bytes)?, expected)
}

/// As [`read_file`], for text such as a clipboard's.
///
/// ```
/// let record = lianzhu_records::read_text("1. H8, I9  2. I7", None).unwrap();
/// assert_eq!(record.games[0].main_game().moves().len(), 3);
/// ```
pub fn read_text(text: &str, expected: Option<Rules>) -> Result<Collection, ReadError> {
    let mut reading = Reading::new(expected, Purpose::Games);
    let format = read(text, &mut reading)?;
    let games = reading.games.into_iter().map(|(_, tree)| tree).collect();
    Ok(Collection { format, games, warnings: reading.warnings })
}

/// Reads a file of openings for a game: each line, or each record's main line, is one. None of
/// them is over, and there is at least one.
pub fn read_openings(path: &Path, rules: Rules) -> Result<(Vec<Game>, Vec<Warning>), ReadError> {
    with_file(path, |bytes| {
        let mut reading = Reading::new(Some(rules), Purpose::Openings);
        read(&encoding::decode(bytes)?, &mut reading)?;
        reading.warnings.retain(|warning| !matches!(warning.oddity, Oddity::OwnRules(_)));
        let openings = (reading.games.iter())
            .map(|(place, tree)| as_opening(tree, rules).map_err(|fault| fault.at(*place)));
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

fn with_file<T>(
    path: &Path,
    read: impl FnOnce(&[u8]) -> Result<T, ReadError>,
) -> Result<T, ReadError> {
    (load(path).map_err(ReadError::from).and_then(|bytes| read(&bytes)))
        .map_err(|error| ReadError { path: Some(path.to_owned()), ..error })
}

fn load(path: &Path) -> Result<Vec<u8>, Fault> {
    let failed = |error: std::io::Error| Fault::Io(error.to_string());
    let file = File::open(path).map_err(failed)?;
    let length = file.metadata().map_err(failed)?.len();
    Limit::Bytes.check(usize::try_from(length).unwrap_or(usize::MAX))?;
    // A pipe or a device has no length to check beforehand.
    let mut bytes = Vec::new();
    file.take(Limit::Bytes.most() as u64 + 1).read_to_end(&mut bytes).map_err(failed)?;
    Limit::Bytes.check(bytes.len())?;
    Ok(bytes)
}

fn read(text: &str, reading: &mut Reading) -> Result<Format, ReadError> {
    Limit::Bytes.check(text.len())?;
    let text = encoding::tidy(text);
    let format = match (sgf::find_game(&text), psq::find_header(&text)) {
        (Some(sgf), psq) if psq.is_none_or(|psq| sgf < psq) => {
            sgf::read(&text, reading).map(|()| Format::Sgf)
        }
        (_, Some(_)) => psq::read(&text, reading).map(|()| Format::Psq),
        _ => list::read(&text, reading),
    }?;
    if reading.games.is_empty() { Err(Fault::NoGame.into()) } else { Ok(format) }
}
