//! Analyses the positions of the opening book, into a journal.
//!
//! For renju's own rules, a unit is a named opening: its best fourth moves, and the best fifth moves
//! after each. For the swaps, a unit is two stones by chance and the third that evens them.

use std::cmp::min_by_key;
use std::path::Path;

use lianzhu_records::journal::{Entries, Journal, JournalError, Kind, Manifest};
use lianzhu_rules::{Game, Move, NamedOpening, Offer, Point, Rules};
use lianzhu_search::book::{EVEN, Entry, fifth_moves, value_of};
use lianzhu_search::{Engine, Limits, Refusal, Request, Signals};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::SelfPlayError;

const BOOK: Kind = Kind { name: "book", version: 1 };
/// The games that get starts for the swaps, in turn.
const SWAP_GAMES: [Rules; 3] = [Rules::GOMOKU, Rules::STANDARD, Rules::RENJU];
/// The fourth moves analysed after each named opening.
const FOURTH_MOVES: usize = 8;
/// How far from the first stone of a swap the second may lie.
const REACH: u8 = 3;
/// The starts tried for each that is kept. Some pairs of stones cannot be evened, and a third stone
/// that seems to do so often fails a deeper search.
const TRIES: usize = 6;
/// What parts the entries of one unit in the journal.
const SEPARATOR: &str = ";";

/// The settings of a book.
#[derive(Clone, Copy, Debug)]
pub struct BookPlan {
    /// The nodes for each position.
    pub nodes: u64,
    /// The three-stone starts for each of gomoku, standard and renju.
    pub starts: u64,
}

impl BookPlan {
    /// Analyses what the folder does not yet hold, and returns the book's text. `progress` hears how
    /// many units are done and how many there are.
    pub fn run(
        &self,
        folder: &Path,
        mut progress: impl FnMut(u64, u64),
    ) -> Result<String, SelfPlayError> {
        let manifest = Manifest::new(BOOK).with("nodes", self.nodes).with("starts", self.starts);
        let mut journal = Journal::open(folder, &manifest)?;
        let named = NamedOpening::ALL.len() as u64;
        let units = named + self.starts * SWAP_GAMES.len() as u64;
        let mut engine = Engine::default();
        for unit in 0..units {
            progress(journal.count(), units);
            if journal.contains(unit) {
                continue;
            }
            engine.new_game();
            let entries = match NamedOpening::ALL.get(unit as usize) {
                Some(opening) => self.named_opening(&mut engine, *opening)?,
                None => vec![self.swap_start(&mut engine, unit - named)?],
            };
            let entries: Vec<String> = entries.iter().map(Entry::to_string).collect();
            journal.append(unit, &entries.join(SEPARATOR))?;
            journal.sync()?;
        }
        let line = |entry: Result<lianzhu_records::journal::Entry, JournalError>| {
            Ok(entry?.payload.replace(SEPARATOR, "\n") + "\n")
        };
        Entries::open(folder)?.map(line).collect()
    }

    fn named_opening(
        &self,
        engine: &mut Engine,
        opening: NamedOpening,
    ) -> Result<Vec<Entry>, Refusal> {
        let stones = opening.stones(Rules::RENJU.size());
        let first = self.analyse(engine, Rules::RENJU, &stones, FOURTH_MOVES)?;
        let mut entries = vec![first.clone()];
        for (fourth, _) in first.ranking {
            let stones = [&stones[..], &[fourth]].concat();
            entries.push(self.analyse(engine, Rules::RENJU, &stones, Offer::MAX)?);
        }
        Ok(entries)
    }

    /// The first start that is even, or else the most even of those tried.
    fn swap_start(&self, engine: &mut Engine, number: u64) -> Result<Entry, Refusal> {
        let rules = SWAP_GAMES[number as usize % SWAP_GAMES.len()];
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(number);
        let imbalance = |start: &Entry| start.ranking[0].1.abs();
        let mut best = self.try_start(engine, rules, &mut rng)?;
        for _ in 1..TRIES {
            if imbalance(&best) <= EVEN {
                break;
            }
            best = min_by_key(best, self.try_start(engine, rules, &mut rng)?, imbalance);
        }
        Ok(best)
    }

    fn try_start(
        &self,
        engine: &mut Engine,
        rules: Rules,
        rng: &mut Xoshiro256PlusPlus,
    ) -> Result<Entry, Refusal> {
        let mut points: Vec<Point> = rules.size().points().collect();
        let first = *points.choose(rng).expect("a board has points");
        points.retain(|point| (1..=REACH).contains(&point.distance(first)));
        let second = *points.choose(rng).expect("a point has neighbours");
        let request = Request { balance: Some(1), seed: rng.random(), ..self.request() };
        let game = game_of(rules, &[first, second]);
        let report = engine.search(&game, &request, &Signals::default(), &mut |_| {})?;
        let third = report.best_move().point().expect("a balancing move is a stone");
        self.analyse(engine, rules, &[first, second, third], 1)
    }

    /// The best moves of a position, no two of them twins.
    fn analyse(
        &self,
        engine: &mut Engine,
        rules: Rules,
        stones: &[Point],
        lines: usize,
    ) -> Result<Entry, Refusal> {
        let game = game_of(rules, stones);
        let search_moves = fifth_moves(&game).into_iter().map(Move::from).collect();
        let request = Request { lines, search_moves, ..self.request() };
        let report = engine.search(&game, &request, &Signals::default(), &mut |_| {})?;
        let lines = report.lines.iter();
        let ranking = lines.filter_map(|line| Some((line.moves[0].point()?, value_of(line.score))));
        Ok(Entry { rules, stones: stones.to_vec(), ranking: ranking.collect() })
    }

    fn request(&self) -> Request {
        let limits = Limits { nodes: Some(self.nodes), ..Limits::default() };
        Request { algorithm: "pvs", limits, ..Request::default() }
    }
}

fn game_of(rules: Rules, stones: &[Point]) -> Game {
    Game::from_moves(rules, stones.iter().copied().map(Move::from)).expect("the points differ")
}
