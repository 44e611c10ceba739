//! Chooses a varied set from all the puzzles that were mined.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet, VecDeque};

use lianzhu_puzzles::{Puzzle, Theme};
use lianzhu_search::{Engine, Finding, PUZZLE_NODES, Refusal};

/// The most puzzles of each theme. The rarer themes choose first.
const QUOTAS: [(Theme, usize); 5] = [
    (Theme::Foul, 150),
    (Theme::Fours, 330),
    (Theme::Threes, 330),
    (Theme::Defence, 200),
    (Theme::Double, 190),
];
/// Two puzzles from one game are at least this many stones apart.
const APART: usize = 12;
/// Wins of this length and more count as one kind.
const LONG: u32 = 12;

/// A puzzle, and the number of its game.
type Candidate<'a> = (usize, &'a Puzzle);

/// Takes from every length, game and colour in turn, until a theme is full or has no more. Each
/// puzzle is found again as `lianzhu puzzles` would find it. `progress` hears how many are chosen,
/// and the most that there may be. The easiest come first.
pub fn select_puzzles(
    games: &[Vec<Puzzle>],
    mut progress: impl FnMut(usize, usize),
) -> Result<Vec<Puzzle>, Refusal> {
    let most = QUOTAS.iter().map(|(_, quota)| quota).sum();
    let mut selection = Selection::default();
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
    queues.into_values().collect()
}

#[derive(Default)]
struct Selection {
    chosen: Vec<(usize, Puzzle)>,
    /// Stones that were tried, under whichever rules.
    seen: HashSet<lianzhu_rules::Key>,
    /// By the name of their rules, whose tables they keep.
    engines: BTreeMap<String, Engine>,
}

impl Selection {
    /// Chooses a queue's first puzzle that is new and stands, and says whether there was one.
    fn take_one(&mut self, queue: &mut VecDeque<Candidate>) -> Result<bool, Refusal> {
        while let Some((number, puzzle)) = queue.pop_front() {
            let stones = puzzle.game.stone_count();
            let is_near = |(other, chosen): &(usize, Puzzle)| {
                *other == number && chosen.game.stone_count().abs_diff(stones) < APART
            };
            if self.chosen.iter().any(is_near) || !self.seen.insert(puzzle.game.canonical().0) {
                continue;
            }
            let engine = self.engines.entry(puzzle.game.rules().to_string()).or_default();
            if let Finding::Puzzle(again) = engine.puzzle(&puzzle.game, PUZZLE_NODES)?
                && again.theme == puzzle.theme
            {
                self.chosen.push((number, *again));
                return Ok(true);
            }
        }
        Ok(false)
    }
}
