//! Who meets whom in which game.
//!
//! In each round every two engines play a pair of games from that round's opening, with colours
//! swapped. If the number of games is odd, the last round's pairs have only their first game.

use lianzhu_records::journal::Shard;

/// One game of the schedule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fixture {
    /// Its number, from 1.
    pub number: u64,
    /// The engines that play Black and White, by their places in the list.
    pub players: [usize; 2],
    pub(super) round: u64,
    /// The pair that it belongs to, from 0. A shard takes whole pairs.
    pub(super) pair: u64,
}

#[derive(Clone, Debug)]
pub(super) struct Schedule {
    meetings: Vec<[usize; 2]>,
    games_each: u64,
}

impl Schedule {
    pub fn new(engines: usize, games_each: u64) -> Schedule {
        let meetings = (0..engines).flat_map(|a| (a + 1..engines).map(move |b| [a, b])).collect();
        Schedule { meetings, games_each }
    }

    /// The game with this number, if there is one.
    pub fn fixture(&self, number: u64) -> Option<Fixture> {
        let meetings = self.meetings.len() as u64;
        let index = number.checked_sub(1).filter(|&index| index < meetings * self.games_each)?;
        let (round, place) = (index / (2 * meetings), index % (2 * meetings));
        let (meeting, leg) = (place / self.legs(round), place % self.legs(round));
        let mut players = self.meetings[meeting as usize];
        players.rotate_left(leg as usize);
        Some(Fixture { number, players, round, pair: round * meetings + meeting })
    }

    /// A shard's games, in order.
    pub fn fixtures(&self, shard: Shard) -> impl Iterator<Item = Fixture> + '_ {
        let meetings = self.meetings.len() as u64;
        let pairs = shard.units(self.games_each.div_ceil(2) * meetings);
        let numbers = pairs.flat_map(move |pair| {
            let (round, legs) = (pair / meetings, self.legs(pair / meetings));
            let first = round * 2 * meetings + pair % meetings * legs + 1;
            first..first + legs
        });
        numbers.filter_map(|number| self.fixture(number))
    }

    /// How many games a shard has.
    pub fn count(&self, shard: Shard) -> u64 {
        let owned = |rounds: u64| shard.share(rounds * self.meetings.len() as u64);
        owned(self.games_each.div_ceil(2)) + owned(self.games_each / 2)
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
            let schedule = Schedule::new(engines, games);
            let mut all = Vec::new();
            for shard in (1..=shards).filter_map(|index| Shard::new(index, shards)) {
                prop_assert_eq!(schedule.fixtures(shard).count() as u64, schedule.count(shard));
                prop_assert!(schedule.fixtures(shard).all(|fixture| shard.owns(fixture.pair)));
                all.extend(schedule.fixtures(shard));
            }
            all.sort_by_key(|fixture| fixture.number);
            prop_assert!(all.iter().map(|fixture| fixture.number).eq(1..=schedule.count(Shard::WHOLE)));
            for &[a, b] in &schedule.meetings {
                let count = |players| all.iter().filter(|game| game.players == players).count() as u64;
                prop_assert_eq!((count([a, b]), count([b, a])), (games.div_ceil(2), games / 2));
            }
        }
    }
}
