//! Reading games from a file or a text, whose format is told by its content.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use lianzhu_rules::{Game, GameTree, IllegalMove, Move, Rules, Variant};

use crate::{Fault, Format, Limit, Oddity, Place, ReadError, Warning};
use crate::{encoding, list, psq, rule_names, sgf};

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
    let format = reading.read(text)?;
    let games = reading.games.into_iter().map(|(_, tree)| tree).collect();
    Ok(Collection { format, games, warnings: reading.warnings })
}

/// Reads a file of openings for a game: each line, or each record's main line, is one. None of
/// them is over, and there is at least one.
pub fn read_openings(path: &Path, rules: Rules) -> Result<(Vec<Game>, Vec<Warning>), ReadError> {
    with_file(path, |bytes| {
        let mut reading = Reading::new(Some(rules), Purpose::Openings);
        reading.read(&encoding::decode(bytes)?)?;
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

/// Plays a move, or says which move of the record is at fault.
pub(crate) fn play(game: &mut Game, next: Move) -> Result<(), Fault> {
    let (number, rules) = (game.moves().len() + 1, game.rules());
    game.play(next).map_err(|cause| Fault::Illegal { number, cause, rules })
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Games,
    /// Every line is an opening of its own, however short.
    Openings,
}

/// What the readers of all formats gather, and the limits that they share.
pub(crate) struct Reading {
    pub purpose: Purpose,
    expected: Option<Rules>,
    games: Vec<(Place, GameTree)>,
    warnings: Vec<Warning>,
    items: usize,
}

impl Reading {
    const MOST_WARNINGS: usize = 100;

    fn new(expected: Option<Rules>, purpose: Purpose) -> Reading {
        Reading { purpose, expected, games: Vec::new(), warnings: Vec::new(), items: 0 }
    }

    fn read(&mut self, text: &str) -> Result<Format, ReadError> {
        Limit::Bytes.check(text.len())?;
        let text = encoding::tidy(text);
        let format = match (sgf::find_game(&text), psq::find_header(&text)) {
            (Some(sgf), psq) if psq.is_none_or(|psq| sgf < psq) => {
                sgf::read(&text, self).map(|()| Format::Sgf)
            }
            (_, Some(_)) => psq::read(&text, self).map(|()| Format::Psq),
            _ => list::read(&text, self),
        }?;
        if self.games.is_empty() { Err(Fault::NoGame.into()) } else { Ok(format) }
    }

    pub fn add_game(&mut self, place: Place, tree: GameTree) -> Result<(), ReadError> {
        self.games.push((place, tree));
        Limit::Games.check(self.games.len()).map_err(|fault| fault.at(place))
    }

    pub fn count_items(&mut self, place: Place, count: usize) -> Result<(), ReadError> {
        self.items += count;
        Limit::Items.check(self.items).map_err(|fault| fault.at(place))
    }

    pub fn warn(&mut self, place: Place, oddity: Oddity) {
        let about_every_game = matches!(oddity, Oddity::OwnRules(_) | Oddity::UnknownRule(_));
        if about_every_game && self.warnings.iter().any(|warning| warning.oddity == oddity) {
            return;
        }
        match self.warnings.len() {
            ..Self::MOST_WARNINGS => self.warnings.push(Warning { place, oddity }),
            Self::MOST_WARNINGS => self.warnings.push(Warning { place, oddity: Oddity::More }),
            _ => {}
        }
    }

    /// The game of a record that names this much of it.
    pub fn rules(
        &mut self,
        place: Place,
        size: Option<(u32, u32)>,
        named: Option<Rules>,
    ) -> Result<Rules, ReadError> {
        let rules = rule_names::resolve(size, named, self.expected)
            .map_err(|error| Fault::from(error).at(place))?;
        let differs =
            |expected: Rules| (expected.k(), expected.variant()) != (rules.k(), rules.variant());
        if self.expected.is_some_and(differs) {
            self.warn(place, Oddity::OwnRules(rules));
        }
        Ok(rules)
    }

    /// Builds a record under `rules`. If those refuse it and nobody named them, it tries the others:
    /// old records of `standard` games play on past an overline without saying so.
    pub fn with_fitting_rules<T>(
        &mut self,
        place: Place,
        rules: Rules,
        named: bool,
        mut build: impl FnMut(&mut Reading, Rules) -> Result<T, ReadError>,
    ) -> Result<T, ReadError> {
        let warnings = self.warnings.len();
        let error = match build(self, rules) {
            Err(error) if !named && self.expected.is_none() => error,
            done => return done,
        };
        let passed = self.warnings[warnings..].iter().any(|w| w.oddity == Oddity::SkippedPass);
        match error.fault {
            Fault::Illegal { cause: IllegalMove::GameOver(_) | IllegalMove::Pass, .. } => {}
            Fault::OutOfTurn { .. } if passed => {}
            _ => return Err(error),
        }
        let (width, height) = (rules.size().width.into(), rules.size().height.into());
        for variant in Variant::ALL.into_iter().filter(|&variant| variant != rules.variant()) {
            self.warnings.truncate(warnings);
            if let Ok(other) = Rules::new(width, height, rules.k() as u32, variant)
                && let Ok(built) = build(self, other)
            {
                self.warn(place, Oddity::GuessedRule(other));
                return Ok(built);
            }
        }
        Err(error)
    }
}
