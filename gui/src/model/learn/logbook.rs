//! What the user has done, as it is stored. Entries are only ever added, each under a key of its
//! own, so two windows lose nothing of each other's. Ratings and schedules are worked out from them.

use std::collections::{BTreeMap, BTreeSet};

use lianzhu_puzzles::{Puzzle, Theme};
use lianzhu_rules::Rules;
use serde::{Deserialize, Serialize};

use super::rating::{Rating, level_rating};
use super::slips::Slip;
use crate::model::settings::as_text;

/// Milliseconds since 1970.
pub type Time = u64;

const MINUTE: Time = 60 * 1000;
/// A failed puzzle comes back after so many others, or this much time.
const FIRST_RETURN: (usize, Time) = (5, 30 * MINUTE);
/// Once solved, it comes back a last time after this long.
const LAST_RETURN: Time = 3 * 24 * 60 * MINUTE;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Logbook {
    /// When each lesson was finished, by its name.
    pub lessons: BTreeMap<String, Time>,
    pub games: BTreeMap<Time, RatedGame>,
    pub tries: BTreeMap<Time, Try>,
    /// The positions in which the user went wrong, by their ids.
    pub missed: BTreeMap<String, Puzzle>,
    /// When each game was searched for those, by a digest of its moves.
    pub examined: BTreeMap<String, Time>,
    /// The plainer mistakes in each of those games that had any.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub slips: BTreeMap<String, BTreeSet<Slip>>,
}

/// A game against one of our engine's levels, played with no help.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RatedGame {
    /// Tells it from the same game finished again after a crash.
    pub key: u32,
    #[serde(with = "as_text")]
    pub rules: Rules,
    pub level: u32,
    pub result: GameResult,
    /// The named opening's code.
    pub opening: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GameResult {
    Won,
    Drawn,
    Lost,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Try {
    pub puzzle: String,
    /// Whether it was solved with no hint and no wrong move.
    pub clean: bool,
    /// The puzzle's difficulty, if the try counts for the rating.
    pub difficulty: Option<u32>,
}

/// How the user stands with one puzzle.
#[derive(Clone, Copy, Debug, Default)]
pub struct Standing {
    pub last_tried: Time,
    /// The tries of other puzzles since then.
    others_since: usize,
    has_failed: bool,
    /// The clean tries since the last failure.
    pub streak: u32,
}

impl Standing {
    pub fn is_due(self, now: Time) -> bool {
        let waited = now.saturating_sub(self.last_tried);
        match self.streak {
            0 => self.others_since >= FIRST_RETURN.0 || waited >= FIRST_RETURN.1,
            1 => self.has_failed && waited >= LAST_RETURN,
            _ => false,
        }
    }
}

/// Five in a row on a full-sized board, which the levels were measured on and puzzles are about.
pub fn is_full_game(rules: Rules) -> bool {
    rules.k() == 5 && rules.size().width.min(rules.size().height) >= 15
}

impl Logbook {
    /// The games that share a rating with these rules: all full games do, and any other has its own.
    pub fn games_like(&self, rules: Rules) -> impl Iterator<Item = (&Time, &RatedGame)> {
        let is_alike = move |other| other == rules || (is_full_game(other) && is_full_game(rules));
        self.games.iter().filter(move |(_, game)| is_alike(game.rules))
    }

    /// The rating before the first game, and after each.
    pub fn game_ratings(&self, rules: Rules) -> Vec<Rating> {
        let results = self.games_like(rules).map(|(_, game)| {
            let score = match game.result {
                GameResult::Won => 1.0,
                GameResult::Drawn => 0.5,
                GameResult::Lost => 0.0,
            };
            (level_rating(game.level), score)
        });
        history(Rating::IN_GAMES, results)
    }

    /// The rating before the first puzzle, and after each that counts.
    pub fn puzzle_ratings(&self) -> Vec<Rating> {
        let tries = self.tries.values();
        let results = tries.filter_map(|it| Some((it.difficulty?.into(), it.clean.into())));
        history(Rating::IN_PUZZLES, results)
    }

    pub fn game_rating(&self, rules: Rules) -> Rating {
        self.game_ratings(rules).pop().unwrap_or(Rating::IN_GAMES)
    }

    pub fn puzzle_rating(&self) -> Rating {
        self.puzzle_ratings().pop().unwrap_or(Rating::IN_PUZZLES)
    }

    /// Every puzzle that has been tried, by its id.
    pub fn standings(&self) -> BTreeMap<&str, Standing> {
        let mut standings = BTreeMap::<_, Standing>::new();
        for (place, (&time, tried)) in self.tries.iter().enumerate() {
            let standing = standings.entry(tried.puzzle.as_str()).or_default();
            standing.last_tried = time;
            standing.others_since = self.tries.len() - 1 - place;
            standing.has_failed |= !tried.clean;
            standing.streak = if tried.clean { standing.streak + 1 } else { 0 };
        }
        standings
    }

    /// The number of games in which each slip was made, the plainest first.
    pub fn recurring_slips(&self) -> BTreeMap<Slip, usize> {
        let mut counts = BTreeMap::new();
        for &slip in self.slips.values().flatten() {
            *counts.entry(slip).or_default() += 1;
        }
        counts
    }

    /// How often each theme was missed in the user's games, the most frequent first.
    pub fn recurring_mistakes(&self) -> Vec<(Theme, usize)> {
        let count = |theme| self.missed.values().filter(|puzzle| puzzle.theme == theme).count();
        let mut counts: Vec<_> = Theme::ALL.into_iter().map(|it| (it, count(it))).collect();
        counts.retain(|&(_, count)| count > 0);
        counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        counts
    }
}

/// Adds an entry after all others, even if the clock has been set back.
pub fn append<T>(entries: &mut BTreeMap<Time, T>, now: Time, entry: T) {
    let after_last = entries.keys().next_back().map_or(0, |last| last.saturating_add(1));
    entries.insert(now.max(after_last), entry);
}

fn history(start: Rating, results: impl Iterator<Item = (f64, f64)>) -> Vec<Rating> {
    let mut rating = start;
    let mut ratings = vec![start];
    for (opponent, score) in results {
        rating = rating.after(opponent, score);
        ratings.push(rating);
    }
    ratings
}
