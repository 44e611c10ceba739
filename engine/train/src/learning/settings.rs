//! Everything that decides a learning run, and how its folder remembers that.

use std::path::PathBuf;
use std::sync::Arc;

use lianzhu_records::journal::{Kind, Manifest};
use lianzhu_rules::{Move, Rules};
use lianzhu_search::Algorithm;
use lianzhu_search::network::{Network, Shape};

use crate::{Openings, random_network};

const KIND: Kind = Kind { name: "learn", version: 1 };

/// The settings of a learning run.
pub struct Learning {
    /// The game.
    pub rules: Rules,
    /// The last generation to run.
    pub generations: u64,
    /// Self-play games in each generation.
    pub games: u64,
    /// Where they start.
    pub openings: Openings,
    /// The search that plays them.
    pub algorithm: &'static Algorithm,
    /// The size of each search.
    pub nodes: u64,
    /// Passes over the data in each fit.
    pub epochs: u32,
    /// Games in each gating match.
    pub gate_games: u64,
    /// The limit on each of their moves, such as `nodes=50`.
    pub gate_limit: String,
    /// Decides the first weights and every game.
    pub seed: u64,
    /// The network to start from, in place of random weights.
    pub from: Option<Arc<Network>>,
    /// Games from the empty board, which each generation searches and learns from.
    pub saved: Vec<Vec<Move>>,
    /// More folders of self-play.
    pub data: Vec<PathBuf>,
    /// Threads to work on. They change no result.
    pub threads: usize,
}

impl Learning {
    pub(super) fn first_network(&self) -> Arc<Network> {
        self.from
            .clone()
            .unwrap_or_else(|| Arc::new(random_network(self.rules, Shape::PLAIN, self.seed)))
    }

    /// The settings that a resumed run must share. It may run longer, on more cores, and add data.
    pub(super) fn manifest(&self, start: &Network) -> Manifest {
        let manifest = (Manifest::new(KIND).with("game", self.rules).with("games", self.games))
            .with("algo", self.algorithm.name)
            .with("nodes", self.nodes)
            .with("epochs", self.epochs)
            .with("gate games", self.gate_games)
            .with("gate limit", &self.gate_limit)
            .with("seed", self.seed)
            .with("first weights", format!("{:016x}", start.checksum()));
        match self.openings {
            Openings::Random => manifest,
            openings => manifest.with("openings", openings),
        }
    }
}
