//! One reading of a file, whatever its format: the games and warnings so far.

use lianzhu_rules::{Game, GameTree, IllegalMove, Move, Rules, Variant};

use crate::{Fault, Limit, Oddity, Place, ReadError, Warning, rule_names};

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
    pub games: Vec<(Place, GameTree)>,
    pub warnings: Vec<Warning>,
    items: usize,
}

impl Reading {
    const MOST_WARNINGS: usize = 100;

    pub fn new(expected: Option<Rules>, purpose: Purpose) -> Reading {
        Reading { purpose, expected, games: Vec::new(), warnings: Vec::new(), items: 0 }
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
        if self.expected.is_some_and(|expected| expected.rule_set() != rules.rule_set()) {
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
