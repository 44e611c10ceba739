//! Plays the engine against itself, into a journal.
//!
//! A game depends only on the settings and its own number, so a folder holds the same games however
//! the work was split or interrupted.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;

use lianzhu_records::journal::{Journal, JournalError, Kind, Manifest, Shard};
use lianzhu_rules::{Move, Rules};
use lianzhu_search::Refusal;

use crate::agent::{Actor, Agent};
use crate::openings::Openings;

/// What a folder of self-play games says that it is.
pub const SELFPLAY: Kind = Kind { name: "selfplay", version: 1 };

/// The settings of a run.
#[derive(Clone, Debug)]
pub struct SelfPlay {
    /// The game.
    pub rules: Rules,
    /// The games of all shards together.
    pub games: Games,
    /// Decides every game.
    pub seed: u64,
    /// This machine's share.
    pub shard: Shard,
    /// Who plays both sides.
    pub agent: Agent,
}

/// Where a run's games come from.
#[derive(Clone, Debug)]
pub enum Games {
    /// This many are played, from such openings.
    Played(u64, Openings),
    /// These are replayed from the empty board, and each of their positions is searched.
    Given(Vec<Vec<Move>>),
}

/// Why a run stopped short.
#[derive(Debug, thiserror::Error)]
pub enum SelfPlayError {
    /// The folder cannot be used.
    #[error(transparent)]
    Journal(#[from] JournalError),
    /// A search could not start.
    #[error(transparent)]
    Search(#[from] Refusal),
}

impl SelfPlay {
    /// Plays the games that the folder does not yet hold. `progress` hears how many of this shard's
    /// games are done and how many it has, first before any is played.
    pub fn run(
        &self,
        folder: &Path,
        threads: usize,
        mut progress: impl FnMut(u64, u64),
    ) -> Result<(), SelfPlayError> {
        let mut journal = match self.games {
            Games::Played(..) => Journal::open_or_extend(folder, &self.manifest())?,
            Games::Given(_) => Journal::open(folder, &self.manifest())?,
        };
        let waiting: Vec<u64> =
            self.shard.units(self.count()).filter(|&number| !journal.contains(number)).collect();
        let total = journal.count() + waiting.len() as u64;
        progress(journal.count(), total);

        let next = AtomicUsize::new(0);
        std::thread::scope(|scope| {
            let (sender, finished) = mpsc::sync_channel(threads);
            for sender in std::iter::repeat_n(sender, threads.max(1)) {
                let (waiting, next) = (&waiting, &next);
                scope.spawn(move || {
                    let mut actor = Actor::new(&self.agent, self.rules);
                    while let Some(&number) = waiting.get(next.fetch_add(1, Relaxed)) {
                        actor.begin(self.seed.rotate_left(32) ^ number);
                        let record = match &self.games {
                            Games::Played(_, openings) => actor.play(*openings),
                            Games::Given(games) => actor.study(&games[number as usize]),
                        };
                        if sender.send((number, record)).is_err() {
                            break;
                        }
                    }
                });
            }
            for (number, record) in finished {
                journal.append(number, &record?.to_string())?;
                progress(journal.count(), total);
            }
            Ok(journal.sync()?)
        })
    }

    fn count(&self) -> u64 {
        match &self.games {
            Games::Played(count, _) => *count,
            Games::Given(games) => games.len() as u64,
        }
    }

    fn manifest(&self) -> Manifest {
        let mut manifest =
            (Manifest::new(SELFPLAY).with("game", self.rules).with("games", self.count()))
                .with("algo", self.agent.algorithm.name)
                .with("nodes", self.agent.nodes)
                .with("seed", self.seed)
                .with("weights", format!("{:016x}", self.agent.checksum()));
        if let Games::Played(_, openings @ Openings::Tournament) = self.games {
            manifest = manifest.with("openings", openings);
        }
        if let Games::Given(games) = &self.games {
            let text = games
                .iter()
                .flat_map(|moves| moves.iter().map(Move::to_string).chain([";".to_owned()]))
                .flat_map(String::into_bytes);
            manifest = manifest.with(
                "given games",
                format!(
                    "{:016x}",
                    text.fold(0u64, |sum, byte| sum.wrapping_mul(257).wrapping_add(byte.into()))
                ),
            );
        }
        manifest.shard = self.shard;
        manifest
    }
}
