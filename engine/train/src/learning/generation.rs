//! One generation of the learning loop.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use lianzhu_records::journal::Shard;
use lianzhu_search::network::Network;
use lianzhu_search::pattern::Weights;
use serde::{Deserialize, Serialize};

use super::settings::Learning;
use crate::record::LAMBDA;
use crate::{Agent, Data, Epoch, Fit, Games, SelfPlay, fit_network, weights};

/// A fit reads the games of this many generations, the newest among them.
const WINDOW: u64 = 6;

/// A gating match to be played.
pub struct Gate {
    /// The new network, then the champion: each one's generation and file.
    pub networks: [(u64, PathBuf); 2],
    /// Decides the games.
    pub seed: u64,
    /// Where to store them.
    pub folder: PathBuf,
}

/// A new network's results against the champion.
#[derive(Serialize, Deserialize)]
pub struct GateResult {
    /// Games won.
    pub wins: u64,
    /// Games lost.
    pub losses: u64,
    /// Games drawn.
    pub draws: u64,
}

/// What a generation achieved: its entry in the journal.
#[derive(Serialize, Deserialize)]
pub struct Summary {
    /// Its number, from 1.
    pub generation: u64,
    /// The size of its fit.
    pub positions: usize,
    /// On games held out of the fit.
    pub value_loss: f64,
    /// Likewise.
    pub move_loss: f64,
    /// How its gating match went.
    #[serde(flatten)]
    pub gate: GateResult,
    /// Whether it became the champion.
    pub promoted: bool,
}

/// News of a learning run.
pub enum LearningEvent<'a> {
    /// The folder is open, and its settings are these.
    Started,
    /// So many games of self-play are done, of so many.
    Played(u64, u64),
    /// So many passes of a fit are done.
    Fitted(u32),
    /// The last of these generations is done, in this run or an earlier one.
    Finished(&'a [Summary]),
}

type Watch<'a> = &'a mut dyn FnMut(LearningEvent);

pub(super) struct Generation<'a> {
    pub settings: &'a Learning,
    pub folder: &'a Path,
    /// From 1. Generation 0 is the weights that the run started from.
    pub number: u64,
    /// The last generation to be promoted.
    pub champion: u64,
    /// Its network.
    pub best: Arc<Network>,
}

pub(super) fn network_path(folder: &Path, generation: u64) -> PathBuf {
    folder.join(format!("generation-{generation}.network"))
}

impl Generation<'_> {
    pub fn run(
        &self,
        play_gate: &dyn Fn(Gate) -> anyhow::Result<GateResult>,
        watch: Watch,
    ) -> anyhow::Result<Summary> {
        let seed = self.settings.seed.wrapping_mul(1_000_003).wrapping_add(self.number);
        let data = self.play(seed, watch)?;
        let (candidate, Epoch { value_loss, move_loss, .. }) = self.fit(&data, seed, watch)?;
        // Games stored for a candidate that more data has since replaced must not count for this one.
        let name = format!("gate-{}-{:08x}", self.number, candidate.checksum() as u32);
        let networks =
            [self.number, self.champion].map(|number| (number, network_path(self.folder, number)));
        let gate = play_gate(Gate { networks, seed, folder: self.folder.join(name) })?;
        let promoted = gate.wins >= gate.losses;
        let positions = data.positions();
        Ok(Summary { generation: self.number, positions, value_loss, move_loss, gate, promoted })
    }

    /// Plays this generation's games, and reads them with the rest of the data.
    fn play(&self, seed: u64, watch: Watch) -> anyhow::Result<Data> {
        let Learning { rules, algorithm, nodes, threads, ref saved, .. } = *self.settings;
        let network = Some(Arc::clone(&self.best));
        let agent = Agent { algorithm, nodes, patterns: Weights::built_in(rules), network };
        let mut run = |games, folder: &Path| {
            let run = SelfPlay { rules, games, seed, shard: Shard::WHOLE, agent: agent.clone() };
            run.run(folder, threads, |done, total| watch(LearningEvent::Played(done, total)))
        };

        let games = |generation| self.folder.join(format!("games-{generation}"));
        run(Games::Played(self.settings.games, self.settings.openings), &games(self.number))?;
        let mut folders: Vec<PathBuf> =
            (self.number.saturating_sub(WINDOW) + 1..=self.number).map(games).collect();
        // Saved games are searched again by each generation, which judges them better than the last.
        if !saved.is_empty() {
            let folder = self.folder.join(format!("saved-{}", self.number));
            run(Games::Given(saved.clone()), &folder)?;
            folders.push(folder);
        }
        folders.extend_from_slice(&self.settings.data);
        Ok(Data::read(&folders, Some(rules))?)
    }

    fn fit(&self, data: &Data, seed: u64, watch: Watch) -> anyhow::Result<(Network, Epoch)> {
        let pace = if self.champion == 0 && self.settings.from.is_none() { 1.0 } else { 0.5 };
        let Learning { epochs, threads, .. } = *self.settings;
        let checkpoint = Some(self.folder.join("fit.checkpoint"));
        let fit = Fit { epochs, seed, pace, lambda: LAMBDA, threads, checkpoint };
        let mut last = Epoch::default();
        let network = fit_network(data, &self.best, &fit, |epoch| {
            watch(LearningEvent::Fitted(epoch.number));
            last = epoch;
        })?;
        weights::write(&network_path(self.folder, self.number), &network.to_bytes())?;
        fit.finish();
        Ok((network, last))
    }
}
