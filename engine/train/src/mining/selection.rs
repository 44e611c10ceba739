//! Chooses a varied set from all the puzzles that were mined.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet, VecDeque};
use std::path::Path;

use lianzhu_puzzles::{Puzzle, Theme};
use lianzhu_rules::Key;

use super::checks::Checks;

/// The most puzzles of each theme. The rarer themes choose first.
const QUOTAS: [(Theme, usize); 5] = [
    (Theme::Foul, 150),
    (Theme::Fours, 330),
    (Theme::Threes, 330),
    (Theme::Defence, 130),
    (Theme::Double, 190),
];
/// Two puzzles from one game are at least this many stones apart.
const APART: usize = 12;
/// Making an open four is a first lesson, and no more: so many for each game and colour.
const OPEN_FOURS: usize = 8;
/// Wins of this length and more count as one kind.
const LONG: u32 = 12;

/// A puzzle, and the number of its game.
type Candidate<'a> = (usize, &'a Puzzle);

/// Takes from every length, game and colour in turn, until a theme is full or has no more. Each
/// puzzle is found again as `lianzhu puzzles` would find it, and `folder` keeps that work.
/// `progress` hears how many are chosen, and the most that there may be. The easiest come first.
pub fn select_puzzles(
    folder: &Path,
    games: &[Vec<Puzzle>],
    mut progress: impl FnMut(usize, usize),
) -> anyhow::Result<Vec<Puzzle>> {
    let most = QUOTAS.iter().map(|(_, quota)| quota).sum();
    let checks = Checks::open(&folder.join("checks"))?;
    let mut selection = Selection { chosen: Vec::new(), seen: HashSet::new(), checks };
    for (theme, quota) in QUOTAS {
        let full = selection.chosen.len() + quota;
        let mut queues = queues(games, theme);
        while selection.chosen.len() < full
            && let Some(mut queue) = queues.pop_front()
        {
            if selection.take_one(&mut queue)? {
                queues.push_back(queue);
            }
            progress(selection.chosen.len(), most);
        }
    }
    let mut puzzles: Vec<Puzzle> = selection.chosen.into_iter().map(|(_, it)| it).collect();
    puzzles.sort_by_cached_key(|puzzle| (puzzle.difficulty, puzzle.id()));
    Ok(puzzles)
}

/// A theme's puzzles by length, game and colour, the longest first.
fn queues(games: &[Vec<Puzzle>], theme: Theme) -> VecDeque<VecDeque<Candidate<'_>>> {
    let mut queues = BTreeMap::<_, VecDeque<Candidate>>::new();
    for (number, puzzles) in games.iter().enumerate() {
        for puzzle in puzzles.iter().filter(|puzzle| puzzle.theme == theme) {
            let length = Reverse(puzzle.length.min(LONG));
            let kind = (length, puzzle.game.rules().to_string(), puzzle.game.to_move());
            queues.entry(kind).or_default().push_back((number, puzzle));
        }
    }
    for ((length, ..), queue) in &mut queues {
        if theme == Theme::Fours && length.0 == 2 {
            queue.truncate(OPEN_FOURS);
        }
    }
    queues.into_values().collect()
}

struct Selection {
    chosen: Vec<(usize, Puzzle)>,
    /// Stones that were tried, under whichever rules.
    seen: HashSet<Key>,
    checks: Checks,
}

impl Selection {
    /// Chooses a queue's first puzzle that is new and stands, and says whether there was one.
    fn take_one(&mut self, queue: &mut VecDeque<Candidate>) -> anyhow::Result<bool> {
        while let Some((number, puzzle)) = queue.pop_front() {
            let stones = puzzle.game.stone_count();
            let is_near = |(other, chosen): &(usize, Puzzle)| {
                *other == number && chosen.game.stone_count().abs_diff(stones) < APART
            };
            if self.chosen.iter().any(is_near) || !self.seen.insert(puzzle.game.canonical().0) {
                continue;
            }
            if let Some(again) = self.checks.find_again(puzzle)?
                && again.theme == puzzle.theme
                && !self.checks.survives_a_pass(&again)?
            {
                self.chosen.push((number, again));
                return Ok(true);
            }
        }
        Ok(false)
    }
}
