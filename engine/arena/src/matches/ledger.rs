//! Counts games that finish in any order, so that the totals do not depend on that order.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::BuildHasher;

use lianzhu_records::journal::Shard;

use super::{PlayedGame, Results, Settings};

/// The different games that are remembered, in order to notice one that is played again.
const MOST_REMEMBERED: usize = 1 << 20;

pub(super) struct Ledger {
    results: Results,
    /// The engine, if any, that won the one counted game of each unfinished pair.
    halves: HashMap<u64, Option<usize>>,
    /// Games that finished before an earlier one. A sequential test takes games strictly by number:
    /// otherwise where it stops would depend on timing, and would favour the quick games.
    early: BTreeMap<u64, PlayedGame>,
    /// A hash of each game's players and moves.
    seen: HashSet<u64>,
}

impl Ledger {
    pub fn new(settings: &Settings) -> Ledger {
        Ledger {
            results: Results::new(settings),
            halves: HashMap::new(),
            early: BTreeMap::new(),
            seen: HashSet::new(),
        }
    }

    pub fn results(&self) -> &Results {
        &self.results
    }

    pub fn add(&mut self, played: &PlayedGame) {
        // A shard has too few of the games to decide anything: the test is made after the merge.
        if self.results.sprt.is_none() || self.results.shard != Shard::WHOLE {
            return self.count(played);
        }
        if !self.results.is_decided() {
            self.early.insert(played.fixture.number, played.clone());
        }
        while let Some(next) = self.early.remove(&(self.results.games + 1)) {
            self.count(&next);
            if let Some(sprt) = &mut self.results.sprt {
                sprt.accepted = sprt.test.decide(&self.results.engines[0].pairs);
            }
            if self.results.is_decided() {
                self.early.clear();
            }
        }
    }

    /// The totals, with the games that were still waiting for an earlier one.
    pub fn close(mut self) -> Results {
        std::mem::take(&mut self.early).values().for_each(|played| self.count(played));
        self.results
    }

    fn count(&mut self, played: &PlayedGame) {
        let partner = self.halves.remove(&played.fixture.pair);
        if partner.is_none() {
            self.halves.insert(played.fixture.pair, played.winner());
        }
        self.results.count(played, partner);
        let game = (played.fixture.players.0, played.referee.game().start().fen(), played.words());
        let hash = self.seen.hasher().hash_one(game);
        if self.seen.contains(&hash) && played.forfeit().is_none() {
            self.results.repeated += 1;
        } else if self.seen.len() < MOST_REMEMBERED {
            self.seen.insert(hash);
        }
    }
}
