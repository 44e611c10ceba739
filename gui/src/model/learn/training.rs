//! Puzzles: which one comes next, and what is written down about it.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use lianzhu_arena::puzzles::{Attempt, Goal, Imported, Stage};
use lianzhu_puzzles::{Puzzle, Theme, shipped};
use lianzhu_rules::{Game, Rules};
use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

use super::logbook::{Logbook, Try, append};
use super::sets::PuzzleSet;
use super::solving::Solving;
use crate::model::shared::Shared;
use crate::model::source::Fingerprint;

/// A new puzzle is one of so many that are nearest to the user's rating.
const NEAREST: usize = 8;
/// A newcomer's first puzzles are on open boards: of so many stones, and one more for each try.
const FIRST_STONES: usize = 30;

static SHIPPED_IDS: LazyLock<Vec<String>> =
    LazyLock::new(|| shipped().iter().map(Puzzle::id).collect());

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Collection {
    #[default]
    Gomoku,
    Renju,
    OwnGames,
}

/// The puzzles that the user has asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Selection {
    pub collection: Collection,
    pub theme: Option<Theme>,
}

/// The puzzle on the board.
#[derive(Debug)]
pub struct Posed {
    id: String,
    /// `None` for one of a set, of which only the position is known.
    pub puzzle: Option<Puzzle>,
    /// Whether it has been tried before.
    pub is_repeat: bool,
    /// Whether it was solved cleanly. The first hint or wrong move settles that.
    pub result: Option<bool>,
    /// Only the first try of a shipped puzzle counts for the rating.
    pub is_rated: bool,
    pub solving: Solving,
}

#[derive(Debug, Default)]
pub struct Training {
    pub posed: Option<Posed>,
    /// While there is one, it takes the place of the selection.
    pub set: Option<PuzzleSet>,
    /// Those that were left unanswered since the program started.
    skipped: BTreeSet<String>,
}

fn position_id(game: &Game) -> String {
    Fingerprint::of(format!("{} {}", game.rules(), game.fen()).as_bytes()).short()
}

impl Selection {
    /// Only renju has fouls, so a new choice of either may have to change the other.
    pub(super) fn with_theme(self, theme: Option<Theme>) -> Selection {
        let needs_renju = theme == Some(Theme::Foul) && self.collection == Collection::Gomoku;
        let collection = if needs_renju { Collection::Renju } else { self.collection };
        Selection { collection, theme }
    }

    pub(super) fn practising(mut self, theme: Theme) -> Selection {
        if self.collection == Collection::OwnGames {
            self.collection = Collection::default();
        }
        self.with_theme(Some(theme))
    }

    pub(super) fn with_collection(self, collection: Collection) -> Selection {
        let fits = |theme: &Theme| *theme != Theme::Foul || collection != Collection::Gomoku;
        Selection { collection, theme: self.theme.filter(fits) }
    }

    fn puzzles(self, logbook: &Logbook) -> Vec<(&String, &Puzzle)> {
        let of_rules = |rules: Rules| {
            let all = SHIPPED_IDS.iter().zip(shipped());
            all.filter(|(_, puzzle)| puzzle.game.rules() == rules).collect()
        };
        let mut puzzles: Vec<_> = match self.collection {
            Collection::Gomoku => of_rules(Rules::GOMOKU),
            Collection::Renju => of_rules(Rules::RENJU),
            Collection::OwnGames => logbook.missed.iter().collect(),
        };
        puzzles.retain(|(_, puzzle)| self.theme.is_none_or(|theme| theme == puzzle.theme));
        puzzles
    }
}

impl Training {
    /// Begins at `place`, or else at the first that has not been solved.
    pub(super) fn open(&mut self, mut set: PuzzleSet, place: Option<usize>, logbook: &Logbook) {
        let standings = logbook.standings();
        let is_unsolved = |puzzle: &Imported| {
            standings.get(position_id(&puzzle.game).as_str()).is_none_or(|it| it.streak == 0)
        };
        set.place = place.or_else(|| set.puzzles.iter().position(is_unsolved)).unwrap_or(0);
        self.set = Some(set);
        self.posed = None;
    }

    /// Goes so many puzzles on in a set, or else to another puzzle.
    pub(super) fn turn(&mut self, steps: isize) {
        if let Some(set) = &mut self.set {
            let count = set.puzzles.len() as isize;
            set.place = (set.place as isize + steps).rem_euclid(count) as usize;
        }
        if let Some(left) = self.posed.take().filter(|posed| posed.result.is_none()) {
            self.skipped.insert(left.id);
        }
    }

    /// Puts a puzzle on the board if there is none.
    pub(super) fn pose(&mut self, logbook: &Logbook, shared: &mut Shared) {
        if self.posed.is_some() {
            return;
        }
        let (id, puzzle, attempt) = match &self.set {
            Some(set) => {
                let game = &set.puzzles[set.place].game;
                (position_id(game), None, Attempt::open(game.clone(), Goal::Win))
            }
            None => {
                let Some((id, puzzle)) = self.choose(logbook, shared) else { return };
                (id.clone(), Some(puzzle.clone()), Attempt::new(puzzle))
            }
        };
        let is_repeat = logbook.tries.values().any(|tried| tried.puzzle == id);
        let is_rated = !is_repeat && SHIPPED_IDS.contains(&id);
        let solving = Solving::new(attempt, shared.now);
        self.posed = Some(Posed { id, puzzle, is_repeat, result: None, is_rated, solving });
    }

    /// Writes the result down as soon as there is one, and says whether it did.
    pub(super) fn record(&mut self, logbook: &mut Logbook, shared: &Shared) -> bool {
        let Some(posed) = self.posed.as_mut().filter(|it| it.result.is_none()) else {
            return false;
        };
        let attempt = &posed.solving.attempt;
        let clean = attempt.mistakes() == 0 && attempt.hints() == 0;
        if clean && *attempt.stage() != Stage::Solved {
            return false;
        }
        posed.result = Some(clean);
        let difficulty = posed.puzzle.as_ref().filter(|_| posed.is_rated).map(|it| it.difficulty);
        let tried = Try { puzzle: posed.id.clone(), clean, difficulty };
        append(&mut logbook.tries, shared.time, tried);
        true
    }

    /// A failed puzzle that is due; else a new one of the right difficulty; else the one tried
    /// longest ago.
    fn choose<'a>(
        &mut self,
        logbook: &'a Logbook,
        shared: &mut Shared,
    ) -> Option<(&'a String, &'a Puzzle)> {
        let mut puzzles = shared.settings.puzzles.puzzles(logbook);
        if puzzles.iter().all(|(id, _)| self.skipped.contains(*id)) {
            self.skipped.clear();
        }
        puzzles.retain(|(id, _)| !self.skipped.contains(*id));
        let standings = logbook.standings();
        let (mut tried, mut fresh): (Vec<_>, Vec<_>) =
            puzzles.into_iter().partition(|(id, _)| standings.contains_key(id.as_str()));
        tried.sort_by_key(|(id, _)| standings[id.as_str()].last_tried);
        let due = tried.iter().find(|(id, _)| standings[id.as_str()].is_due(shared.time));
        let rating = logbook.puzzle_rating().value as u32;
        let most_stones = FIRST_STONES + logbook.tries.len();
        fresh.sort_by_key(|(_, puzzle)| {
            (puzzle.game.stone_count() > most_stones, puzzle.difficulty.abs_diff(rating))
        });
        fresh.truncate(NEAREST);
        due.or(fresh.choose(&mut shared.random)).or(tried.first()).copied()
    }
}
