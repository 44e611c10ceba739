//! One reading of a file, whatever its format: the games and warnings so far.

use std::ops::ControlFlow;

use lianzhu_rules::{Game, GameTree, IllegalMove, Move, Rules, Side, Variant};

use crate::{Encoding, Fault, Limit, Oddity, Place, ReadError, Warning, rule_names};

/// Plays a move, or says which move of the record is at fault.
pub(crate) fn play(game: &mut Game, next: Move) -> Result<(), Fault> {
    let (number, rules) = (game.moves().len() + 1, game.rules());
    game.play(next).map_err(|cause| Fault::Illegal { number, cause, rules })
}

/// As [`play`], for a record that says whose move it is.
pub(crate) fn play_as(game: &mut Game, side: Side, next: Move) -> Result<(), Fault> {
    if side != game.to_move() && game.check(next).is_ok() {
        return Err(Fault::OutOfTurn { number: game.moves().len() + 1, side, played: next });
    }
    play(game, next)
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Purpose {
    #[default]
    Games,
    /// Every line is an opening of its own, however short.
    Openings,
}

/// Takes each game as it is read, with the part of the file that is done, from 0 to 1.
pub type Sink<'s> = dyn FnMut(GameTree, f64) -> ControlFlow<()> + 's;

/// What the readers of all formats gather, and the limits that they share.
#[derive(Default)]
pub(crate) struct Reading<'s> {
    pub purpose: Purpose,
    pub expected: Option<Rules>,
    /// With one, games are not gathered, and a faulty game of any format is skipped.
    pub sink: Option<&'s mut Sink<'s>>,
    /// The number of the file's last place, if its places tell how much is done.
    pub extent: Option<usize>,
    /// The part of the file that is done, if they do not.
    pub done: f64,
    /// The text's encoding, unless it is sound Unicode: the wrong one may have moved a bracket.
    pub fallible_encoding: Option<Encoding>,
    pub games: Vec<GameTree>,
    /// Where each game starts.
    pub places: Vec<Place>,
    pub rule_named: Vec<bool>,
    pub warnings: Vec<Warning>,
    /// How many games were read.
    pub added: usize,
    /// How many were skipped.
    pub skipped: usize,
    /// The first of those, each with its name and its fault.
    pub faulty: Vec<(String, ReadError)>,
}

impl<'s> Reading<'s> {
    const MOST_WARNINGS: usize = 100;
    const MOST_NAMED: usize = 1000;

    pub fn new(expected: Option<Rules>, purpose: Purpose) -> Reading<'s> {
        Reading { purpose, expected, ..Reading::default() }
    }

    pub fn add_game(
        &mut self,
        place: Place,
        mut tree: GameTree,
        rule_named: bool,
    ) -> Result<(), ReadError> {
        self.added += 1;
        if let Some(sink) = &mut self.sink {
            let done = self.extent.map_or(self.done, |last| place.number() as f64 / last as f64);
            return sink(tree, done.min(1.0)).continue_value().ok_or(Fault::Cancelled.into());
        }
        tree.shrink(self.games.last());
        self.games.push(tree);
        self.places.push(place);
        self.rule_named.push(rule_named);
        Limit::Games.check(self.games.len()).map_err(|fault| fault.at(place))
    }

    /// Leaves out a faulty game. Its name says which it is, where its place may not.
    pub fn skip(&mut self, name: impl FnOnce() -> String, error: ReadError) {
        self.skipped += 1;
        if self.faulty.len() < Self::MOST_NAMED {
            self.faulty.push((name(), error));
        }
    }

    /// Whether this error costs an import one game, rather than the whole file.
    pub fn survives(&self, error: &ReadError) -> bool {
        self.sink.is_some() && error.fault != Fault::Cancelled
    }

    /// Passes on the error of a game, unless that game can be skipped.
    pub fn survive(&mut self, added: Result<(), ReadError>) -> Result<(), ReadError> {
        match added {
            Err(error) if self.survives(&error) => {
                let number = self.added + self.skipped + 1;
                self.skip(|| format!("game {number}"), error);
                Ok(())
            }
            other => other,
        }
    }

    /// The warnings, and after them the games that were skipped.
    pub fn all_warnings(&self) -> Vec<Warning> {
        let mut all = self.warnings.clone();
        for (name, error) in &self.faulty {
            let oddity = Oddity::Skipped(name.clone(), error.fault.clone());
            all.push(Warning { place: error.place.unwrap_or_default(), oddity });
        }
        if let Some(last) = all.last().filter(|_| self.skipped > self.faulty.len()) {
            all.push(Warning { place: last.place, oddity: Oddity::More });
        }
        all
    }

    /// The encoding that a warning has cast doubt on.
    pub fn guessed(&self) -> Option<Encoding> {
        self.warnings.iter().find_map(|warning| match warning.oddity {
            Oddity::GuessedEncoding(encoding) | Oddity::WrongEncoding(encoding) => Some(encoding),
            _ => None,
        })
    }

    pub fn warn(&mut self, place: Place, oddity: Oddity) {
        let about_every_game =
            matches!(oddity, Oddity::OwnRules(_) | Oddity::UnknownRule(_) | Oddity::Unlisted(..));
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
        if self.expected.is_some_and(|expected| expected.rule_set() != rules.rule_set()) {
            self.warn(place, Oddity::OwnRules(rules));
        }
        Ok(rules)
    }

    /// The game of a record in one of RenLib's formats, which are on 15x15 and name no rule.
    pub fn renlib_rules(&self) -> Rules {
        self.expected.and_then(|rules| rules.resized(15, 15).ok()).unwrap_or(Rules::RENJU)
    }

    /// Builds a record under `rules`. If those refuse it and nobody named them, it tries the others:
    /// old records of `standard` games play on past an overline without saying so.
    pub fn with_fitting_rules<T>(
        &mut self,
        place: Place,
        rules: Rules,
        named: bool,
        mut build: impl FnMut(&mut Reading<'s>, Rules) -> Result<T, ReadError>,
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
