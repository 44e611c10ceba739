//! The book: deep analysis of early positions, which `lianzhu book` makes.
//!
//! It holds values and no verdicts, so one entry serves every opening rule. A line of its text is a
//! game, the stones, and the best moves with their values to the side to move:
//!
//! ```text
//! renju h8 h9 j10 i9: g9 34, j9 -12
//! ```

use std::collections::HashMap;
use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use lianzhu_rules::{Game, Point, Rules, Side, Symmetry};
use rand::seq::IndexedRandom;

use crate::job::Rng;

pub use super::worth::EVEN;
pub use super::{fifth_moves, value_of};

/// The most stones of any position that the book knows.
const MAX_STONES: usize = 5;

/// One analysed position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The game.
    pub rules: Rules,
    /// The moves from the empty board.
    pub stones: Vec<Point>,
    /// The best moves with their values, best first. No two are twins.
    pub ranking: Vec<(Point, i32)>,
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let stones: Vec<String> = self.stones.iter().map(Point::to_string).collect();
        let ranking = self.ranking.iter().map(|(point, value)| format!("{point} {value}"));
        let ranking: Vec<String> = ranking.collect();
        write!(f, "{} {}: {}", self.rules, stones.join(" "), ranking.join(", "))
    }
}

/// A line that is no [`Entry`].
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("'{0}' is not an entry of a book")]
pub struct EntryError(String);

impl FromStr for Entry {
    type Err = EntryError;

    fn from_str(line: &str) -> Result<Entry, EntryError> {
        let rated = |text: &str| {
            let (point, value) = text.split_once(' ')?;
            Some((point.parse().ok()?, value.parse().ok()?))
        };
        let read = || {
            let (position, ranking) = line.split_once(": ")?;
            let mut words = position.split(' ');
            Some(Entry {
                rules: words.next()?.parse().ok()?,
                stones: words.map(|word| word.parse().ok()).collect::<Option<_>>()?,
                ranking: ranking.split(", ").map(rated).collect::<Option<_>>()?,
            })
        };
        read().ok_or_else(|| EntryError(line.to_owned()))
    }
}

/// The game, and its stones in the least of their orientations.
type Key = (Rules, Vec<(Point, Side)>);

/// What is known of a position, in its key's orientation.
#[derive(Default)]
struct Page {
    value: Option<i32>,
    ranking: Vec<(Point, i32)>,
    /// The moves that lead to other pages.
    continuations: Vec<Point>,
}

#[derive(Default)]
pub(crate) struct Book {
    pages: HashMap<Key, Page>,
}

impl Book {
    pub fn built_in() -> &'static Book {
        static BOOK: LazyLock<Book> = LazyLock::new(|| {
            let mut book = Book::default();
            for line in include_str!("../../weights/openings.book").lines() {
                book.add(&line.parse().expect("the built-in book is well formed"));
            }
            book
        });
        &BOOK
    }

    fn add(&mut self, Entry { rules, stones, ranking }: &Entry) {
        let size = rules.size();
        for placed in 0..stones.len() {
            self.link(*rules, &stones[..placed], stones[placed]);
        }
        let (page, symmetry) = self.page_mut(*rules, stones);
        page.value = ranking.first().map(|&(_, value)| value);
        page.ranking =
            ranking.iter().map(|&(at, value)| (symmetry.apply(size, at), value)).collect();
        for &(next, value) in ranking {
            self.link(*rules, stones, next);
            // The position's own entry, if it has one, is the deeper.
            let (page, _) = self.page_mut(*rules, &[&stones[..], &[next]].concat());
            page.value.get_or_insert(-value);
        }
    }

    fn link(&mut self, rules: Rules, stones: &[Point], next: Point) {
        let (page, symmetry) = self.page_mut(rules, stones);
        let next = symmetry.apply(rules.size(), next);
        if !page.continuations.contains(&next) {
            page.continuations.push(next);
        }
    }

    fn page_mut(&mut self, rules: Rules, stones: &[Point]) -> (&mut Page, Symmetry) {
        let (key, symmetries) = key(rules, stones);
        (self.pages.entry(key).or_default(), symmetries[0])
    }

    /// A game's page, and each symmetry that turns the page to the game's orientation.
    fn page(&self, game: &Game) -> Option<(&Page, Vec<Symmetry>)> {
        let stones: Vec<Point> =
            game.moves().iter().map(|next| next.point()).collect::<Option<_>>()?;
        let is_usual = stones.len() == game.stone_count() && game.to_move() == colour(stones.len());
        if stones.len() > MAX_STONES || !is_usual {
            return None;
        }
        let (key, symmetries) = key(game.rules(), &stones);
        Some((self.pages.get(&key)?, symmetries.into_iter().map(Symmetry::inverse).collect()))
    }

    /// The value to the side to move.
    pub fn value(&self, game: &Game) -> Option<i32> {
        self.page(game)?.0.value
    }

    /// The best moves, best first; none if the position has no entry.
    pub fn ranking(&self, game: &Game) -> Vec<(Point, i32)> {
        let Some((page, symmetries)) = self.page(game) else { return Vec::new() };
        let turned = |&(point, value)| (symmetries[0].apply(game.rules().size(), point), value);
        page.ranking.iter().map(turned).collect()
    }

    /// The moves that stay in the book. Where the stones are symmetric, chance picks the side.
    pub fn continuations(&self, game: &Game, rng: &mut Rng) -> Vec<Point> {
        let Some((page, symmetries)) = self.page(game) else { return Vec::new() };
        let symmetry = symmetries.choose(rng).expect("a key has an orientation");
        page.continuations.iter().map(|&point| symmetry.apply(game.rules().size(), point)).collect()
    }
}

fn colour(index: usize) -> Side {
    Side::BOTH[index % 2]
}

/// The key, and every symmetry that turns the stones to it.
fn key(rules: Rules, stones: &[Point]) -> (Key, Vec<Symmetry>) {
    let image = |symmetry: Symmetry| {
        let turned = stones.iter().map(|&stone| symmetry.apply(rules.size(), stone));
        let mut image: Vec<_> = turned.zip((0..).map(colour)).collect();
        image.sort();
        (image, symmetry)
    };
    let mut images: Vec<_> = Symmetry::all(rules.size()).map(image).collect();
    images.sort();
    let least = images.iter().take_while(|(image, _)| *image == images[0].0);
    let symmetries = least.map(|&(_, symmetry)| symmetry).collect();
    ((rules, images.swap_remove(0).0), symmetries)
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;

    #[test]
    fn an_entry_is_found_in_any_orientation_and_answers_in_the_askers() {
        let line = "renju h8 h9 j10 i9: g9 34, j9 -12";
        let entry: Entry = line.parse().unwrap();
        assert_eq!(entry.to_string(), line);
        let mut book = Book::default();
        book.add(&entry);
        let game = |moves| Game::from_text(Rules::RENJU, moves).unwrap();
        let point = |name: &str| name.parse::<Point>().unwrap();

        assert_eq!(book.ranking(&game("h8 g8 f10 g9")), [(point("g7"), 34), (point("g10"), -12)]);
        assert_eq!(book.value(&game("j10 i9 h8 h9 j9")), Some(12));
        assert_eq!(book.value(&game("h8 h9 j10")), None);
        assert_eq!(book.value(&Game::from_text(Rules::GOMOKU, "h8 h9 j10 i9").unwrap()), None);
        let second = |seed| book.continuations(&game("h8"), &mut Rng::seed_from_u64(seed))[0];
        let seconds: std::collections::BTreeSet<Point> = (0..50).map(second).collect();
        assert!(seconds.into_iter().eq(["g8", "h7", "h9", "i8"].map(point)));
    }
}
