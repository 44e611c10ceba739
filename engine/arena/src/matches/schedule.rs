//! Who meets whom in which game.
//!
//! In each round every meeting is a pair of games from that round's opening, which its two engines
//! take turns to start. If the number of games is odd, the last round's pairs have only their first game.
//! Such a round is split: its first games are numbered together, and if the match is extended its second
//! games follow them.

use lianzhu_records::journal::Shard;
use lianzhu_rules::{ByPlayer, BySide, Side, Turns};

/// One game of the schedule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fixture {
    /// Its number, from 1.
    pub number: u64,
    /// The engines, by their places in the list. The first starts with Black.
    pub players: ByPlayer<usize>,
    pub(super) round: u64,
    /// The pair that it belongs to, from 0. A shard takes whole pairs.
    pub(super) pair: u64,
    /// 0 for its pair's first game, and 1 for the second.
    leg: u64,
}

impl Fixture {
    /// The number that it has unless its round is split. Its seeds come from this, so that an
    /// extended match plays the games of one that was long from the start.
    pub(super) fn place(&self) -> u64 {
        2 * self.pair + self.leg + 1
    }

    /// The engine that holds each colour.
    pub fn by_side(&self, turns: &Turns) -> BySide<usize> {
        BySide(Side::BOTH.map(|side| self.players[turns.player_of(side)]))
    }
}

/// The meetings in which each engine plays every other.
pub(super) fn round_robin(engines: usize) -> Vec<[usize; 2]> {
    (0..engines).flat_map(|a| (a + 1..engines).map(move |b| [a, b])).collect()
}

/// The meetings in which the first engine plays each of the others.
pub(super) fn gauntlet(engines: usize) -> Vec<[usize; 2]> {
    (1..engines).map(|other| [0, other]).collect()
}

pub(super) struct Schedule {
    pub meetings: Vec<[usize; 2]>,
    pub games_each: u64,
    /// The rounds that were once the last, and split.
    pub split_rounds: Vec<u64>,
}

impl Schedule {
    /// The game with this number, if there is one.
    pub fn fixture(&self, number: u64) -> Option<Fixture> {
        let meetings = self.meetings.len() as u64;
        let index = number.checked_sub(1).filter(|&index| index < meetings * self.games_each)?;
        let (round, place) = (index / (2 * meetings), index % (2 * meetings));
        let (meeting, leg) = match self.is_split(round) {
            true => (place % meetings, place / meetings),
            false => (place / 2, place % 2),
        };
        let mut players = self.meetings[meeting as usize];
        players.rotate_left(leg as usize);
        Some(Fixture {
            number,
            players: ByPlayer(players),
            round,
            pair: round * meetings + meeting,
            leg,
        })
    }

    /// A shard's games, in order.
    pub fn fixtures(&self, shard: Shard) -> impl Iterator<Item = Fixture> + '_ {
        let meetings = self.meetings.len() as u64;
        let pairs = shard.units(self.games_each.div_ceil(2) * meetings);
        let numbers = pairs.flat_map(move |pair| {
            let round = pair / meetings;
            (0..self.legs(round)).map(move |leg| match self.is_split(round) {
                true => (2 * round + leg) * meetings + pair % meetings + 1,
                false => 2 * pair + leg + 1,
            })
        });
        numbers.filter_map(|number| self.fixture(number))
    }

    /// How many games a shard has.
    pub fn count(&self, shard: Shard) -> u64 {
        let owned = |rounds: u64| shard.share(rounds * self.meetings.len() as u64);
        owned(self.games_each.div_ceil(2)) + owned(self.games_each / 2)
    }

    fn is_split(&self, round: u64) -> bool {
        self.legs(round) == 1 || self.split_rounds.contains(&round)
    }

    fn legs(&self, round: u64) -> u64 {
        (self.games_each - 2 * round).min(2)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn shards_share_out_every_game_once(engines in 2..6_usize, games in 0..12_u64, shards in 1..8_u32) {
            let schedule = Schedule { meetings: round_robin(engines), games_each: games, split_rounds: vec![1] };
            let mut all = Vec::new();
            for shard in (1..=shards).filter_map(|index| Shard::new(index, shards)) {
                prop_assert_eq!(schedule.fixtures(shard).count() as u64, schedule.count(shard));
                prop_assert!(schedule.fixtures(shard).all(|fixture| shard.owns(fixture.pair)));
                all.extend(schedule.fixtures(shard));
            }
            all.sort_by_key(|fixture| fixture.number);
            prop_assert!(all.iter().map(|fixture| fixture.number).eq(1..=schedule.count(Shard::WHOLE)));
            for &[a, b] in &schedule.meetings {
                let count = |players| all.iter().filter(|game| game.players == ByPlayer(players)).count() as u64;
                prop_assert_eq!((count([a, b]), count([b, a])), (games.div_ceil(2), games / 2));
            }
        }
    }
}
